"""The odds of one trial: as its die falls, and with Stamina spent on it (AN-4 to AN-6)."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from fightlog import scene
from fightlog.rulesets.afternext.combat import formulas, stakes
from fightlog.rulesets.afternext.combat import pending as p
from fightlog.rulesets.afternext.combat.formulas import Roll
from fightlog.rulesets.afternext.combat.stamina import agrees_to_spend, improved, stamina_of
from fightlog.rulesets.afternext.options import Options
from fightlog.rulesets.afternext.sheet import numbers
from fightlog.rulesets.afternext.state import Combatant, Draft, Fight
from fightlog_schemas.base import Actor
from fightlog_schemas.odds import Odds
from fightlog_schemas.terms import Die, Term, Total

LIKELY_TARGETS = (10, 12, 15, 18, 20)
LIKELY_BONUSES = (-2, 0, 3, 6, 9)
VERDICTS = ("miss", "hit", "critical")


class Reading(Struct, frozen=True):
    """How a roll is judged against a number. `outcomes` run from the roller's worst to best."""

    judge: Callable[[Roll, int], str]
    outcomes: Sequence[str]
    good: Sequence[str]
    target: str


Rolls = dict[Roll, Fraction]
"""The chance of each roll as it finally stands."""


def rolled(face: int, bonus: int) -> Roll:
    return Roll(Total.of(Term("d20", face, dice=(Die(20, face),)), Term("modifier", bonus)), face)


def spent_on(options: Options, roll: Roll, score: int) -> Rolls:
    second = "d20" if options.stamina_spend == "reroll" else "1"
    return scene.over_every_roll(
        lambda n: formulas.with_stamina(options, roll, score, Die(20, n)), second
    )


def every_roll(
    options: Options, bonus: int, score: int, spends: Callable[[Roll], bool] = lambda roll: False
) -> Rolls:
    firsts = scene.over_every_roll(partial(rolled, bonus=bonus), "d20")
    return _every_roll(options, bonus, score, tuple(r.natural for r in firsts if spends(r)))


@lru_cache(256)
def _every_roll(
    options: Options, bonus: int, score: int, spent_at: tuple[int | None, ...]
) -> Rolls:
    """Those that no rule can tell apart are counted as one."""
    rolls: Rolls = defaultdict(Fraction)
    for first, chance in scene.over_every_roll(partial(rolled, bonus=bonus), "d20").items():
        ends = (
            spent_on(options, first, score) if first.natural in spent_at else {first: Fraction(1)}
        )
        for roll, then in ends.items():
            rolls[Roll(Total(roll.total.value, ()), roll.natural)] += chance * then
    return rolls


def judged(rolls: Rolls, reading: Reading, against: int) -> scene.Chances:
    chances = dict.fromkeys(reading.outcomes, Fraction(0))
    for roll, chance in rolls.items():
        chances[reading.judge(roll, against)] += chance
    return chances


def to_hit(options: Options) -> Reading:
    return Reading(partial(formulas.attack_verdict, options), VERDICTS, VERDICTS[:0:-1], "Defense")


def to_meet(
    options: Options, target: str, words: tuple[str, str] = ("failure", "success")
) -> Reading:
    def judge(roll: Roll, against: int) -> str:
        return words[scene.meets(roll.total.value, against, options.ties_succeed)]

    return Reading(judge, words, words[1:], target)


def of_trial(draft: Draft, actor: Actor, trial: p.Trial, title: str) -> Iterator[Odds]:
    """The roll as its roller's policy leaves it, then with Stamina if they would be asked."""
    fight, who = draft.state, draft.state.combatants[trial.combatant]
    if not (scene.controls(actor, who) or stakes.is_open(fight, who)):
        yield from _by_its_bonus(fight, actor, trial, title)
        return
    bonus = Total.of(*trial.modifiers, *scene.take_bonuses(draft, who.id, trial.purpose)).value
    rolls = partial(every_roll, fight.options, bonus, who.sheet.scores.score(trial.ability))
    policy = who.sheet.policy.spend if scene.controls(actor, who) and stamina_of(who) else "never"
    title = f"{title}, d20{bonus:+}"
    if policy == "auto":
        usual = rolls(lambda roll: agrees_to_spend(who, roll.total.natural))
        yield odds_of(fight, actor, trial, f"{title} with Stamina by policy", usual)
        return
    yield odds_of(fight, actor, trial, title, rolls())
    if policy == "ask":
        helped = rolls(lambda roll: improved(fight, trial, roll).total.value > roll.total.value)
        odds = odds_of(fight, actor, trial, "With 1 Stamina on a low roll", helped)
        yield replace(odds, brief=f"With Stamina: {odds.brief}")


