"""Routing a command to the scene or the ruleset, and what follows every decision."""

from collections.abc import Iterator, Sequence
from typing import Any

from fightlog.core.draft import Step
from fightlog.core.log_commands import require_gm
from fightlog.scene.checks import blaming, mark_as_ruling, require_fighting
from fightlog.scene.commands import chat, places, roster, rulings, sheets
from fightlog.scene.commands.map import check_board, edit_map, lay_fog
from fightlog.scene.lines.types import mention
from fightlog.scene.rules import positions, prompts
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyDraft, AnyFight
from fightlog.scene.type_tests import any_of
from fightlog.scene.views.visibility import put_in_words
from fightlog_schemas import scene_commands as cmd
from fightlog_schemas import scene_events as ev
from fightlog_schemas.base import Actor, Command, Side
from fightlog_schemas.effects.events import SideChanged
from fightlog_schemas.map_commands import MapEdit
from fightlog_schemas.map_events import MapChange
from fightlog_schemas.prompts import Answer
from fightlog_schemas.refusals import Refusal

_SIDES: tuple[Side, ...] = ("party", "foes")

_FOR_THE_GM = cmd.Ruling, MapEdit, cmd.Open, cmd.ShowScene, cmd.Begin, cmd.End, cmd.SetTimeout
_is_on_a_gauge = any_of(ev.GaugeChanged, ev.GaugeSet)
_changes_the_scene = any_of(
    SideChanged, ev.Joined, ev.Left, ev.Placed, ev.DoorUsed, ev.Began, MapChange
)


def decide(
    ruleset: AnyRuleset, draft: AnyDraft, actor: Actor, command: Command, nonce: str
) -> None:
    fight = draft.state
    if (draft.seq == 1) != isinstance(command, cmd.Open):
        raise Refusal("out_of_turn", "An encounter is opened once, by its first command.")
    if isinstance(command, _FOR_THE_GM):
        require_gm(actor)
    try:
        _route(ruleset, draft, actor, command, nonce)
        if ruleset.effects and not isinstance(command, chat.Talk):
            ruleset.effects.settle(draft)
    except Refusal as refusal:
        raise Refusal(refusal.reason, put_in_words(refusal.message, actor, fight)) from None
    _settle(draft)


def advance(ruleset: AnyRuleset, draft: AnyDraft) -> None:
    if ruleset.advance:
        ruleset.advance(draft)
    if draft.steps:
        if ruleset.effects:
            ruleset.effects.settle(draft)
        _settle(draft)


def _route(
    ruleset: AnyRuleset, draft: AnyDraft, actor: Actor, command: Command, nonce: str
) -> None:
    fight = draft.state
    match command:
        case _ if type(command) in ruleset.commands:
            ruleset.decide(draft, actor, command)
        case Answer():
            prompt = prompts.take_answer(draft, actor, command)
            if ruleset.effects and isinstance(prompt.resume, ruleset.effects.tasks):
                ruleset.effects.resume(draft, prompt, command)
            elif ruleset.resume:
                ruleset.resume(draft, prompt, command)
        case _ if ruleset.effects and isinstance(command, ruleset.effects.commands):
            ruleset.effects.decide(draft, actor, command)
        case cmd.Ruling():
            rulings.rule(ruleset, draft, command, nonce)
        case cmd.Open():
            _open(ruleset, draft, command, nonce)
        case cmd.ShowScene() | cmd.Begin() if fight.phase != "preparing":
            raise Refusal("out_of_turn", "The fight has already begun.")
        case cmd.ShowScene(shown):
            draft.record(ev.SceneShown(shown))
        case cmd.Begin():
            draft.record(ev.Began())
        case cmd.End():
            require_fighting(fight)
            prompts.withdraw(draft, lambda prompt: prompt.holds)
            draft.record(ev.Ended())
        case cmd.Narrate() | cmd.Whisper() | cmd.SetNotes() | cmd.RollFreely():
            chat.talk(ruleset, draft, actor, command)
        case MapEdit():
            edit_map(draft, command)
            positions.clear_the_view(draft)
        case cmd.Edit():
            sheets.edit(ruleset, draft, actor, command)
        case cmd.CreateCharacter():
            sheets.create_character(ruleset, draft, actor, command, nonce)
        case cmd.FillPlaces():
            require_gm(actor)
            places.fill_places(ruleset, draft, command, nonce)
        case cmd.OrderGroup(orders):
            _order_group(ruleset, draft, actor, orders, nonce)
        case cmd.UseDoor(door, is_open):
            positions.use_door(draft, actor, door, is_open)
        case cmd.SetTimeout(seconds):
            draft.record(ev.TimeoutSet(seconds))
        case _:
            ruleset.decide(draft, actor, command)


