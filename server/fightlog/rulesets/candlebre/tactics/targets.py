"""Which foe to go for: a near one, that its friends have not all picked already (CB-5)."""

from collections import Counter
from collections.abc import Iterable

from fightlog import effects
from fightlog.d20 import can_aim_at
from fightlog.effects import Loadout, parts
from fightlog.rulesets.candlebre.clock.plans import Plan
from fightlog.rulesets.candlebre.state import Combatant, Fight, state_of
from fightlog.scene import remembered
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.predicates import If

AT_HAND_FT = 10
"""The last target is kept, over a nearer one, while it is this near."""
DETOUR_FT = 30
"""How much further off than the nearest foe a target may be."""
CHOICE_ENOUGH = 6
"""With this many foes about as near as the nearest, there is no need to look further."""
_FOR_EACH_FRIEND_FT = 10


class Crowds:
    """How many of a side go for each target. The unseen count apart, lest the rest betray them."""

    def __init__(self, fight: Fight) -> None:
        going = ((who, state_of(fight, who)) for who in fight.standing())
        self._counts = Counter(
            (who.side, who.unseen, plan.target)
            for who, status in going
            if (plan := status.plan or status.last)
        )

    def on(self, who: Combatant, foe: Combatant) -> int:
        return self._counts[who.side, who.unseen, foe.id]

    def turn(self, who: Combatant, last: Plan | None, plan: Plan) -> None:
        self._counts[who.side, who.unseen, last.target if last else None] -= 1
        self._counts[who.side, who.unseen, plan.target] += 1


def may_harm(fight: Fight, who: Combatant, foe: Combatant) -> bool:
    """Not one that it has lost track of, is cut off from, or is charmed by."""
    is_spared = bool(who.conditions) and foe.id in effects.loadout(fight, who).spares
    return can_aim_at(fight, who, foe) and not (is_spared or effects.are_cut_off(fight, who, foe))


def hunts_in_a_pack(fight: Fight, who: Combatant) -> bool:
    """Whether any of its rules rewards it for a friend beside its target."""
    return _hunts_in_a_pack(effects.loadout(fight, who))


def by_appeal(
    fight: Fight, who: Combatant, foes: Iterable[Combatant], crowds: Crowds
) -> list[Combatant]:
    """Nobody walks away from a foe who is next to it. A pack gangs up, and others spread out."""
    last, is_a_pack = state_of(fight, who).last, hunts_in_a_pack(fight, who)

    def dislike(foe: Combatant) -> tuple[bool, bool, int]:
        gap, friends = effects.gap_ft(who, foe), crowds.on(who, foe)
        is_last = last is not None and last.target == foe.id
        is_kept = is_last and gap <= AT_HAND_FT
        pull = -DETOUR_FT * (friends > is_last) if is_a_pack else _FOR_EACH_FRIEND_FT * friends
        return not is_kept, gap > SQUARE_FT, gap + pull

    return sorted(foes, key=dislike)


@remembered
def _hunts_in_a_pack(held: Loadout) -> bool:
    return any(_rewards_company(source.definition) for source in held.sources)


@remembered
def _rewards_company(definition: Definition) -> bool:
    tests = parts((definition.modifiers, definition.triggers), If)
    return any(test.flanking or test.ally_within_ft_of_target for test in tests)
