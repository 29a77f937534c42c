"""What only the GM is offered: batches, closing a round, and calls for rolls."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import starmap

from fightlog.rulesets.afternext import commands as cmd
from fightlog.rulesets.afternext.clock import turn_order
from fightlog.rulesets.afternext.combat.attempts import CHECK_NAMES
from fightlog.rulesets.afternext.combat.tactics import USUAL
from fightlog.rulesets.afternext.sheet.sheet import SAVES
from fightlog.rulesets.afternext.state import Combatant, Fight
from fightlog.scene import FORMS_KEPT, faces, one_of, opposite, some_of, template
from fightlog_schemas.offers import Choice, CombatantField, Field, NumberField, Offer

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
_BLOWS = faces("A d20 for each blow, in order")


def call_offers(fight: Fight) -> tuple[Offer, ...]:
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


def batch_offers(fight: Fight) -> Iterator[Offer]:
    """AN-20"""
    if len(in_line := turn_order.batch(fight)) > 1:
        yield _batch(fight, "batch", f"All {len(in_line)} act", in_line)
    if len(lurkers := turn_order.ready_lurkers(fight)) > 1:
        yield _batch(fight, "unseen_batch", f"The {len(lurkers)} unseen act", lurkers)


def _batch(fight: Fight, key: str, label: str, members: Sequence[Combatant]) -> Offer:
    sides = {who.side for who in members}
    targets = fight.standing(opposite(members[0].side) if len(sides) == 1 else None)
    fields: tuple[Field, ...] = (
        _deeds(tuple([(who.id, who.name) for who in targets])),
        some_of("combatants", "Who", members),
        *(() if fight.options.simultaneous else (_BLOWS,)),
    )
    return Offer(key, label, template(cmd.OrderBatch), fields, weight=3 * USUAL)


@lru_cache(FORMS_KEPT)
def _deeds(targets: tuple[tuple[str, str], ...]) -> Field:
    whom = one_of("target", "Whom", [Choice(None, "Each the nearest"), *starmap(Choice, targets)])
    deeds = Choice("engage", "Close in and attack", (whom,)), Choice("wait", "Do nothing")
    return one_of("deed", "They", deeds)


def close_round_offer(fight: Fight) -> Offer:
    """Going on without a declaration (AN-22)."""
    label = "Reveal now" if fight.options.simultaneous else "Next round"
    # With nobody in view, nothing else would ever end the round.
    weight = float(turn_order.nobody_in_view(fight))
    return Offer("close_round", label, template(cmd.CloseRound), (), "clock", weight=weight)
