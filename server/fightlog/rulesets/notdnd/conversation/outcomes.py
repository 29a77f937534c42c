"""What comes of a deed: by the dice (ND-7 to ND-9), or by the GM's word alone (ND-1)."""

from msgspec.structs import replace

from fightlog import scene
from fightlog.rulesets.notdnd.commands import Roll, Settle
from fightlog.rulesets.notdnd.conversation.checks import Check, Deed, modifiers, succeeds
from fightlog.rulesets.notdnd.conversation.open_items import drop, is_moot, open_item, own_check
from fightlog.rulesets.notdnd.events import Overcome, Rolled, Settled
from fightlog.rulesets.notdnd.state import Combatant, Draft, OpenItem
from fightlog.scene.board import Body, free_square_near
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.board import Grid, Place
from fightlog_schemas.combatants import Condition
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import GaugeSet
from fightlog_schemas.terms import Total


def roll_check(draft: Draft, actor: Actor, command: Roll) -> None:
    check = own_check(draft, actor, command.number)
    if check.suggested:
        raise Refusal("out_of_turn", f"The GM has yet to decide on {check.suggested[0]}.")
    if not _begin_deed(draft, check):
        return
    who, called_at = draft.state.combatants[check.combatant], draft.state.rules.called_at
    total = scene.roll(draft, who.id, "check", "d20", *modifiers(who.sheet, check))
    succeeded = succeeds(total.natural, total.value - total.natural, check.dc)
    draft.record(Rolled(check.number, total, succeeded))
    _take_time(draft, check.deed)
    if check.deed.spends:
        spend(draft, who.id, check.deed.spends)
    if succeeded:
        _apply_success(draft, who, check.deed)
    elif check.stakes.damage:
        price = scene.roll(draft, who.id, "stakes", check.stakes.damage).under("ND-8")
        staked = Total.of(*(replace(term, seq=called_at[check.number]) for term in price.terms))
        scene.lose(
            draft, who.id, "hp", staked, source=_foe_behind(draft, check.deed), roller=who.id
        )


def settle(draft: Draft, command: Settle) -> None:
    item = open_item(draft.state, GM, command.number)
    if isinstance(item, Check):
        raise Refusal("out_of_turn", "A roll has been called for. Call it off first.")
    if not _begin_deed(draft, item):
        return
    draft.record(Settled(item.number, command.succeeds, command.text.strip()))
    if command.succeeds:
        _take_time(draft, item.deed)
        if item.deed.spends:
            spend(draft, item.combatant, item.deed.spends)
        _apply_success(draft, draft.state.combatants[item.combatant], item.deed)


def spend(draft: Draft, combatant: str, gauge: str) -> None:
    if (uses := draft.state.combatants[combatant].gauges.get(gauge)) and uses.value:
        draft.record(GaugeSet(combatant, gauge, replace(uses, value=uses.value - 1)))


def _begin_deed(draft: Draft, item: OpenItem) -> bool:
    """Begin the deed, unless a rewind has stopped between someone's fall and its dropping."""
    scene.resume_action(draft, item.action)
    if is_moot(draft.state, item):
        drop(draft, item.number, "moot")
        return False
    if not item.deed.forced:
        scene.begin_action(draft, item.combatant, item.action)
    return True


def _take_time(draft: Draft, deed: Deed) -> None:
    """The rounds go by whether the roll succeeds or not."""
    if deed.takes_rounds:
        scene.pass_time(draft, deed.takes_rounds)


def _apply_success(draft: Draft, who: Combatant, deed: Deed) -> None:
    if deed.place is not None:
        _go(draft, who, deed.place)
    elif deed.target and deed.harm:
        damage = scene.roll(draft, who.id, "damage", deed.harm).under("ND-9")
        scene.lose(draft, deed.target, "hp", damage, who.id)
    elif deed.target and deed.verb == "exploit":
        hp = draft.state.combatants[deed.target].gauges["hp"]
        draft.record(Overcome(deed.target), GaugeSet(deed.target, "hp", replace(hp, value=0)))
    elif deed.target and deed.heals:
        healed = scene.roll(draft, who.id, "healing", deed.heals).under("ALL-6")
        scene.gain(draft, deed.target, "hp", healed, who.id)
    if deed.target and deed.condition and not draft.state.combatants[deed.target].down:
        ends_at = draft.state.now + deed.lasts_rounds if deed.lasts_rounds else None
        scene.afflict(draft, deed.target, Condition(deed.condition, ends_at, source=who.id))


def _go(draft: Draft, who: Combatant, place: Place) -> None:
    """Whoever is on the square already, seen or not, keeps it, and the mover stops beside it."""
    board = draft.state.board
    if isinstance(board, Grid) and isinstance(place, tuple):
        taken = scene.occupied(other for other in draft.state.standing() if other.id != who.id)
        place = free_square_near(board, Body(*place, who.size), taken) or who.place or place
    scene.move(draft, {who.id: place})


def _foe_behind(draft: Draft, deed: Deed) -> str | None:
    """Foes never roll, so they harm by what a failure against them costs (ND-10)."""
    other = draft.state.combatants.get(deed.target or "")
    return other.id if other and other.side == "foes" else None
