"""Asking where an area is to lie: the corners of a wall, its hot side, or its other parts."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from fightlog.effects.content.walk import parts
from fightlog.effects.play.stack import ask
from fightlog.effects.query import aiming
from fightlog.effects.query.map import areas, layouts, space
from fightlog.effects.query.map.layouts import USUAL, Layout, layout_in, with_layout
from fightlog.effects.query.own_choices import is_asked
from fightlog.scene.board import Body, gap_ft
from fightlog.scene.rules.movement import chart_of
from fightlog.scene.rules.positions import body_of
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas import offers
from fightlog_schemas.board import SQUARE_FT, Grid, Square
from fightlog_schemas.effects.definitions import Definition, Move, Step
from fightlog_schemas.effects.space import Area
from fightlog_schemas.effects.work import Answered, Use, Using
from fightlog_schemas.prompts import Reply
from fightlog_schemas.refusals import Refusal

_SMALLEST_RING_FT = 15

Question = tuple[str, Sequence[Reply]]


def has_places(definition: Definition) -> bool:
    """Whether its user may be asked where to go, or where an area lies."""
    walks = (step.move == "chosen" for step in parts(definition, Move))
    return any(walks) or any(map(_is_shaped, parts(definition, Area)))


def laid_out(draft: AnyDraft, task: Using) -> Use | None:
    """The use with the layout of its areas, or None once its user has been asked a question."""
    fight, use = draft.state, task.use
    own = [*_areas_of(task)] if fight.grid else []
    if (area := next(filter(_is_shaped, own), None)) is None:
        return use
    first = fight.combatants.get(next(iter(use.targets), ""))
    aim, who = use.aim or (first.place if first else None), fight.combatants[use.owner]
    if not (fight.grid and isinstance(aim, tuple) and (body := body_of(who))):
        return use
    has_sides = any(one.beyond_ft for one in own)
    site = _Site(fight, fight.grid, task, who, body, aim, area, has_sides)
    layout, question = site.after(layout_in(use.values) if task.answer else USUAL, task.answer)
    while question and not is_asked(who):
        layout, question = site.after(layout, _by_default(question[1][0]))
    use = replace(use, values=with_layout(use.values, layout))
    if question is None:
        return use
    text, replies = question
    ask(draft, who.id, f"{use.name}: {text}", replies, replace(task, use=use), rule=use.rule)
    return None


def _is_shaped(area: Area) -> bool:
    return bool(area.bends or area.shortens or area.ring_ft or area.count > 1)


def _areas_of(task: Using) -> Iterator[Area]:
    """Its own, and those in its steps, but for steps that belong to another choice."""

    def is_chosen(step: Step) -> bool:
        return not step.if_ or step.if_.chose.casefold() in ("", task.use.values.get("choice"))

    return parts((task.definition.area, *filter(is_chosen, task.steps)), Area)


def _by_default(reply: Reply) -> Answered:
    places = (one.default for one in reply.fields if isinstance(one, offers.PlaceField))
    return Answered(reply.key, place=next(places, None))


class _Site(Struct, frozen=True):
    """An area that is being laid out, from the square at which it was aimed."""

    fight: AnyFight
    grid: Grid
    task: Using
    who: AnyCombatant
    body: Body
    aim: Square
    area: Area
    has_sides: bool

    def after(self, layout: Layout, answer: Answered | None) -> tuple[Layout, Question | None]:
        """What an answer makes of it, and the next question."""
        match answer:
            case None if self.area.count > 1:
                return self._next_part(Layout(((0, 0),)))
            case None:
                return layout, self._form()
            case Answered(reply="part", place=tuple(square)):
                if why := self._why_no_part(layout, square):
                    raise Refusal("illegal", why)
                return self._next_part(self._with(layout, square))
            case Answered(reply="corner", place=tuple(square)):
                return self._with_corner(layout, square)
            case Answered(reply="ring", number=feet):
                return self._finished(self._ring(feet))
            case Answered(reply="usual side"):
                return layout, None
            case Answered(reply="other side"):
                return replace(layout, side=-layout.side), None
        return self._finished(layout)

    def _with(self, layout: Layout, square: Square) -> Layout:
        offset = square[0] - self.aim[0], square[1] - self.aim[1]
        return Layout((*(layout.offsets or ((0, 0),)), offset))

    def _why_too_far(self, square: Square) -> str | None:
        """By the map as its user knows it, or a refusal would tell of a wall under fog."""
        definition, fight = self.task.definition, self.fight
        known = replace(fight, board=chart_of(fight, self.who, self.grid))
        if aiming.is_in_range(known, self.who, definition, square, definition.range_ft):
            return None
        return f"That is out of range, {definition.range_ft} ft, or behind a wall."

    def _form(self) -> Question:
        replies = [Reply("done", "Straight across")]
        if self.area.bends or self.area.shortens:
            replies.append(self._corner("Draw it from there", self.aim))
        if widest := self.area.ring_ft:
            width = offers.NumberField("number", "Feet across", widest, _SMALLEST_RING_FT, widest)
            replies.append(Reply("ring", "A ring round there", (width,), weight=0))
        return "how does it lie, where you aimed it?", replies

    def _corner(self, label: str, last: Square) -> Reply:
        return Reply("corner", label, (offers.PlaceField("place", "To", last),), weight=0)

    def _left_ft(self, layout: Layout) -> int:
        stretches = pairwise(Body(*point) for point in layout.points(self.aim))
        return self.area.size_ft - SQUARE_FT - sum(gap_ft(*ends) for ends in stretches)

    def _with_corner(self, layout: Layout, square: Square) -> tuple[Layout, Question | None]:
        if square == (layout.points(self.aim) or [self.aim])[-1]:
            return self._finished(layout)
        longer = self._with(layout, square)
        if (left := self._left_ft(longer)) < 0:
            raise Refusal("illegal", f"It can go only {self._left_ft(layout)} ft further.")
        if why := self._why_too_far(square):
            raise Refusal("illegal", why)
        if left < SQUARE_FT or not self.area.bends:
            return self._finished(longer)
        replies = Reply("done", "It ends there"), self._corner("Go on", square)
        return longer, (f"it has reached {square[0]}, {square[1]}, with {left} ft left.", replies)

    def _ring(self, feet: int) -> Layout:
        """An even side has its spare square to the right, or below."""
        low, high = -((feet // SQUARE_FT - 1) // 2), feet // SQUARE_FT // 2
        return Layout(((low, low), (high, low), (high, high), (low, high), (low, low)))

    def _finished(self, layout: Layout) -> tuple[Layout, Question | None]:
        if not self.has_sides:
            return layout, None
        corners, usual, other = layout.points(self.aim), "Away from you", "Towards you"
        if corners:
            layout = replace(layout, side=-layouts.side_of(corners, self.body.square) or 1)
        if corners and corners[0] == corners[-1]:
            is_clockwise = sum(x * y2 - x2 * y for (x, y), (x2, y2) in pairwise(corners)) > 0
            is_inward = is_clockwise == (layout.side == 1)
            usual, other = ("Inside", "Outside") if is_inward else ("Outside", "Inside")
        replies = Reply("usual side", usual), Reply("other side", other, weight=0)
        return layout, ("which side does it reach out on?", replies)

    def _why_no_part(self, layout: Layout, square: Square) -> str | None:
        most = self.area.apart_ft

        def is_near(other: Square) -> bool:
            """Cubes that meet only at a corner are not joined."""
            across, down = (abs(a - b) * SQUARE_FT for a, b in zip(square, other, strict=True))
            only_touch = self.area.shape == "cube" and across == down == self.area.size_ft
            return most is None or (max(across, down) <= most and not only_touch)

        if not any(map(is_near, layout.points(self.aim))):
            return f"It must be beside one that you have placed, within {most} ft of its middle."
        return self._why_too_far(square)

    def _next_part(self, layout: Layout) -> tuple[Layout, Question | None]:
        if (placed := len(layout.offsets)) >= self.area.count:
            return layout, None
        area, best = self.area, self._best_part(layout)
        how = area.size_ft, None, area.width_ft, area.spreads, area.through_walls
        shown = offers.Area("cube" if area.shape == "cube" else "burst", *how)
        field = offers.PlaceField("place", "Square", best or layout.points(self.aim)[-1], shown)
        more = Reply("part", "Place another", (field,), weight=1 if best else 0)
        done = Reply("done", "That is all", weight=0 if best else 1)
        text = f"you have placed {placed} of up to {area.count}."
        return layout, (text, (more, done) if best else (done, more))

    def _best_part(self, layout: Layout) -> Square | None:
        """On or towards a known foe whom it has yet to catch, where it catches no friend."""
        fight, who, area = self.fight, self.who, self.area
        chart, last = chart_of(fight, who, self.grid), layout.points(self.aim)[-1]
        covered = areas.squares_of(chart, area, self.body, self.aim, layout)
        foes = (one for one in fight.standing() if one.side != who.side and space.locates(who, one))
        for foe in sorted(foes, key=lambda one: space.gap_ft(replace(who, place=last), one)):
            if not isinstance(foe.place, tuple) or areas.touches(foe, covered):
                continue
            way = [*layouts.way(last, foe.place)]
            square = next((at for at in reversed(way) if not self._why_no_part(layout, at)), None)
            if square and square not in layout.points(self.aim):
                more = areas.squares_of(chart, area, self.body, square)
                if not any(areas.touches(friend, more) for friend in fight.standing(who.side)):
                    return square
        return None
