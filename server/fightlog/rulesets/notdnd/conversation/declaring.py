"""A player says what their character does (ND-1)."""

from typing import NoReturn

from msgspec.structs import replace

from fightlog import effects, scene
from fightlog.rulesets.notdnd import commands as cmd
from fightlog.rulesets.notdnd.conversation import open_items
from fightlog.rulesets.notdnd.conversation.checks import Check, Declaration, Deed, Verb
from fightlog.rulesets.notdnd.events import Acted, Declared, Tended
from fightlog.rulesets.notdnd.sheet.definitions import definition_of, harm_of
from fightlog.rulesets.notdnd.sheet.sheet import Attack, Opening, Power, gauge_of
from fightlog.rulesets.notdnd.state import Combatant, Draft, Fight
from fightlog_schemas.base import Actor
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.work import TakeAction
from fightlog_schemas.refusals import Refusal


def declare(draft: Draft, actor: Actor, command: cmd.Declaring) -> None:
    who = scene.commanded(draft, actor, command.combatant)
    require_character(who)
    scene.refuse_if(why_not_now(draft.state, who), who, "out_of_turn")
    match command:
        case cmd.Declare(text=text):
            _put_to_gm(draft, who, Deed("do", text.strip()))
        case cmd.Move(place=place):
            scene.check_place(draft.state.board, place, who.size)
            _put_to_gm(draft, who, Deed("move", place=place))
        case cmd.Strike(attack=name, target=target):
            attack = scene.named(who.sheet.weapons, name) or _lacks(who, "attack", name)
            _put_to_gm(draft, who, attacking(attack, _opponent(draft, actor, who, target).id))
        case cmd.Exploit(opening=name, target=target):
            foe = _opponent(draft, actor, who, target)
            opening = _opening(draft.state, actor, foe, name) or _lacks(foe, "opening", name)
            harm = effects.damage_step(opening.harm)
            deed = Deed("exploit", opening.name, foe.id, ability=opening.ability, steps=harm)
            known_as = scene.name_in_public(draft.state, foe, opening.name)
            _put_to_gm(draft, who, replace(deed, known_as=known_as))
        case cmd.OneOff():
            _put_to_gm(draft, who, _one_off(draft, actor, who, command))
        case cmd.Use(power=name, target=target):
            power = scene.named(who.sheet.powers, name) or _lacks(who, "power", name)
            _use(draft, actor, who, power, target)


def why_not_now(fight: Fight, who: Combatant, definition: d.Definition | None = None) -> str | None:
    if definition and not _is_put_to_gm(who, definition):
        return None
    if any(isinstance(item, Check) for item in fight.rules.undertaken(who.id)):
        return "has a roll to make or withdraw first"
    return None


def take_action(
    draft: Draft, who: Combatant, definition: d.Definition, tasks: effects.Tasks
) -> effects.Tasks:
    """A character's harmful feature is declared. Any other waits for nobody (ND-15)."""
    (taking,) = tasks
    assert isinstance(taking, TakeAction)
    if _is_put_to_gm(who, definition):
        target = None if definition.aim == "self" else next(iter(taking.targets), None)
        _put_to_gm(draft, who, Deed("use", definition.name, target, feature=taking))
        return []
    if definition.takes != "action":
        return tasks
    scene.begin_action(draft, who.id, draft.action)
    draft.record(Acted(who.id, deed=who.side == "party"))
    return [*tasks, *effects.after_action(draft.state, who.id)]


def require_character(who: Combatant) -> None:
    scene.require_standing(who)
    if who.side == "foes":
        raise Refusal("illegal", f"{scene.mention(who.id)} is a foe, and foes never roll.")


def attacking(attack: Attack | Power, target: str) -> Deed:
    return Deed(
        "attack",
        attack.name,
        target,
        ability=attack.ability,
        bonus=attack.bonus if isinstance(attack, Attack) else None,
        style=attack.style,
        steps=harm_of(attack),
        tags=definition_of(attack).tags,
        spends=gauge_of(attack) if isinstance(attack, Power) else None,
    )


