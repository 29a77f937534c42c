"""Who and what the words of a definition stand for, at one moment."""

from msgspec import Struct
from msgspec.structs import replace

from fightlog.effects.content import amounts
from fightlog.effects.game import game_of, round_length
from fightlog.effects.query.loadout import Source, loadout, proxy_of, tested_size
from fightlog.effects.query.pools import highest_spent_slot
from fightlog.effects.query.values import Values
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.combatants import Condition, Gauge
from fightlog_schemas.effects.words import WEAPON, Sense
from fightlog_schemas.effects.work import Moment, Use

NO_MOMENT = Moment()
_SENSES: dict[str, Sense] = {"blindsight": "blindsight", "truesight": "truesight"}


class Scope(Struct, frozen=True):
    """The `owner` is the definition's "you", and the `source` whoever gave it as a condition."""

    fight: AnyFight
    owner: AnyCombatant
    values: Values
    moment: Moment = NO_MOMENT
    target: str | None = None
    source: str | None = None
    instance: str | None = None

    def who(self, role: str) -> AnyCombatant | None:
        if role == "self":
            return self.owner
        if role == "proxy":
            return proxy_of(self.fight, self.owner)
        key = getattr(self.moment if role in ("actor", "victim") else self, role)
        return self.fight.combatants.get(key or "")

    def value(self, name: str) -> str:
        """0 for one that has no meaning just now, such as `damage` at the start of a turn."""
        if value := self.values.get(name):
            return value
        role, _, name = name.rpartition(".")
        if role == "damage":
            harms = (harm for harm in self.moment.damage if (harm.type or "").casefold() == name)
            return str(sum(harm.total.value for harm in harms if harm.total))
        if (number := None if role else _of_moment(self.moment, name)) is not None:
            return str(number)
        if name == "stacks":
            return str(self._stacks())
        if (who := self.who(role or "self")) is None:
            return "0"
        if name == "melee_reach":
            return str(loadout(self.fight, who).melee_reach_ft)
        if sense := _SENSES.get(name):
            return str(loadout(self.fight, who).senses.get(sense, 0))
        if name == "round":
            return str(-(-self.fight.now // round_length(self.fight)))
        if name == "spent_slot":
            return str(highest_spent_slot(who))
        if name == "size":
            return str((who.size if who.size > 1 else tested_size(self.fight, who)) + 1)
        if name in ("hp", "max_hp") and (health := in_hp(self.fight, who)):
            return str(health.value if name == "hp" else health.maximum or health.value)
        if name.endswith("_left") and (pool := who.gauges.get(name)):
            return str(pool.value)
        return loadout(self.fight, who).values.get(name, "0")

    def held(self) -> Condition | None:
        """The owner's condition that the definition belongs to."""
        return next((one for one in self.owner.conditions if one.id == self.instance), None)

    def _stacks(self) -> int:
        held = self.held()
        kinds = [(one.name, one.values.get(WEAPON)) for one in self.owner.conditions]
        return kinds.count((held.name, held.values.get(WEAPON))) if held else 0

    def number(self, amount: str) -> int:
        return amounts.number(amount, self.value)


def health_of(who: AnyCombatant) -> Gauge | None:
    """None where it is kept from the seat that is asking."""
    return next(iter(who.gauges.values()), None)


def in_hp(fight: AnyFight, who: AnyCombatant) -> Gauge | None:
    """Its health as definitions count it."""
    health, each = health_of(who), game_of(fight).hp_each
    if health is None or each is None:
        return health
    most = health.maximum and int(health.maximum * each(who))
    return replace(health, value=int(health.value * each(who)), maximum=most)


def other_party(owner: str, moment: Moment) -> str:
    """Whoever else is in it, or failing that the owner."""
    victim, actor = moment.victim, moment.actor
    return victim if victim and victim != owner else actor or owner


def parties_to(fight: AnyFight, moment: Moment) -> tuple[AnyCombatant | None, AnyCombatant | None]:
    """Its actor and its victim, if it has them and they are still there."""
    everyone = fight.combatants
    return everyone.get(moment.actor or ""), everyone.get(moment.victim or "")


def scope_of_source(
    fight: AnyFight, owner: AnyCombatant, source: Source, moment: Moment, target: str | None = None
) -> Scope:
    giver, key = (source.instance.source, source.instance.id) if source.instance else (None, None)
    return Scope(
        fight, owner, source.values, moment, target or other_party(owner.id, moment), giver, key
    )


def scope_of_use(fight: AnyFight, use: Use, target: str | None = None) -> Scope:
    target = target or (use.targets[0] if use.targets else None)
    moment = use.moment or Moment(use.user, target, use.name, use.tags)
    return Scope(
        fight, fight.combatants[use.owner], use.values, moment, target, use.user, use.instance
    )


def _of_moment(moment: Moment, name: str) -> int | None:
    total = moment.total.value if moment.total else 0
    match name:
        case "damage":
            return sum(harm.total.value for harm in moment.damage if harm.total)
        case "total":
            return total
        case "natural":
            return moment.total.natural if moment.total and moment.total.dice else 0
        case "margin":
            margin = total - (moment.against.value if moment.against else 0)
            return -margin if moment.reversed else margin
        case "damage_die":
            dice = moment.damage[0].total.dice if moment.damage and moment.damage[0].total else ()
            return next((die.sides for die in dice if die.sides != "F"), 1)
        case "spell_level":
            return moment.level
    return None
