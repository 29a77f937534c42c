"""One attack roll, and what a hit does (CB-17, CB-19, CB-21, CB-24 to CB-26)."""

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import (
    REACTION,
    NearbyIndex,
    ask_for_dice,
    attacks,
    can_aim_at,
    hiding,
    index_of,
    since,
)
from fightlog.d20 import rolls as d20
from fightlog.effects import NO_MOMENT
from fightlog.rulesets.candlebre.clock.movement import is_dashing
from fightlog.rulesets.candlebre.clock.tasks import (
    AfterHit,
    AttackRoll,
    Finish,
    RollOnTable,
    TakeBoon,
)
from fightlog.rulesets.candlebre.combat import criticals, rolls
from fightlog.rulesets.candlebre.combat.actions import IN_THE_BUBBLE
from fightlog.rulesets.candlebre.combat.off_balance import keep_footing
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.reactions.triggers import provoked_by_action
from fightlog.rulesets.candlebre.sheet.library import OFF_BALANCE
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight, state_of
from fightlog.scene import mention
from fightlog_schemas.effects.definitions import Attack
from fightlog_schemas.effects.words import Outcome
from fightlog_schemas.effects.work import DoSteps, Moment, Roll, Task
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
    if not attacks.hits(natural, bonus, ac, sides, options.ties_succeed):
        return "miss"
    above_ac = (natural if options.critical_needs == "natural" else natural + bonus) > ac
    return "critical" if above_ac and in_critical_band(natural, sides, widened_by) else "hit"


def armour_class(fight: Fight, who: Combatant, moment: Moment = NO_MOMENT) -> Total:
    """CB-8, CB-29: Dexterity is lost once, whether by dashing, by being Off-Balance or both."""
    ac = attacks.armour_class(fight, who, moment)
    if dexterity := who.sheet.dexterity_in_ac:
        if who.condition(OFF_BALANCE):
            return ac.plus(Term(OFF_BALANCE, -dexterity, "CB-29", since(who, OFF_BALANCE)))
        if is_dashing(fight, who):
            return ac.plus(Term("dashing", -dexterity, "CB-8", state_of(fight, who).declared_seq))
    return ac


def take_aim(fight: Fight, nearby: NearbyIndex, roll: Roll, first: bool) -> AttackRoll:
    """One who is struck as it leaves a bubble counts as still in it."""
    sheet, tags = fight.combatants[roll.moment.actor or ""].sheet, roll.moment.tags
    if IN_THE_BUBBLE in tags and fight.grid and "close" not in tags:
        roll = replace(roll, moment=replace(roll.moment, tags=(*tags, "close")))
    sides = sheet.secondary_die if REACTION in tags else sheet.primary_die
    moment = attacks.with_edges(fight, nearby, roll)
    return d20.recast(roll, AttackRoll, moment=moment, sides=sides, first=first)


def band_of(fight: Fight, roll: AttackRoll, prospect: d20.Prospect) -> tuple[int, list[Term]]:
    """5e's sure critical opens the band to every face. The die's size and the AC still count."""
    who, sure = prospect.roller, prospect.modified.critical
    if sure and roll.sides in BAND_STARTS:
        return roll.sides, [Term(f"any face is in the band: {sure.label}", 0, "CB-24", sure.seq)]
    own = Total.of(Term("band", who.sheet.critical_band))
    return max(0, effects.stat(fight, who, "critical_range", own, roll.moment).value), []


def prepare(draft: Draft, roll: Roll, step: Attack) -> AttackRoll | None:
    fight, nearby = draft.state, index_of(draft)
    who = fight.combatants.get(roll.moment.actor or "")
    if who is None or not effects.can(fight, who, "attack"):
        return None
    if (target := _target(fight, nearby, who, roll)) is None:
        return None
    if target.id != roll.moment.victim:
        roll = replace(effects.attack_roll(fight, roll.use, step, target.id), answer=roll.answer)
    first = (
        not state_of(fight, who).has_attacked
        and REACTION not in roll.moment.tags
        and effects.is_waiting(draft, lambda t: isinstance(t, Finish) and t.combatant == who.id)
    )
    aimed = take_aim(fight, nearby, roll, first)
    if roll.answer:
        return replace(rolls.with_help(aimed, who, rolls.help_in(roll.answer.reply)), asked=True)
    if first and rolls.chooses_help(who):
        ways = rolls.ways_to_use_help(fight, who, aimed)
        effects.ask(draft, who.id, "You have help. How do you use it?", ways, roll, rule="CB-19")
        return None
    return rolls.with_help(aimed, who, rolls.usual_help(who) if first else None)


def _target(fight: Fight, nearby: NearbyIndex, who: Combatant, roll: Roll) -> Combatant | None:
    """When the target is gone, the rest of a sequence turns on the nearest foe in reach."""
    target, use = fight.combatants.get(roll.moment.victim or ""), roll.use
    if use.moment or REACTION in use.tags:
        return target if target and not target.down and can_aim_at(fight, who, target) else None
    is_fair = target and (state_of(fight, who).finishing or not target.down)
    if target and is_fair and attacks.is_in_reach(fight, who, target, use):
        return target
    return nearby.nearest_foe(fight, who, use.range_ft)


def throw(draft: Draft, roll: AttackRoll) -> AttackRoll | None:
    prospect = d20.prospect_of(draft.state, roll)
    question = f"{roll.use.name} at {mention(roll.moment.victim or '')}: roll to hit."
    if not roll.asked and ask_for_dice(draft, prospect.roller, roll, question, prospect.dice):
        return None
    band, openings = band_of(draft.state, roll, prospect)
    moment = d20.throw(draft, roll, prospect).moment
    hiding.reveal(draft, prospect.roller)
    total = moment.total.plus(*openings) if moment.total else None
    return replace(roll, moment=replace(moment, total=total), band=band, asked=False)


def judge(fight: Fight, roll: AttackRoll) -> tuple[Total, Outcome]:
    moment = roll.moment
    ac = armour_class(fight, fight.combatants[moment.victim or ""], moment)
    if (total := moment.total) is None:
        return ac, "miss"
    natural, bonus = total.natural, total.value - total.natural
    return ac, outcome_of(
        natural, bonus, ac.value, roll.sides, roll.band, roll.first, fight.options
    )


def follow(draft: Draft, roll: Roll, branch: effects.Tasks) -> effects.Tasks:
    moment, fight = roll.moment, draft.state
    if moment.outcome not in ("hit", "critical"):
        return branch
    who, target = moment.actor or "", fight.combatants[moment.victim or ""]
    critical = moment.outcome == "critical"
    steps = (one for one in branch if isinstance(one, DoSteps))
    hit = tuple(replace(one, use=replace(one.use, cause=draft.seq)) for one in steps)
    tottering = "melee" in moment.tags and target.condition(OFF_BALANCE) is not None
    provokes = REACTION not in moment.tags
    after = AfterHit(who, target.id, critical, not target.down, tottering, provokes)
    if critical and fight.options.critical_table is None:
        return [TakeBoon(who, target.id, hit), after]
    return [*hit, *[RollOnTable(who, target.id)] * critical, after]


def after_hit(draft: Draft, task: AfterHit) -> effects.Tasks:
    fight, following = draft.state, list[Task]()
    who, target = fight.combatants[task.combatant], fight.combatants.get(task.target)
    if target is None:
        return []
    if task.critical and task.standing and target.down:
        criticals.invite_description(draft, who, target)
    if task.tottering and not target.down:
        following += keep_footing(target)
    if task.provokes:
        following += provoked_by_action(fight, index_of(draft), who, hit=target)
    return following
