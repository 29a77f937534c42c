"""Making a roll: who may throw dice, the modifier, and what a spend from a pool would buy."""

from msgspec import Struct

from fightlog.rulesets.fudge6e.combat.tiers import (
    STEADY_ROLL,
    Odds,
    chance,
    odds,
    odds_in_words,
    tier_of,
)
from fightlog.rulesets.fudge6e.events import Roll
from fightlog.rulesets.fudge6e.sheet.library import skill_of
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog.scene import faces, lose, mention, one_of, take_bonuses
from fightlog_schemas.offers import Field
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total

DICE = 4


def throws_dice(who: Combatant) -> bool:
    """Only a player's character does: anyone else's dice would be the GM's (F6-19)."""
    return who.side == "party" and who.player is not None


def modifier_for(fight: Fight, who: Combatant, skill: str) -> Total:
    """F6-6: what a roll has before any spend, and before any bonus from the GM."""
    trained = skill_of(who.sheet, skill)
    terms = [Term(skill.casefold(), trained.points, "F6-6")]
    if fight.options.stats == "modifiers" and trained.stat:
        terms.append(Term(trained.stat, who.sheet.scores.modifier(trained.stat), "ALL-2"))
    for name, bonus in fight.rules.of(who.id).enchantments.items():
        if condition := who.condition(name):
            terms.append(Term(condition.name, bonus, "F6-11", condition.seq))
    return Total.of(*terms)


def pool_for(fight: Fight, who: Combatant, skill: str) -> tuple[str, int]:
    """The stat whose pool this skill draws on, and the points left in it."""
    stat = skill_of(who.sheet, skill).stat or ""
    pool = who.gauges.get(stat) if fight.options.stats == "pools" else None
    return stat, pool.value if pool else 0


def require_points(fight: Fight, who: Combatant, skill: str, spend: int) -> None:
    stat, left = pool_for(fight, who, skill)
    if spend and fight.options.stats == "modifiers":
        raise Refusal("illegal", "This fight has no pools: stats are modifiers.")
    if spend > left:
        pool = f"{left} {stat.title()}" if stat else "no pool"
        raise Refusal("illegal", f"{mention(who.id)} has {pool} to spend on {skill}.")


def roll_skill(draft: Draft, roller: str, purpose: str, skill: str, tn: Total, spend: int) -> Roll:
    """Spend what the pool still has of `spend`, a point for each +1, and then roll."""
    who = draft.state.combatants[roller]
    modifier = modifier_for(draft.state, who, skill)
    stat, left = pool_for(draft.state, who, skill)
    if spent := min(spend, left):
        lose(draft, roller, stat, Total.of(Term("spent on the roll", spent, "F6-6")))
        modifier = modifier.plus(Term(f"{stat} pool", spent, "F6-6"))
    return roll_against(draft, who, purpose, modifier, tn)


def roll_against(draft: Draft, who: Combatant, purpose: str, modifier: Total, tn: Total) -> Roll:
    dice = draft.dice.roll("4dF", who.id, purpose).dice if throws_dice(who) else ()
    faces = tuple(die.face for die in dice) or STEADY_ROLL
    modifier = modifier.plus(*take_bonuses(draft, who.id, purpose))
    tier = tier_of(faces, modifier.value, tn.value, draft.state.options.ties_succeed)
    return Roll(faces, dice, modifier, tn, tier)


class SpendOdds(Struct, frozen=True):
    """`spends` has the odds at no spend, and at each that is affordable and changes them."""

    modifier: int
    tn: int
    stat: str
    points: int
    spends: dict[int, Odds]

    @property
    def advised(self) -> int:
        """The least spend that rules out the major penalty, or else the most that helps."""
        safe = (spend for spend in self.spends if not self.risk(spend))
        return next(safe, max(self.spends))

    def risk(self, spend: int) -> float:
        return chance(self.spends[spend], "weak", "failure")

    @property
    def summary(self) -> str:
        return f"{self.modifier:+} against TN {self.tn}"

    @property
    def brief(self) -> str:
        """The numbers, and the odds too if no spend field is there to give them."""
        return self.summary if len(self.spends) > 1 else self.outlook

    def spend_field(self, name: str, on: str = "") -> tuple[Field, ...]:
        """The choice of spend, when there is one to make."""
        if len(self.spends) == 1:
            return ()
        labels = {
            spend: f"{spend or 'None'}: {odds_in_words(of)}" for spend, of in self.spends.items()
        }
        title = f"Spend {self.stat.title()}{on} ({self.points} left)"
        return (one_of(name, title, labels, self.advised),)

    @property
    def outlook(self) -> str:
        """The numbers, and the odds with nothing spent."""
        return f"{self.summary}: {odds_in_words(self.spends[0])}"


def spend_odds(fight: Fight, who: Combatant, purpose: str, skill: str, tn: int) -> SpendOdds:
    bonuses = sum(bonus.value for bonus in who.bonuses if bonus.purpose == purpose)
    modifier = modifier_for(fight, who, skill).value + bonuses
    stat, points = pool_for(fight, who, skill)
    ties, steady = fight.options.ties_succeed, not throws_dice(who)
    spends = {0: odds(modifier - tn, ties, steady)}
    # Further from the TN than the dice can reach, a point changes nothing.
    for spend in range(max(1, tn - modifier - DICE), min(points, tn - modifier + DICE + 1) + 1):
        if (bought := odds(modifier + spend - tn, ties, steady)) not in spends.values():
            spends[spend] = bought
    return SpendOdds(modifier, tn, stat, points, spends)


def dice_field(who: Combatant, dice: str = "4dF") -> tuple[Field, ...]:
    return (faces(dice),) if throws_dice(who) else ()
