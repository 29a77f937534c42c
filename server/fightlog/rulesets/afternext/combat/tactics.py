"""Whom to go for and with what: the defaults of offers, and what a batch does."""

from collections.abc import Mapping

from fightlog.rulesets.afternext.clock.movement import distance, reach_of, within
from fightlog.rulesets.afternext.clock.turn_order import moves_left
from fightlog.rulesets.afternext.commands import Action, Attack, Engage, Move, Wait
from fightlog.rulesets.afternext.sheet.numbers import attack_terms, plain_damage, sum_of
from fightlog.rulesets.afternext.sheet.sheet import Sheet, Weapon
from fightlog.rulesets.afternext.state import Combatant, Fight
from fightlog.scene import opposite, remembered

_USUAL_DEFENSE = 14


def enemies(fight: Fight, who: Combatant) -> list[Combatant]:
    """Those standing whom it can see, the likeliest target first.

    That is the nearest, and among those the last attacked. Beyond that the party gangs up on the
    first, while each foe has a favourite, so that a batch spreads its blows.
    """
    seen = [other for other in fight.standing(opposite(who.side)) if not other.unseen]
    if seen and who.side == "foes":
        favourite = sum(who.id.encode()) % len(seen)
        seen = seen[favourite:] + seen[:favourite]
    last_target = fight.rules.last_target.get(who.id)
    if fight.board is None:
        return [o for o in seen if o.id == last_target] + [o for o in seen if o.id != last_target]

    def rank(other: Combatant) -> tuple[bool, float, bool]:
        return other.place is None, distance(fight, who, other), other.id != last_target

    return sorted(seen, key=rank)


@remembered
def attacks(sheet: Sheet) -> Mapping[str | None, tuple[Weapon, ...]]:
    """The blows of each way to attack, by weapon. The routine, if there is one, has no name."""
    names = [*([None] if len(sheet.blows(None)) > 1 else []), *(w.name for w in sheet.weapons)]
    return {name: sheet.blows(name) for name in names}


@remembered
def expected_damage(sheet: Sheet, blows: tuple[Weapon, ...]) -> float:
    """The damage to expect against a usual Defense, since the real one may be a secret."""

    def chance(weapon: Weapon) -> float:
        bonus = sum_of(attack_terms(sheet, weapon, not weapon.melee))
        return min(19, max(1, 21 + bonus - _USUAL_DEFENSE)) / 20

    return sum(chance(weapon) * max(1, plain_damage(sheet, weapon)) for weapon in blows)


def engagement(fight: Fight, who: Combatant, order: Engage) -> Action:
    """Its best attack that can reach the target this turn, or else a run towards it."""
    named = fight.combatants.get(order.target or "")
    usable = named is not None and not named.down and named is not who
    target = named if usable else next(iter(enemies(fight, who)), None)
    if target is None:
        return Wait(combatant=who.id)
    reaching = {
        name: expected_damage(who.sheet, blows)
        for name, blows in attacks(who.sheet).items()
        if within(fight, who, target, reach_of(fight, blows), moves_left(fight, who))
    }
    if not reaching:
        return Move(combatant=who.id, target=target.id)
    return Attack(
        combatant=who.id, target=target.id, weapon=max(reaching, key=reaching.__getitem__)
    )
