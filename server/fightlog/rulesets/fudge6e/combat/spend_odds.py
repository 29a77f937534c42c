"""What a roll is likely to bring, and what each spend from a pool would buy."""

from msgspec import Struct

from fightlog.rulesets.fudge6e.combat.rolls import modifier_for, pool_for, throws_dice
from fightlog.rulesets.fudge6e.combat.tiers import Odds, chance, odds, odds_in_words
from fightlog.rulesets.fudge6e.state import Combatant, Fight
from fightlog.scene import faces, one_of
from fightlog_schemas.offers import Field

DICE = 4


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
