"""Who is near whom and who knows of whom, without comparing everyone with everyone."""

from bisect import bisect
from collections.abc import Iterable
from functools import cached_property

from fightlog.rulesets.candlebre.combat.conditions import HIDDEN
from fightlog.rulesets.candlebre.state import Combatant, Fight
from fightlog.scene import body_of, opposite
from fightlog.scene.board import Body, gap_ft, in_reach
from fightlog_schemas.base import Side
from fightlog_schemas.board import SQUARE_FT

ANY_DISTANCE_FT = 100_000

Ranks = tuple[list[int], list[tuple[str, Body]]]
"""The columns that a side stands in, from west to east, and who stands in each."""


def is_hidden(who: Combatant) -> bool:
    """A foe hides from the players' view. A character hides only from the foes."""
    return who.secrecy.presence == "hidden" or bool(who.conditions and who.condition(HIDDEN))


def exposed(fight: Fight, who: Combatant) -> bool:
    """Whether the other side knows where it is."""
    presence = who.secrecy.presence
    if not who.in_sight or (who.conditions and who.condition(HIDDEN)):
        return False
    return presence == "shown" or (presence == "unlocated" and fight.grid is None)


def can_aim_at(fight: Fight, who: Combatant, other: Combatant) -> bool:
    return who.side == other.side or exposed(fight, other)


def distance_ft(who: Combatant, other: Combatant) -> int:
    """With no map everyone is in reach (ALL-7)."""
    here, there = body_of(who), body_of(other)
    return gap_ft(here, there) if here and there else SQUARE_FT


def distances_ft(who: Combatant, others: Iterable[Combatant]) -> dict[str, int]:
    here = body_of(who)
    return {
        other.id: gap_ft(here, there) if here and (there := body_of(other)) else SQUARE_FT
        for other in others
    }


def within(fight: Fight, who: Combatant, other: Combatant, feet: int) -> bool:
    """Whether the other is this near, with no wall between."""
    grid, here, there = fight.grid, body_of(who), body_of(other)
    return in_reach(grid, here, there, feet) if grid and here and there else True


class NearbyIndex:
    """Everyone standing, filed by column when first asked. Make a new one when anyone moves.

    Each question takes the fight as it is by then, since someone may have fallen or shown itself.
    """

    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    def foes_around(self, fight: Fight, side: Side, body: Body, feet: int) -> list[Combatant]:
        """The foes of that side within a distance of a body, walls or no walls."""
        columns, foes = self._facing[side]
        before, after = feet // SQUARE_FT + self._largest, feet // SQUARE_FT + body.size
        west, east = bisect(columns, body.x - before), bisect(columns, body.x + after - 1)
        found = []
        for key, there in foes[west:east]:
            if -before < there.y - body.y < after and gap_ft(body, there) <= feet:
                foe = fight.combatants[key]
                if not foe.down:
                    found.append(foe)
        return found

    def nearest_foe(
        self, fight: Fight, who: Combatant, in_ft: int | None = None
    ) -> Combatant | None:
        """Of those it knows of: the nearest of all, or the nearest that a blow could reach."""
        body, furthest = body_of(who), in_ft or ANY_DISTANCE_FT
        candidates = self._exposed[opposite(who.side)]
        if body is None or not candidates:
            foes = (fight.combatants[foe] for foe in candidates)
            return next((foe for foe in foes if not foe.down), None)
        feet = 2 * SQUARE_FT
        while True:
            feet = min(feet, furthest)
            found = sorted(
                (distance_ft(who, foe), fight.rules.combatants[foe.id].joined, foe)
                for foe in self.foes_around(fight, who.side, body, feet)
                if exposed(fight, foe)
            )
            for _, _, foe in found:
                if in_ft is None or within(fight, who, foe, in_ft):
                    return foe
            if feet == furthest:
                return None
            feet *= 2

    @cached_property
    def watchers(self) -> list[str]:
        """Those with Overwatch."""
        return [who.id for who in self._fight.standing() if who.sheet.overwatch]

    @cached_property
    def keen(self) -> list[str]:
        """Those whose policies take notice of a foe's action or an ally's wound."""
        return [
            who.id
            for who in self._fight.standing()
            if who.sheet.reactions.acts not in (None, "never")
            or who.sheet.reactions.ally_hit not in (None, "never")
        ]

    def forget(self, fight: Fight) -> None:
        """Someone has been pushed, or has come out of hiding."""
        vars(self).clear()
        self._fight = fight

    @cached_property
    def _facing(self) -> dict[Side, Ranks]:
        placed = [(who, body) for who in self._fight.standing() if (body := body_of(who))]
        placed.sort(key=lambda one: one[1].x)

        def foes_of(side: Side) -> Ranks:
            foes = [(who.id, body) for who, body in placed if who.side != side]
            return [body.x for _, body in foes], foes

        return {"party": foes_of("party"), "foes": foes_of("foes")}

    @cached_property
    def _exposed(self) -> dict[Side, list[str]]:
        found: dict[Side, list[str]] = {"party": [], "foes": []}
        for who in self._fight.standing():
            if exposed(self._fight, who):
                found[who.side].append(who.id)
        return found

    @cached_property
    def _largest(self) -> int:
        return max([who.size for who in self._fight.combatants.values()], default=1)
