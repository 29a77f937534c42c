"""Who can get at whom. Without a grid, everyone is in reach (ALL-7)."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from fightlog import effects
from fightlog.rulesets.fudge6e.state import Combatant, Fight
from fightlog.scene import body_of, counted, known, mention, require_standing
from fightlog.scene.board import Body, gap_ft
from fightlog_schemas.base import GM, Side
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.refusals import Refusal

Placed = Sequence[tuple[Body | None, Combatant]]
"""Combatants with their footprints, found once for all who will measure to them."""
Ranges = Sequence[tuple[int, Combatant]]
"""Combatants with their distance in feet from somebody."""


def is_exposed(fight: Fight, who: Combatant) -> bool:
    """Whether the party knows enough of it to aim at it, even when the GM acts for them."""
    return not who.unseen and (who.secrecy.presence == "shown" or fight.grid is None)


def reaches(fight: Fight, who: Combatant, target: Combatant, spaces: int) -> bool:
    return effects.near(fight, who, target, spaces * SQUARE_FT)


def spaces_between(who: Combatant, other: Combatant) -> int:
    return effects.gap_ft(who, other) // SQUARE_FT


def placed(combatants: Iterable[Combatant]) -> Placed:
    return [(body_of(who), who) for who in combatants]


def exposed(fight: Fight, side: Side) -> Placed:
    return placed(who for who in fight.standing(side) if is_exposed(fight, who))


def ranges(who: Combatant, others: Placed) -> Ranges:
    own = body_of(who)
    return [(gap_ft(own, body) if own and body else 0, other) for body, other in others]


def likeliest_first(fight: Fight, who: Combatant, others: Placed) -> Ranges:
    """The last target, then the nearest."""
    last = fight.rules.of(who.id).last_target
    nearest = sorted(ranges(who, others), key=itemgetter(0))
    return sorted(nearest, key=lambda one: one[1].id != last) if last else nearest


def within(fight: Fight, who: Combatant, others: Ranges, spaces: int) -> Iterator[Combatant]:
    """Looking for walls is the dear part, so it is done last, and only as far as is read."""
    feet = spaces * SQUARE_FT
    return (one for gap, one in others if gap <= feet and reaches(fight, who, one, spaces))


def targets_of(fight: Fight, who: Combatant, side: Side, spaces: int) -> list[Combatant]:
    """Those of a side whom this character can aim at, which always includes themselves."""
    seen = placed(one for one in fight.standing(side) if one.id == who.id or is_exposed(fight, one))
    return [*within(fight, who, likeliest_first(fight, who, seen), spaces)]


def require_exposed(fight: Fight, target: Combatant) -> None:
    if not is_exposed(fight, target):
        raise Refusal("illegal", f"The party does not know where {mention(target.id)} is.")


def require_target(
    fight: Fight, who: Combatant, target: Combatant, side: Side, spaces: int
) -> None:
    if target.side != side:
        what = "a foe" if side == "foes" else "in the party"
        raise Refusal("illegal", f"{mention(target.id)} is not {what}.")
    require_standing(target)
    if target.id != who.id:
        require_exposed(fight, target)
        if not reaches(fight, who, target, spaces):
            reach = counted(spaces, "space")
            raise Refusal("illegal", f"{mention(target.id)} is not within {reach}.")


def chosen_characters(fight: Fight, chosen: Sequence[str] | None) -> list[Combatant]:
    """The characters that the GM names, in the roster's order, or all of them."""
    if chosen is None:
        return fight.standing("party")
    if not chosen:
        raise Refusal("illegal", "Choose at least one character.")
    for who in (known(fight, GM, one) for one in chosen):
        if who.side != "party":
            raise Refusal("illegal", f"{mention(who.id)} is a foe, and foes never roll.")
        require_standing(who)
    return [who for who in fight.standing("party") if who.id in chosen]