def uses_left(who: Combatant, power: Power) -> int:
    gauge = who.gauges.get(gauge_of(power))
    return gauge.value if gauge else 0


def _use(draft: Draft, actor: Actor, who: Combatant, power: Power, target: str | None) -> None:
    if not uses_left(who, power):
        raise Refusal("illegal", f"{scene.mention(who.id)} has no use of {power.name} left.")
    if power.heals:
        # Nothing is uncertain, so the table does not wait for the GM.
        _clear_the_way(draft, who, "use")
        patient = scene.known(draft.state, actor, target or who.id)
        scene.begin_action(draft, who.id)
        draft.record(Tended(who.id, power.name, patient.id))
        healing = TakeAction(who.id, power.name, (patient.id,))
        effects.perform(draft, [healing, *effects.after_action(draft.state, who.id)])
    elif not harm_of(power):
        _put_to_gm(draft, who, Deed("use", power.name, spends=gauge_of(power)))
    elif target:
        _put_to_gm(draft, who, attacking(power, _opponent(draft, actor, who, target).id))
    else:
        raise Refusal("illegal", f"{power.name} needs a target.")


def _one_off(draft: Draft, actor: Actor, who: Combatant, made_up: cmd.OneOff) -> Deed:
    name, target = scene.written(made_up.name), scene.known(draft.state, actor, made_up.target)
    harm, heals = made_up.damage.strip() or None, made_up.heals.strip() or None
    if harm and heals:
        raise Refusal("illegal", "A one-off can harm or heal, but not both.")
    scene.check_dice(name, damage=harm, heals=heals)
    if harm:
        _opponent(draft, actor, who, target.id)
    elif not heals:
        scene.require_standing(target)
    steps: list[d.Step] = [*effects.damage_step(harm), *effects.heal_step(heals)]
    steps += effects.condition_step(made_up.condition.strip(), made_up.lasts_rounds)
    deed = Deed("do", name, target.id, ability=made_up.ability, steps=tuple(steps))
    return replace(deed, takes_rounds=made_up.takes_rounds)


def _opponent(draft: Draft, actor: Actor, who: Combatant, target: str) -> Combatant:
    scene.require_fighting(draft.state)
    opponent = scene.known(draft.state, actor, target)
    scene.require_standing(opponent)
    if opponent.id == who.id:
        raise Refusal("illegal", f"{scene.mention(who.id)} needs someone else as a target.")
    return opponent


def _is_put_to_gm(who: Combatant, definition: d.Definition) -> bool:
    return who.side == "party" and definition.takes == "action" and effects.is_harmful(definition)


def _clear_the_way(draft: Draft, who: Combatant, verb: Verb) -> None:
    """A new deed takes the place of one that the GM has yet to answer."""
    scene.refuse_if(open_items.why_unable(draft.state, who, verb), who)
    for item in draft.state.rules.undertaken(who.id):
        open_items.drop(draft, item.number, "withdrawn")


def _put_to_gm(draft: Draft, who: Combatant, deed: Deed) -> None:
    _clear_the_way(draft, who, deed.verb)
    action = scene.start_action(draft, who.id)
    draft.record(Declared(Declaration(draft.state.rules.next_number, who.id, deed, action)))


def _opening(fight: Fight, actor: Actor, foe: Combatant, name: str) -> Opening | None:
    """Behind an alias it answers to its plain name, so no guess at the true one is confirmed."""
    if scene.controls(actor, foe) and (opening := scene.named(foe.sheet.openings, name)):
        return opening
    known_as = {
        scene.name_in_public(fight, foe, o.name).casefold(): o for o in foe.sheet.openings[::-1]
    }
    return known_as.get(name.casefold())


def _lacks(who: Combatant, what: str, name: str) -> NoReturn:
    raise Refusal("not_found", f"{scene.mention(who.id)} has no {what} called {name}.")
