"""The odds of each kind of roll. A foe's numbers are used only for one who may know them."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from fightlog import scene
from fightlog.rulesets.candlebre.clock.delays import delay_dice, delay_of, delay_terms
from fightlog.rulesets.candlebre.clock.nearby import NearbyIndex
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.clock.tasks import AttackRoll, HelpUse
from fightlog.rulesets.candlebre.combat import attacks, off_balance
from fightlog.rulesets.candlebre.combat.actions import Action
from fightlog.rulesets.candlebre.combat.rolls import (
    bonus_dice,
    check_dice,
    dice_for,
    save_reasons,
    usual_help,
)
from fightlog.rulesets.candlebre.options import Options
from fightlog.rulesets.candlebre.sheet.sheet import attack_terms, save_terms, skill_terms
from fightlog.rulesets.candlebre.state import Combatant, Draft, state_of
from fightlog_schemas.base import Actor
from fightlog_schemas.creatures import Ability
from fightlog_schemas.odds import Odds
from fightlog_schemas.terms import Term, Total

LIKELY_ACS = (10, 12, 15, 18, 20)
LIKELY_DCS = (5, 10, 15, 20, 25)
LIKELY_BONUSES = (-2, 0, 3, 6, 9)
HITS = ("critical", "hit")
_WORDS = ("failure", "success")


def to_hit(
    dice: tuple[str, ...], bonus: int, ac: int, sides: int, band: int, first: bool, options: Options
) -> scene.Chances:
    """`dice` are the action die, then any that are added to it."""

    def outcome(natural: int, *added: int) -> str:
        return attacks.outcome_of(natural, bonus + sum(added), ac, sides, band, first, options)

    return scene.over_every_roll(
        outcome, *dice, outcomes=[*["fumble"] * first, "miss", "hit", "critical"]
    )


def of_attack(draft: Draft, actor: Actor, action: Action, task: AttackRoll) -> Iterator[Odds]:
    """One who has yet to choose how to use help gets the odds of each way (CB-19)."""
    fight = draft.state
    who, target = fight.combatants[task.combatant], fight.combatants[task.target]
    bonus = _added(draft, who, "attack", attack_terms(who.sheet, action))
    extras = [dice for dice, _, _ in bonus_dice(fight, who)]

    def odds(way: AttackRoll) -> Odds:
        aim = attacks.take_aim(fight, NearbyIndex(fight), who, target, action, way)
        dice = dice_for(aim.sides, aim.reasons), *extras
        title = f"{action.name} at {target.name}, {'+'.join(dice)}{bonus:+}"

        def against(ac: int) -> scene.Chances:
            return to_hit(dice, bonus, ac, aim.sides, aim.band, task.first, fight.options)

        if scene.may_know(actor, "side", target):
            ac = attacks.armour_class(fight, target).value
            return scene.plain_odds(f"{title} against AC {ac}", against(ac), HITS)
        return scene.odds_against_each(title, "AC {}", LIKELY_ACS, against, HITS)

    if not attacks.has_help_to_use(who, task):
        yield odds(task)
        return
    yield odds(replace(task, help="advantage"))
    if who.player:
        yield odds(replace(task, help="step"))


def of_delay(draft: Draft, who: Combatant, plan: Plan) -> Odds:
    fight, status = draft.state, state_of(draft.state, who)
    added = _added(draft, who, "delay", delay_terms(who, status, plan, fight.options))
    ticks = scene.over_every_roll(
        lambda face: fight.now + delay_of(Total.of(Term("delay", face + added))).value,
        delay_dice(status),
    )
    by_then = {tick: sum(c for sooner, c in ticks.items() if sooner <= tick) for tick in ticks}
    likely = next(tick for tick in ticks if 2 * by_then[tick] >= 1)
    brief = f"{scene.percent(by_then[likely])} due by tick {likely}"
    return scene.plain_odds("Due at tick", {str(tick): c for tick, c in ticks.items()}, (), brief)


def of_check(
    draft: Draft,
    who: Combatant,
    title: str,
    terms: Iterable[Term],
    dc: int | None,
    aid: HelpUse | None = None,
) -> Odds:
    """`dc` is None where it is a secret. Help that has yet to be chosen counts as advantage."""
    dice = check_dice(draft.state, who, aid or usual_help(who))
    return of_test(draft, title, [dice], _added(draft, who, "check", terms), dc)


def of_test(draft: Draft, title: str, dice: Sequence[str], bonus: int, dc: int | None) -> Odds:
    title = f"{title}, {'+'.join(dice)}{bonus:+}"
    if dc is not None:
        return scene.plain_odds(
            f"{title} against DC {dc}", _to_pass(draft, dice, bonus, dc), ["success"]
        )
    return scene.odds_against_each(
        title, "DC {}", LIKELY_DCS, lambda dc: _to_pass(draft, dice, bonus, dc), ["success"]
    )


def of_save(draft: Draft, who: Combatant, ability: Ability, dc: int | None) -> Odds:
    fight, title = draft.state, f"{who.name}: {ability.title()} save"
    if (reasons := save_reasons(fight, who, ability)) is None:
        return scene.plain_odds(title, scene.over_every_roll(lambda: "failure"), ["success"])
    dice = [dice_for(20, reasons), *(extra for extra, _, _ in bonus_dice(fight, who))]
    return of_test(
        draft, title, dice, _added(draft, who, "save", save_terms(who.sheet, ability)), dc
    )


def of_spell(draft: Draft, actor: Actor, target: Combatant, ability: Ability, dc: int) -> Odds:
    """A save, as the one who forces it sees it."""
    fight, title = draft.state, f"{target.name}: {ability.title()} save against DC {dc}"
    if (reasons := save_reasons(fight, target, ability)) is None:
        return scene.plain_odds(
            title, scene.over_every_roll(lambda: "fails to save"), ["fails to save"]
        )
    dice = [dice_for(20, reasons), *(extra for extra, _, _ in bonus_dice(fight, target))]

    def adding(bonus: int) -> scene.Chances:
        saving = _to_pass(draft, dice, bonus, dc)
        return {"saves": saving["success"], "fails to save": saving["failure"]}

    if scene.may_know(actor, "side", target):
        bonus = _added(draft, target, "save", save_terms(target.sheet, ability))
        return scene.plain_odds(title, adding(bonus), ["fails to save"])
    return scene.odds_against_each(title, "{:+}", LIKELY_BONUSES, adding, ["fails to save"])


def of_shove(
    draft: Draft, actor: Actor, who: Combatant, target: Combatant, aid: HelpUse | None = None
) -> Odds:
    dice = [
        check_dice(draft.state, who, aid or usual_help(who)),
        check_dice(draft.state, target, usual_help(target)),
    ]
    bonus = _added(draft, who, "check", skill_terms(who.sheet, "athletics"))
    title = f"Shove {target.name}, {dice[0]}{bonus:+}"

    def resisted_at(theirs: int) -> scene.Chances:
        return scene.over_every_roll(
            lambda own, other: _WORDS[off_balance.shove_lands(own + bonus, other + theirs)],
            *dice,
            outcomes=_WORDS,
        )

    if scene.may_know(actor, "side", target):
        terms = skill_terms(target.sheet, off_balance.resisting_skill(target.sheet))
        return scene.plain_odds(
            title, resisted_at(_added(draft, target, "check", terms)), ["success"]
        )
    return scene.odds_against_each(
        f"{title}, by its skill", "{:+}", LIKELY_BONUSES, resisted_at, ["success"]
    )


def _to_pass(draft: Draft, dice: Sequence[str], bonus: int, dc: int) -> scene.Chances:
    ties = draft.state.options.ties_succeed
    return scene.over_every_roll(
        lambda *totals: _WORDS[scene.meets(sum(totals) + bonus, dc, ties)], *dice, outcomes=_WORDS
    )


def _added(draft: Draft, who: Combatant, purpose: str, terms: Iterable[Term]) -> int:
    return Total.of(*terms, *scene.take_bonuses(draft, who.id, purpose)).value
