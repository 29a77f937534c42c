"""A character's offers in a fight."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from fightlog import effects
from fightlog.rulesets.fudge6e.clock import cooldowns, movement
from fightlog.rulesets.fudge6e.combat import one_offs, rolls
from fightlog.rulesets.fudge6e.combat.attacks import why_not_use
from fightlog.rulesets.fudge6e.combat.reach import Ranges, within
from fightlog.rulesets.fudge6e.combat.spells import may_cast, spell_targets
from fightlog.rulesets.fudge6e.commands import Attack, Attempt, Cast, OneOff, SetPolicy, Wait
from fightlog.rulesets.fudge6e.offers.attacks import aim, first_few, whom
from fightlog.rulesets.fudge6e.offers.moves import character_moves, is_all_out_of_reach
from fightlog.rulesets.fudge6e.sheet.definitions import as_weapon, of_weapon
from fightlog.rulesets.fudge6e.sheet.library import skills_of, weapons_of
from fightlog.rulesets.fudge6e.sheet.sheet import ROOTED, Spell, Weapon
from fightlog.rulesets.fudge6e.sheet.words import spell_in_words
from fightlog.rulesets.fudge6e.state import Combatant, Fight
from fightlog.scene import FORMS_KEPT, by_name, offer_for, one_of, setting, template, typed_dice
from fightlog_schemas.offers import Choice, CombatantField, NumberField, Offer, TextField

SUPPORT_WEIGHT = 0.5
"""A spell for the party, beside the best attack's 1."""


def has_a_choice(fight: Fight, who: Combatant) -> bool:
    """For a bot. While it cools down it can only react, or set off across a grid."""
    if cooldowns.may_act(fight, who) or any(spell.reaction for spell in who.sheet.spells):
        return True
    return fight.grid is not None and who.id not in fight.rules.courses


def character_offers(
    fight: Fight, who: Combatant, foes: Ranges, for_bot: bool = False
) -> Iterator[Offer]:
    free = cooldowns.may_act(fight, who)
    spells = [
        spell
        for spell in by_name(who.sheet.spells).values()
        if (cooldowns.may_react(fight, who) if spell.reaction else free)
        and may_cast(fight, who, spell)
    ]
    held = weapons_of(who.sheet).values() if free else ()
    weapons = [weapon for weapon in held if not why_not_use(fight, who, of_weapon(weapon))]
    attacks = [
        *(offer for weapon in weapons for offer in _attack(fight, who, weapon, foes, for_bot)),
        *(offer for spell in spells for offer in _spell_attack(fight, who, spell, foes, for_bot)),
    ]
    # The fourth power leaves a bot some variety among attacks that are nearly as good.
    best = max((offer.weight for offer in attacks), default=0)
    yield from (replace(o, weight=round((o.weight / best) ** 4, 3)) if best else o for o in attacks)
    for spell in spells:
        if spell.target != "foe":
            yield from _support(fight, who, spell)
    if for_bot and (best or not is_all_out_of_reach(fight, who, foes)):
        moves = []
    else:
        moves = [*character_moves(fight, who, foes, has_no_target=not best)]
    yield from moves
    if free:
        idle = not best and not any(offer.weight for offer in moves)
        yield _wait(fight, who, idle)
    if free and not for_bot:
        text = TextField("text", "What do you try?", "Something else")
        yield offer_for(who, Attempt, "Try something", text)
        yield _one_off(fight, who, foes)


@lru_cache(FORMS_KEPT)
def policy_offer(who: str, reacts: bool) -> Offer:
    asks = one_of("reacts", "A foe leaves my reach", {True: "Ask me", False: "Let it go"}, reacts)
    return setting("policy", "Reactions", who, template(SetPolicy, combatant=who), asks)


def _targets(
    fight: Fight, who: Combatant, weapon: Weapon, foes: Ranges, for_bot: bool
) -> list[Combatant]:
    """A bot takes the first, so it needs the rest only if one of them might be put first."""
    near = within(fight, who, foes, weapon.reach_spaces)
    if for_bot and not any(effects.is_marked(fight, foe) for _, foe in foes):
        return [*islice(near, 1)]
    return first_few(near)


