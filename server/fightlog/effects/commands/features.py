"""Taking an action that a definition gives, and setting a standing answer."""

from fightlog.core.cache import remembered
from fightlog.effects.content.walk import parts
from fightlog.effects.game import game_of
from fightlog.effects.play import actions, hooks, out_of_turn, places
from fightlog.effects.play.runner import perform
from fightlog.effects.play.stack import open_questions
from fightlog.effects.query import aiming, pools
from fightlog.effects.query.aiming import Aim
from fightlog.effects.query.loadout import Loadout, Source, action_named, loadout
from fightlog.effects.query.map import space
from fightlog.effects.query.own_choices import CHOICES
from fightlog.effects.query.picks import ranges_ft
from fightlog.scene.checks import commanded, known, require_fighting
from fightlog.scene.lines.types import counted, mention
from fightlog.scene.rules.actions import begin_action, start_action
from fightlog.scene.rules.positions import check_place
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.base import Actor
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.commands import SetStandingAnswer, UseFeature
from fightlog_schemas.effects.events import StandingAnswerSet
from fightlog_schemas.effects.work import TakeAction
from fightlog_schemas.refusals import Refusal


def use_feature(draft: AnyDraft, actor: Actor, command: UseFeature) -> None:
    require_fighting(draft.state)
    who = commanded(draft, actor, command.combatant)
    fight, game = draft.state, game_of(draft.state)
    source = action_called(fight, who, command.name)
    if why := why_not_now(fight, who, source, command.slot):
        raise Refusal("out_of_turn", f"{mention(who.id)} {why}.")
    aim = checked_aim(fight, actor, who, source, command)
    if not game.in_position:
        _require_range(fight, who, source, aim)
    acts_now = source.definition.takes == "action" and not game.declares_actions
    (begin_action if acts_now else start_action)(draft, who.id)
    taking = [TakeAction(who.id, source.name, *aim)]
    perform(
        draft,
        game.take_action(draft, who, source.definition, taking) if game.take_action else taking,
    )


def why_not_now(
    fight: AnyFight, who: AnyCombatant, source: Source, slot: int | None = None
) -> str | None:
    """Both the definition and the game have a say."""
    if why := aiming.why_not_use(fight, who, source, slot):
        return why
    if open_questions(fight):
        return "must wait for a question to be answered"
    own_way = game_of(fight).why_not_now
    return own_way(fight, who, source.definition) if own_way else None


def action_called(fight: AnyFight, who: AnyCombatant, name: str | None) -> Source:
    if (source := action_named(fight, who, name or "")) is None:
        names = ", ".join(one.name for one in loadout(fight, who).actions.values())
        raise Refusal(
            "not_found",
            f"The action must be one of: {names}." if names else "It has no such action.",
        )
    return source


def checked_aim(
    fight: AnyFight, actor: Actor, who: AnyCombatant, source: Source, command: UseFeature
) -> Aim:
    """Only what matters to the action is kept. How far off its targets are is not checked."""
    definition = source.definition
    offered = aiming.choices_of(fight, who, source)
    if command.choice and actions.choice_named(definition, command.choice) not in offered:
        names = ", ".join(one.name for one in offered) or "none"
        raise Refusal("illegal", f"The choices of {source.name} are: {names}.")
    how = command.slot if pools.takes_a_slot(definition) else None, command.choice
    if definition.aim == "self":
        return Aim((who.id,), None, *how)
    if command.aim is not None and (definition.area or definition.aim == "place"):
        check_place(fight.board, command.aim)
        return Aim((), command.aim, *how)
    if command.target is None:
        if definition.aim == "place" and fight.board is None:
            return Aim((), None, *how)
        raise Refusal(
            "illegal", f"Say {'where' if definition.aim == 'place' else 'whom'} it is aimed at."
        )
    targets = [known(fight, actor, key) for key in dict.fromkeys((command.target, *command.also))]
    for target in targets:
        if target.id == who.id and definition.aim == "foe" and not definition.either_side:
            raise Refusal("illegal", f"{source.name} is aimed at someone else.")
        if not aiming.may_target(fight, who, source, target):
            raise Refusal("illegal", f"{source.name} cannot be aimed at {mention(target.id)}.")
    if len(targets) > (most := aiming.most_targets(fight, who, source, command.slot)):
        raise Refusal("illegal", f"{source.name} has at most {counted(most, 'target')}.")
    if not aiming.are_together(definition, targets):
        feet, from_first = definition.targets.apart_ft, definition.targets.from_first_ft
        apart = f"within {from_first or feet} ft of {'the first' if from_first else 'each other'}"
        raise Refusal("illegal", f"The targets of {source.name} must be {apart}.")
    return Aim(tuple(target.id for target in targets), None, *how)


def _require_range(fight: AnyFight, who: AnyCombatant, source: Source, aim: Aim) -> None:
    definition = source.definition
    feet = aiming.furthest_ft(definition)
    if aim.place is not None and not aiming.is_in_range(fight, who, definition, aim.place, feet):
        why = "out of sight" if definition.must_see else "behind a wall"
        raise Refusal("illegal", f"That is out of the range of {source.name}, {feet} ft, or {why}.")
    for key, feet in ranges_ft(fight, who, definition, aim.targets, long=True).items():
        origin = space.acting_from(fight, who, definition.tags)
        if not space.near(fight, origin, fight.combatants[key], feet):
            raise Refusal(
                "illegal", f"{mention(key)} is out of the range of {source.name}, {feet} ft."
            )


def optional_names(fight: AnyFight, who: AnyCombatant) -> tuple[str, ...]:
    """All that it can have a standing answer to."""
    return optional_names_of(loadout(fight, who), game_of(fight).asks_about)


@remembered
def optional_names_of(held: Loadout, own: tuple[str, ...]) -> tuple[str, ...]:
    triggers = (one for some in held.triggers.values() for one in some)
    names = [source.name for source, trigger in triggers if hooks.is_optional(trigger)]
    outside = (out_of_turn.STANDING.get(one.definition.takes) for one in held.actions.values())
    picking = [CHOICES] * any(_has_picks(one.definition) for one in held.sources)
    return tuple(dict.fromkeys((*names, *filter(None, outside), *picking, *own)))


@remembered
def _has_picks(definition: d.Definition) -> bool:
    picks = d.Ask, d.Pick, d.PickNumber, d.PickWeapon, d.PickKind, d.UseAction
    return places.has_places(definition) or any(
        isinstance(step, picks) or (isinstance(step, d.End) and step.only_one)
        for step in parts(definition, d.BaseStep)
    )


def set_standing_answer(draft: AnyDraft, actor: Actor, command: SetStandingAnswer) -> None:
    who = commanded(draft, actor, command.combatant)
    names = {name.casefold(): name for name in optional_names(draft.state, who)}
    if (name := names.get(command.name.casefold())) is None:
        raise Refusal("not_found", f"{mention(who.id)} is never asked about {command.name}.")
    draft.record(StandingAnswerSet(who.id, name, command.answer))
