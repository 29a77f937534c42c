"""One attack roll, and what a hit does (CB-17, CB-19, CB-21, CB-24 to CB-26)."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from fightlog.rulesets.candlebre.clock.movement import is_dashing
from fightlog.rulesets.candlebre.clock.nearby import (
    NearbyIndex,
    can_aim_at,
    distance_ft,
    exposed,
    is_hidden,
    within,
)
from fightlog.rulesets.candlebre.clock.tasks import ApplyHit, AttackRoll, Task
from fightlog.rulesets.candlebre.combat import criticals, hiding, rolls
from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.combat.conditions import (
    HELPED,
    HIDDEN,
    OFF_BALANCE,
    can_act,
    can_look,
    in_force,
    inflict,
    since,
)
from fightlog.rulesets.candlebre.combat.damage import hurt, roll_damage
from fightlog.rulesets.candlebre.combat.off_balance import keep_footing
from fightlog.rulesets.candlebre.events import Attacked, Outcome
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.reactions.triggers import provoked_by_action
from fightlog.rulesets.candlebre.sheet.sheet import attack_terms, dc_terms
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight, action_named
from fightlog.scene import ask, body_of, faces, in_action, meets, mention, new_part, relieve, roll
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.prompts import Reply
from fightlog_schemas.terms import Term, Total

BAND_STARTS = {20: 20, 24: 23, 30: 27}


def in_critical_band(natural: int, sides: int, widened_by: int) -> bool:
    """CB-24: only these three dice have a band, and each +1 starts it a face lower."""
    return sides in BAND_STARTS and natural >= BAND_STARTS[sides] - widened_by


def outcome_of(
    natural: int, bonus: int, ac: int, sides: int, widened_by: int, first: bool, options: Options
) -> Outcome:
    """CB-21, CB-25. Only the `first` attack of an action can fumble."""
    if natural == 1:
        return "fumble" if first else "miss"
    if not (natural == sides >= 20 or meets(natural + bonus, ac, options.ties_succeed)):
        return "miss"
    above_ac = (natural if options.critical_needs == "natural" else natural + bonus) > ac
    return "critical" if above_ac and in_critical_band(natural, sides, widened_by) else "hit"


def armour_class(fight: Fight, who: Combatant) -> Total:
    """CB-8, CB-29: Dexterity is lost once, whether by dashing, by being Off-Balance or both."""
    terms = [Term("AC", who.sheet.ac, "CB-17")]
    terms += [Term(r.name, r.ac, "CB-17", seq) for r, seq in in_force(who, fight.options) if r.ac]
    if dexterity := who.sheet.dexterity_in_ac:
        if off_balance := who.condition(OFF_BALANCE):
            terms.append(Term(OFF_BALANCE, -dexterity, "CB-29", off_balance.seq))
        elif is_dashing(fight, who):
            terms.append(
                Term("dashing", -dexterity, "CB-8", fight.rules.combatants[who.id].declared_seq)
            )
    return Total.of(*terms)


class Aim(NamedTuple):
    """What is settled before the die is thrown. `openings` say why any face is in the band."""

    sides: int
    reasons: list[rolls.Reason]
    band: int
    openings: list[Term]


def take_aim(
    fight: Fight,
    nearby: NearbyIndex,
    who: Combatant,
    target: Combatant,
    action: Action,
    task: AttackRoll,
) -> Aim:
    gap = SQUARE_FT if task.reaction and task.reaction.near else distance_ft(who, target)
    near = gap <= SQUARE_FT if fight.grid else not action.range_ft
    reasons = [*_reasons(fight, nearby, who, target, action, gap, near)]
    sides: int = who.sheet.secondary_die if task.reaction else who.sheet.primary_die
    if task.help == "step":
        sides = rolls.step_up(sides)
    elif task.help:
        reasons.append(("advantage", HELPED, since(who, HELPED)))
    # 5e's sure critical opens the band to every face. The die's size and the AC still count.
    openings = [
        Term(f"any face is in the band: target is {rule.name}", 0, "CB-24", seq)
        for rule, seq in in_force(target, fight.options)
        if near and rule.critical_near and sides in BAND_STARTS
    ]
    return Aim(sides, reasons, sides if openings else who.sheet.critical_band, openings)


def has_help_to_use(who: Combatant, task: AttackRoll) -> bool:
    """CB-19"""
    return task.first and task.help is None and who.condition(HELPED) is not None


def roll_attack(draft: Draft, nearby: NearbyIndex, task: AttackRoll) -> list[Task]:
    fight = draft.state
    who = fight.combatants.get(task.combatant)
    action = action_named(fight, who, task.action) if who else None
    if who is None or action is None or not can_act(who, fight.options):
        return []
    if (target := _target(fight, nearby, who, action, task)) is None:
        return []
    task = replace(task, target=target.id)
    if has_help_to_use(who, task) and not who.player:
        task = replace(task, help="advantage")
    sides, reasons, band, openings = take_aim(fight, nearby, who, target, action, task)
    if has_help_to_use(who, task):
        _ask_how_to_use_help(draft, who, sides, reasons, task)
        return []

    dice = rolls.dice_for(sides, reasons)
    wanted = [dice, *(extra for extra, _, _ in rolls.bonus_dice(fight, who))]
    if rolls.asks_for_dice(
        draft, who, task, f"{action.name} at {mention(target.id)}: roll to hit.", wanted
    ):
        return []
    if hiding.reveal(draft, who.id):
        nearby.forget(draft.state)
    total = roll(
        draft, who.id, "attack", dice, *attack_terms(who.sheet, action), *rolls.explained(reasons)
    )
    if task.help == "step":
        total = total.plus(Term(f"a d{sides}: {HELPED}", 0, "CB-19", since(who, HELPED)))
    total, ac = total.plus(*rolls.bonus_terms(draft, who), *openings), armour_class(fight, target)
    natural = total.natural
    outcome = outcome_of(
        natural, total.value - natural, ac.value, sides, band, task.first, fight.options
    )
    draft.record(Attacked(who.id, target.id, outcome, action.name, total, ac))
    for spender, use in ((who, "attacking"), (target, "being_attacked")):
        for rule, _ in in_force(spender, fight.options):
            if rule.spent_by == use:
                relieve(draft, spender.id, rule.name)
    hit = ApplyHit(task, outcome == "critical", seq=draft.seq)
    return [hit] if outcome in ("hit", "critical") else []


def _target(
    fight: Fight, nearby: NearbyIndex, who: Combatant, action: Action, task: AttackRoll
) -> Combatant | None:
    """When the target is gone, the rest of a sequence turns on the nearest foe in reach."""
    target = fight.combatants.get(task.target)
    if (
        target
        and can_aim_at(fight, who, target)
        and (task.finishing or not target.down)
        and (task.reaction or within(fight, who, target, action.furthest_ft))
    ):
        return target
    return None if task.reaction else nearby.nearest_foe(fight, who, action.distance_ft)


def _reasons(
    fight: Fight,
    nearby: NearbyIndex,
    who: Combatant,
    target: Combatant,
    action: Action,
    gap: int,
    near: bool,
) -> Iterator[rolls.Reason]:
    for rule, seq in in_force(who, fight.options):
        yield rule.attacks, rule.name, seq
    for rule, seq in in_force(target, fight.options):
        yield rule.attacked_near if near else rule.attacked_far, f"target is {rule.name}", seq
    if is_hidden(who):
        yield "advantage", "unseen", since(who, HIDDEN)
    if action.range_ft and (body := body_of(who)):
        if gap > action.range_ft:
            yield "disadvantage", "long range", None
        if not is_hidden(who) and any(
            exposed(fight, foe)
            and can_act(foe, fight.options)
            and can_look(foe, fight.options)
            and within(fight, who, foe, SQUARE_FT)
            for foe in nearby.foes_around(fight, who.side, body, SQUARE_FT)
        ):
            yield "disadvantage", "a foe within 5 ft", None


def _ask_how_to_use_help(
    draft: Draft, who: Combatant, sides: int, reasons: list[rolls.Reason], task: AttackRoll
) -> None:
    """CB-19"""
    with_advantage = rolls.dice_for(sides, [*reasons, ("advantage", HELPED, None)])
    replies = [Reply("advantage", "Advantage", (faces(with_advantage),))]
    if (bigger := rolls.step_up(sides)) > sides:
        replies.append(
            Reply("step", f"Roll a d{bigger}", (faces(rolls.dice_for(bigger, reasons)),))
        )
    ask(draft, who.id, "You have help. How do you use it?", replies, task, rule="CB-19")


def apply_hit(draft: Draft, nearby: NearbyIndex, task: ApplyHit) -> list[Task]:
    fight, blow = draft.state, task.strike
    who, target = fight.combatants.get(blow.combatant), fight.combatants.get(blow.target)
    action = action_named(fight, who, blow.action) if who else None
    if who is None or target is None or action is None:
        return []
    table = fight.options.critical_table if task.critical else None
    fast_critical = task.critical and table is None
    if fast_critical and task.boon is None:
        if who.player and len(criticals.boons(who, action)) > 1:
            criticals.ask_for_boon(draft, who, action, task)
            return []
        task = replace(task, boon="explode")
    question = f"{action.name} hits {mention(target.id)}: roll damage."
    if rolls.asks_for_dice(draft, who, task, question, [part.dice for part in action.damages]):
        return []

    if task.boon:
        criticals.take_boon(draft, who, task.boon, task.regain)
    if parts := roll_damage(draft, who, action, fast_critical, task.boon == "explode"):
        if task.seq not in (None, draft.seq):
            # A question came between, so the wound points back at the roll that caused it.
            parts.append((Total.of(Term("the hit", 0, "CB-17", task.seq)), None))
        hurt(draft, target.id, parts, who.id, action, task.critical)
    if table:
        criticals.roll_on_table(draft, "critical", table, who.id, target.id)

    struck = draft.state.combatants[target.id]
    effects = [effect for effect in action.effects if effect.on == "target"]
    if struck.down and not target.down and task.critical:
        criticals.invite_description(draft, who, target)
    if target.condition(OFF_BALANCE) and not struck.down and not action.range_ft:
        keep_footing(draft, struck)
    if not struck.down and effects:
        dc = Total.of(*dc_terms(who.sheet, action))
        with in_action(draft, new_part(draft)):
            if not (action.save and rolls.saves(draft, struck, action.save, dc, who.id)):
                inflict(draft, effects, who.id, target.id)
    return [] if blow.reaction else provoked_by_action(draft.state, nearby, who, hit=struck)
