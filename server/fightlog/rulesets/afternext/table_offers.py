"""Offers that take no turn: checks, saves, standing policies, rests and levels."""

from collections.abc import Iterator
from functools import lru_cache

from fightlog.rulesets.afternext import commands as cmd
from fightlog.rulesets.afternext.attempts import CHECK_NAMES
from fightlog.rulesets.afternext.checks import stamina_healing
from fightlog.rulesets.afternext.healing import bar_to_rallying, living_party
from fightlog.rulesets.afternext.numbers import check_terms, sum_of
from fightlog.rulesets.afternext.sheet import SAVES, TOP_LEVEL, Policy
from fightlog.rulesets.afternext.state import Battle, Fighter
from fightlog.rulesets.afternext.turn_offers import WHAT_IS_TRIED, bleeding_allies, healing_hint
from fightlog.scene import faces, one_of, template
from fightlog_schemas.base import Actor, Command
from fightlog_schemas.offers import Choice, CombatantField, Field, NumberField, Offer

FORMS_KEPT = 4096
"""Forms that seldom change are kept, so that no patch need look inside them."""

_DISCLOSURES = {"secret_dc": "The roll, not the DC", "open": "Everything", "secret": "Nothing"}
_TERMS: tuple[Field, ...] = (
    NumberField("dc", "DC", 15, 0, 1000),
    one_of("disclosure", "Players see", _DISCLOSURES),
)
_CHECK: tuple[Field, ...] = (one_of("check", "Check", CHECK_NAMES), *_TERMS, faces("A d20 each"))
_SAVE: tuple[Field, ...] = (
    one_of("save", "Save", {save: save.title() for save in SAVES}),
    *_TERMS,
    NumberField("damage", "Damage", 0, 0, 1000),
    one_of("half", "On a save", {False: "No damage", True: "Half damage"}),
    faces("A d20 each"),
)


def calls(fight: Battle) -> tuple[Offer, ...]:
    """ALL-10"""
    first = next(iter(fight.combatants), None)
    return _calls(first, bool(fight.standing("party"))) if first else ()


@lru_cache(FORMS_KEPT)
def _calls(first: str, party_stands: bool) -> tuple[Offer, ...]:
    one, offers = CombatantField("combatant", "Who", first), []
    for key, command, fields in ("check", cmd.CallCheck, _CHECK), ("save", cmd.CallSave, _SAVE):
        offers.append(Offer(key, f"Call for a {key}", template(command), (one, *fields), "table"))
        if party_stands:
            offers.append(Offer(f"party_{key}", f"Party {key}", template(command), fields, "table"))
    return tuple(offers)


def policy_offer(mine: list[Fighter]) -> tuple[Offer, ...]:
    """AN-6"""
    holders = [
        (who.id, who.name, who.sheet.policy)
        for who in mine
        if who.player or who.gauges["stamina"].maximum
    ]
    return (_policy_offer(*holders),) if holders else ()


@lru_cache(FORMS_KEPT)
def _policy_offer(*holders: tuple[str, str, Policy]) -> Offer:
    choices = [Choice(who, name, _policy_fields(policy)) for who, name, policy in holders]
    whose, command = one_of("combatant", "Whose", choices), template(cmd.SetPolicy)
    return Offer("policy", "Stamina and dice", command, (whose,), "table", policy=True)


@lru_cache(256)
def _policy_fields(policy: Policy) -> tuple[Field, ...]:
    limits = (
        NumberField("up_to", "On a natural roll up to", policy.up_to, 1, 20),
        NumberField("reserve", "Keeping back", policy.reserve, 0, 1000),
    )
    spends = Choice("ask", "Ask me"), Choice("never", "Never"), Choice("auto", "For me", limits)
    dice = {False: "Roll them for me", True: "Wait for my dice"}
    return (
        one_of("spend", "Spend Stamina on rolls", spends, policy.spend),
        one_of("own_dice", "Rolls off my turn", dice, policy.own_dice),
    )


def downtime_offers(fight: Battle, actor: Actor, mine: list[Fighter]) -> Iterator[Offer]:
    """ALL-8"""
    for who in mine:
        if who.side == "party" or who.player:
            yield from _at_leisure(fight, who)
    if actor.role != "gm" or not (party := living_party(fight)):
        return
    party.sort(key=lambda who: -sum_of(check_terms(who.sheet, "healing")))
    healers = [Choice(who.id, f"{who.name}: {healing_hint(fight, who)}") for who in party]
    fields = one_of("healer", "Tended by", [*healers, Choice(None, "Nobody")]), faces("d20")
    hint = "All Vitality, 1 Wound and 1 Stamina"
    yield Offer("rest", "A night's rest", template(cmd.Rest), fields, "downtime", hint=hint)
    if rising := [Choice(c.id, c.name) for c in living_party(fight) if c.sheet.level < TOP_LEVEL]:
        whom = one_of("combatant", "Who", [Choice(None, "The whole party"), *rising])
        fields = whom, faces("A hit die each")
        yield Offer("level_up", "Gain a level", template(cmd.LevelUp), fields, "downtime")


def _at_leisure(fight: Battle, who: Fighter) -> Iterator[Offer]:
    def offer(label: str, command: type[Command], *fields: Field, hint: str = "") -> Offer:
        whole = template(command, combatant=who.id)
        return Offer(f"{whole['type']}/{who.id}", label, whole, fields, "downtime", who.id, 0, hint)

    if who.sheet.unrolled:
        dice = f"{who.sheet.unrolled}d{who.sheet.hit_die}"
        hint = f"{dice}, or they are rolled as the fight begins"
        yield offer("Roll hit dice", cmd.RollHitDice, faces(dice), hint=hint)
    if not bar_to_rallying(fight, who):
        healed = stamina_healing(fight.options, who.gauges["vitality"])
        yield offer("Recover", cmd.Recover, hint=f"1 Stamina for {healed} Vitality")
    if who.down:
        return
    if patients := tuple(patient.id for patient in bleeding_allies(fight, who)):
        whose = CombatantField("target", "Whose", patients[0], patients)
        hint = healing_hint(fight, who)
        yield offer("Stop the bleeding", cmd.Stanch, whose, faces("d20"), hint=hint)
    yield offer("Try something", cmd.Attempt, WHAT_IS_TRIED)