def odds_of(fight: Fight, actor: Actor, trial: p.Trial, title: str, rolls: Rolls) -> Odds:
    reading = _reading(fight, actor, trial.stake)
    if isinstance(stake := trial.stake, p.ToHit) and stake.defense is None:
        return _against_a_roll(fight, actor, fight.combatants[stake.blow.target], title, rolls)
    against = _true_target(trial) if actor.role == "gm" else trial.against
    if against is not None:
        chances = judged(rolls, reading, against)
        unsure = isinstance(stake, p.ToDefend) and actor.role != "gm"
        title += f" against {reading.target} {against}{', unless a natural 20' * unsure}"
        return scene.plain_odds(title, chances, reading.good)
    label, at = f"{reading.target} {{}}", partial(judged, rolls, reading)
    odds = scene.odds_against_each(title, label, LIKELY_TARGETS, at, reading.good)
    return replace(odds, brief=_how_far(next(iter(rolls)), reading)) if len(rolls) == 1 else odds


def _how_far(roll: Roll, reading: Reading) -> str:
    """What can be said of a roll that has been made, against a number that is secret."""
    total, outcome = roll.total.value, partial(reading.judge, roll)
    if outcome(total - 1) not in reading.good or outcome(total + 1) in reading.good:
        return f"{outcome(total).capitalize()}, whatever the {reading.target}"
    highest = total if outcome(total) in reading.good else total - 1
    return f"{outcome(highest).capitalize()} at {reading.target} {highest} or less"


def _against_a_roll(
    fight: Fight, actor: Actor, target: Combatant, title: str, rolls: Rolls
) -> Odds:
    """AN-21. The defender's Stamina is theirs to choose, and is left out."""
    reading, title = to_hit(fight.options), f"{title} against a rolled Defense"

    def adding(bonus: int) -> scene.Chances:
        each = [
            (judged(rolls, reading, d), c)
            for d, c in scene.over_every_roll(lambda face: face + bonus, "d20").items()
        ]
        return {
            verdict: sum((of[verdict] * c for of, c in each), Fraction(0)) for verdict in VERDICTS
        }

    if not (scene.controls(actor, target) or stakes.is_open(fight, target)):
        return scene.odds_against_each(title, "{:+}", LIKELY_BONUSES, adding, reading.good)
    granted = sum(bonus.value for bonus in target.bonuses if bonus.purpose == "defense")
    bonus = numbers.sum_of(numbers.defense_terms(target.sheet)) + granted
    return scene.plain_odds(title, adding(bonus), reading.good)


def _by_its_bonus(fight: Fight, actor: Actor, trial: p.Trial, title: str) -> Iterator[Odds]:
    """A foe's rolled save, whose bonus is secret."""
    if (dc := trial.against) is not None:
        reading = _reading(fight, actor, trial.stake)
        yield scene.odds_against_each(
            f"{title} against DC {dc}",
            "{:+}",
            LIKELY_BONUSES,
            lambda bonus: judged(every_roll(fight.options, bonus, 0), reading, dc),
            reading.good,
        )


def _reading(fight: Fight, actor: Actor, stake: p.Stake) -> Reading:
    options = fight.options
    match stake:
        case p.ToHit():
            return to_hit(options)
        case p.ToDefend(_, attack):
            # The defender is told the attack's total, but not yet its die.
            told = attack if actor.role == "gm" else Roll(attack.total, None)
            return Reading(
                lambda roll, _: formulas.attack_verdict(options, told, roll.total.value),
                VERDICTS[::-1],
                ("miss",),
                "an attack of",
            )
        case p.ToEndure():
            return Reading(
                lambda roll, dc: formulas.armor_protection(options, roll.total.value, dc).replace(
                    "_", " "
                ),
                ("fails badly", "fails", "holds"),
                ("holds",),
                "DC",
            )
        case p.ToOvercome(threat):
            return to_meet(options, threat.save.title(), ("resisted", "takes hold"))
        case p.ToResist(threat):
            saving = to_meet(options, "DC", ("fails to save", "saves"))
            source = fight.combatants.get(threat.source or "")
            is_theirs = source and scene.controls(actor, source) and actor.role != "gm"
            return replace(saving, good=("fails to save",)) if is_theirs else saving
    return to_meet(options, "DC")


def _true_target(trial: p.Trial) -> int | None:
    match trial.stake:
        case p.ToHit(_, defense) if defense:
            return defense.value
        case p.ToEndure(blow):
            return blow.weapon.dc
        case p.ToOvercome(_, save):
            return save.value
        case p.ToResist(threat):
            return threat.dc
        case p.ToPass(_, dc):
            return dc
    return trial.against