def _open(ruleset: AnyRuleset, draft: AnyDraft, opening: cmd.Open[Any, Any], nonce: str) -> None:
    if opening.ruleset != ruleset.id:
        raise Refusal("illegal", f"This encounter is played under {ruleset.id}.")
    check_board(opening.board, draft.limits)
    draft.record(ev.Opened(ruleset.id, opening.title, opening.options, opening.board))
    if opening.fog:
        lay_fog(draft, opening.fog)
    if ruleset.effects:
        ruleset.effects.add_packs(draft, opening.packs)
    elif opening.packs:
        raise Refusal("illegal", f"{ruleset.title} has no effects, so it takes no packs.")
    roster.add_combatants(ruleset, draft, opening.recruits, nonce)
    for wave in opening.waves:
        roster.hold_wave(ruleset, draft, wave.name, wave.recruits)
    if opening.notes:
        draft.record(ev.NotesSet(opening.notes))


def _order_group(
    ruleset: AnyRuleset, draft: AnyDraft, actor: Actor, orders: Sequence[Any], nonce: str
) -> None:
    # A player's group of orders could learn its own dice from which of the later ones is refused.
    if not all(isinstance(order, cmd.Edit) for order in orders):
        require_gm(actor)
    if len(orders) > (most := draft.limits.combatants):
        raise Refusal("too_large", f"A group is given at most {most} orders.")
    if all(isinstance(order, cmd.Put) for order in orders):
        mark_as_ruling(draft)
        rulings.put_all(draft, {order.combatant: order.place for order in orders})
        return
    for number, order in enumerate(orders, 1):
        draft.action = None
        if isinstance(order, cmd.Edit | MapEdit):
            _route(ruleset, draft, actor, order, nonce)
            continue
        who = getattr(order, "combatant", "")
        with blaming(mention(who) if who in draft.state.combatants else f"Order {number}"):
            # Each tick of a clock must stay a commit of its own.
            if not who and not isinstance(order, Answer | cmd.Ruling):
                raise Refusal("illegal", "An order to a group must name a `combatant`.")
            _route(ruleset, draft, actor, order, nonce)


def _settle(draft: AnyDraft) -> None:
    """Bring the party's sight up to date, and report a side that is down (ALL-9)."""
    if not any(map(_affects_sight_or_sides, draft.steps)):
        return
    draft.action = None
    positions.look(draft)
    fight = draft.state
    if fight.phase == "fighting":
        present = {who.side for who in fight.combatants.values()} | {*_sides_that_left(draft)}
        down = tuple(side for side in _SIDES if side in present and not fight.standing(side))
        if down != fight.sides_down:
            draft.record(ev.SidesDown(down))


def _sides_that_left(draft: AnyDraft) -> Iterator[Side]:
    """One whose last member has got away or changed sides is as beaten as one that has fallen."""
    yield from draft.state.sides_down
    for step in draft.steps:
        if isinstance(step.event, ev.Left | SideChanged):
            yield step.before.combatants[step.event.combatant].side


def _affects_sight_or_sides(step: Step[AnyFight]) -> bool:
    event: Any = step.event
    if _is_on_a_gauge(type(event)):
        who = event.combatant
        return step.before.combatants[who].down != step.after.combatants[who].down
    return _changes_the_scene(type(event))
