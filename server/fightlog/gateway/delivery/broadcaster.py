"""What each audience of an encounter has been shown, and the frames that keep it current."""

from collections.abc import Sequence

from msgspec.json import encode

from fightlog.core.chain import digest
from fightlog.core.history import History
from fightlog.core.patches import diff
from fightlog.core.processor import ruleset_bugs_refused
from fightlog.core.snapshot import Snapshot
from fightlog.gateway.delivery.patches import Press, Update
from fightlog.gateway.delivery.priority import RightOfWay
from fightlog.gateway.delivery.subscribers import Audience
from fightlog.gateway.sockets.connection import Wire
from fightlog.scene.lines.build import PreparedLine, latest_lines, lines_for, story
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog.scene.views.cache import Gallery
from fightlog.scene.views.tiles import under_later_fog
from fightlog.scene.views.view import ViewBuilder
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.frames import Cursor, Patch, Recalled
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.views import View

MOST_MISSED = 256
"""A client that is more commits behind than this gets a snapshot."""
MOST_MISSED_BYTES = 1024 * 1024

_SERVED_FIRST = {"gm": 0, "player": 1, "spectator": 2}


Updates = Sequence[tuple[Audience, Update]]


class Stage:
    def __init__(
        self, encounter: str, ruleset: AnyRuleset, history: History[AnyFight], way: RightOfWay
    ) -> None:
        self._encounter = encounter
        self._ruleset = ruleset
        self._history = history
        self._way = way
        self._audiences: dict[Actor, Audience] = {}
        self._gallery = Gallery(ruleset)
        self._unwatched = self._viewer(GM)
        self._is_past = False

    def show_as_past(self) -> None:
        """For a delayed copy, whose head is a moment that the GM has left behind."""
        self._is_past = True

    @property
    def is_watched(self) -> bool:
        return bool(self._audiences)

    def view_for(self, actor: Actor) -> View:
        if audience := self._audiences.get(actor):
            return audience.view
        with ruleset_bugs_refused():
            viewer = self._unwatched if actor == GM else self._viewer(actor)
            return self._present(viewer, self._history.head)

    def holds(self, cursor: Cursor) -> bool:
        return (
            cursor.encounter == self._encounter
            and 1 <= cursor.seq <= self._history.head.seq
            and cursor.hash == digest(*self._history.commits(cursor.seq, cursor.seq))
        )

    def welcome(self, actor: Actor, cursor: Cursor | None) -> tuple[Audience, bytes]:
        """A newcomer's audience and first frame, which hold until the next commit."""
        with ruleset_bugs_refused():
            audience = self._audiences.get(actor) or self._gather(actor)
            if cursor and self._can_resume(actor, cursor):
                return audience, self._missed(audience, cursor.seq)
            return audience, audience.snapshot

    def seat(self, wire: Wire, audience: Audience, frame: bytes) -> None:
        if not wire.is_open:
            return
        if (actor := audience.viewer.actor) not in self._audiences:
            seated = [*self._audiences.items(), (actor, audience)]
            self._audiences = dict(sorted(seated, key=lambda one: _SERVED_FIRST[one[0].role]))
        audience.add(wire)
        wire.post(frame)

    def dismiss(self, wire: Wire, actor: Actor) -> Cursor | None:
        """Returns how far it has been told."""
        if (audience := self._audiences.get(actor)) is None or wire not in audience.wires:
            return None
        if len(audience.wires) == 1:
            del self._audiences[actor]
        return audience.remove(wire)

    def clear(self, why: Refusal) -> None:
        for audience in self._audiences.values():
            for wire in audience.wires:
                wire.turn_away(why)
        self._audiences.clear()

    def render(self, told: Sequence[PreparedLine], snapshot: Snapshot[AnyFight]) -> Updates:
        """Everything that could fail about showing a moment. This changes nothing."""
        with ruleset_bugs_refused():
            if GM not in self._audiences:
                # The GM must be able to come back to whatever is stored, if only to undo it.
                encode((self._unwatched.view(snapshot), lines_for(GM, told)))
            press = Press(self._cursor(snapshot))
            return [
                (
                    one,
                    press.update(
                        one.view, self._present(one.viewer, snapshot), lines_for(actor, told)
                    ),
                )
                for actor, one in self._audiences.copy().items()  # One may leave meanwhile.
            ]

    def publish(self, updates: Updates) -> None:
        for audience, update in updates:
            audience.show(update)

    def recall(self, request_id: str, actor: Actor, seq: int) -> bytes:
        with ruleset_bugs_refused():
            view = ViewBuilder(self._ruleset, actor).past_view(self._history.at(seq))
            view = under_later_fog(view, self._history.head.state)
            lines = latest_lines(self._ruleset, self._history, actor, seq)
            return encode(Recalled(request_id, view, lines))

    def _viewer(self, actor: Actor) -> ViewBuilder:
        return ViewBuilder(self._ruleset, actor, self._gallery)

    def _gather(self, actor: Actor) -> Audience:
        head, viewer = self._history.head, self._viewer(actor)
        lines = latest_lines(self._ruleset, self._history, actor, head.seq)
        return Audience(viewer, self._cursor(head), self._present(viewer, head), lines, self._way)

    def _can_resume(self, actor: Actor, cursor: Cursor) -> bool:
        if cursor.seq < self._history.head.seq - MOST_MISSED or not self.holds(cursor):
            return False
        missed = self._history.commits(cursor.seq + 1, self._history.head.seq)
        if sum(map(len, missed)) > MOST_MISSED_BYTES:
            return False
        # Before Begin, what a spectator holds depends on whether they were watching with a delay.
        return actor.role != "spectator" or self._history.at(cursor.seq).state.phase != "preparing"

    def _missed(self, audience: Audience, since: int) -> bytes:
        head, actor = self._history.head, audience.viewer.actor
        if since == head.seq:
            return encode(Patch(since, self._cursor(head), (), ()))
        held = self._present(ViewBuilder(self._ruleset, actor), self._history.at(since))
        operations = diff(held, audience.view)
        lines = tuple(story(self._ruleset, self._history, actor, since + 1, head.seq))
        return encode(Patch(since, self._cursor(head), operations, lines))

    def _present(self, viewer: ViewBuilder, snapshot: Snapshot[AnyFight]) -> View:
        return viewer.past_view(snapshot) if self._is_past else viewer.view(snapshot)

    def _cursor(self, snapshot: Snapshot[AnyFight]) -> Cursor:
        return Cursor(self._encounter, snapshot.seq, snapshot.hash)