def _attack(
    fight: Fight, who: Combatant, weapon: Weapon, foes: Ranges, for_bot: bool
) -> Iterator[Offer]:
    if not (near := _targets(fight, who, weapon, foes, for_bot)):
        return
    ticks = cooldowns.recovery_now(fight, who, weapon).value
    aimed = aim(fight, who, weapon, near, ticks)
    fields, worth, odds = aimed.fields, aimed.worth, aimed.spend_odds
    if (attacks := cooldowns.flurry_now(fight, who, weapon)) > 1:
        safe = not odds.risk(odds.advised) and odds.advised * attacks <= odds.points
        choices = {False: "One attack", True: f"Flurry of {attacks}, with the spend on each"}
        fields = (one_of("flurry", "Attacks", choices, safe), *fields)
        worth *= attacks if safe else 1
    rooting = ", rooting" if weapon.has("rooting") else ""
    hint = f"{weapon.damage}{rooting}, recovery {ticks}. {aimed.hint}"
    yield offer_for(
        who,
        Attack,
        weapon.name,
        *fields,
        weight=worth,
        hint=hint,
        section="Attacks",
        weapon=weapon.name,
    )


def _cast(who: Combatant, spell: Spell) -> Offer:
    hint = f"{spell_in_words(who.sheet, spell, brief=True)}."
    return offer_for(who, Cast, spell.name, hint=hint, section="Spells", spell=spell.name)


def _spell_attack(
    fight: Fight, who: Combatant, spell: Spell, foes: Ranges, for_bot: bool
) -> Iterator[Offer]:
    weapon = as_weapon(who.sheet, spell)
    if spell.target == "foe" and (near := _targets(fight, who, weapon, foes, for_bot)):
        offer = _cast(who, spell)
        aimed = aim(fight, who, weapon, near, weapon.recovery_ticks, not spell.casting_ticks)
        hint = f"{offer.hint} {aimed.hint}"
        yield replace(offer, fields=aimed.fields, weight=aimed.worth, hint=hint)


def _support(fight: Fight, who: Combatant, spell: Spell) -> Iterator[Offer]:
    """It goes by default to whoever lacks it and has the most points in a skill."""

    def has_it(ally: Combatant) -> bool:
        return spell.condition is None or ally.condition(spell.condition) is not None

    def need(ally: Combatant) -> tuple[bool, int]:
        return has_it(ally), -max((one.points for one in ally.sheet.skills.values()), default=0)

    allies, offer = sorted(spell_targets(fight, who, spell), key=need), _cast(who, spell)
    # A reaction is worth its cooldown only when there is a roll to make.
    timely = cooldowns.is_asked(fight, who) if spell.reaction else bool(fight.standing("foes"))
    weight = SUPPORT_WEIGHT if timely and spell.bonus > 0 and not has_it(allies[0]) else 0
    if spell.target == "self":
        yield replace(offer, command=offer.command | {"target": who.id}, weight=weight)
    else:
        yield replace(offer, fields=(whom("target", "Cast on", allies),), weight=weight)


def _one_off(fight: Fight, who: Combatant, foes: Ranges) -> Offer:
    target = next(within(fight, who, foes, one_offs.IN_SIGHT_SPACES), who)
    spend = (NumberField("spend", "Points to spend", 0, 0, 1000),) if who.sheet.pools else ()
    times = Choice("after", "After, as recovery", spend), Choice("before", "Before it lands")
    fields = (
        TextField("name", "What", "A daring move"),
        CombatantField("target", "Whom", target.id),
        NumberField("ticks", "Ticks it takes", max(1, fight.options.attempt_ticks), 1, 1000),
        one_of("time", "Taken", times),
        one_of("skill", "Skill", {name: name for name in skills_of(who.sheet)}),
        typed_dice("damage", "Damage dice"),
        TextField("condition", "Condition", "", (ROOTED,)),
        NumberField("duration_ticks", "Ticks (0: no end)", 5, 0, 1000),
        NumberField("bonus", "Its bonus to an ally's rolls", 0, -1000, 1000),
        *rolls.dice_field(who, "4dF, then any damage"),
    )
    return offer_for(who, OneOff, "One-off", *fields, hint="With its own time, roll and effect.")


def _wait(fight: Fight, who: Combatant, idle: bool) -> Offer:
    waiting = fight.rules.of(who.id).waits_until > fight.now
    moving = who.id in fight.rules.courses and movement.can_move(fight, who)
    ticks = NumberField("ticks", "Ticks", 5, 1, 1000)
    weight = float(idle and not waiting and not moving)
    hint = "You stay ready, and can still act or react at any tick."
    return offer_for(who, Wait, "Wait", ticks, weight=weight, hint=hint)
