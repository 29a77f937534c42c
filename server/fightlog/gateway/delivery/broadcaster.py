"""What each seat of an encounter has been shown, and the frames that keep it current."""

from collections.abc import Sequence

from msgspec.json import encode

from fightlog.core.chain import digest
from fightlog.core.history import History
from fightlog.core.patches import diff
from fightlog.core.processor import ruleset_bugs_refused
from fightlog.core.snapshot import AppliedCommit, Snapshot
from fightlog.gateway.delivery.patches import PatchEncoder, Update
from fightlog.gateway.delivery.subscribers import PlayerPriority, RecentStory, SeatSubscribers
from fightlog.gateway.sockets.connection import Connection
from fightlog.scene.lines.build import FURTHEST_BACK, latest_lines, lines_for, story
from fightlog.scene.lines.walks import latest_walks, telling_of, walks_for
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog.scene.views.tiles import under_later_fog
from fightlog.scene.views.view import Views
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.frames import Cursor, Patch, Recalled
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.views import View

MOST_MISSED = 256
"""A client that is more commits behind than this gets a snapshot."""
MOST_MISSED_BYTES = 1024 * 1024

_SERVED_FIRST = {"gm": 0, "player": 1, "spectator": 2}

Updates = Sequence[tuple[SeatSubscribers, Update]]


def read_for_lines(seq: int) -> range:
    """The commits that a first frame or a recall at this one may read."""
    return range(seq - max(FURTHEST_BACK, MOST_MISSED), seq + 1)


class Broadcaster:
    """What builds a view or a frame is a job for `Encounter.compute`. The rest touches sockets."""

    def __init__(
        self,
        encounter: str,
        ruleset: AnyRuleset,
        history: History[AnyFight],
        priority: PlayerPriority,
    ) -> None:
        self._encounter = encounter
        self._ruleset = ruleset
        self._history = history
        self._priority = priority
        self.subscribers: dict[Actor, SeatSubscribers] = {}
        self.is_past = False
        """For a delayed copy, whose head is a commit that the GM has left behind."""
        self._views = Views()

    def view_for(self, actor: Actor) -> View:
        if subscribers := self.subscribers.get(actor):
            return subscribers.view
        with ruleset_bugs_refused():
            return self._views.view(self._history.head, actor, self.is_past)

    def holds(self, cursor: Cursor) -> bool:
        return (
            cursor.encounter == self._encounter
            and 1 <= cursor.seq <= self._history.head.seq
            and cursor.hash == digest(*self._history.commits(cursor.seq, cursor.seq))
        )

    def first_frame(
        self, actor: Actor, known: SeatSubscribers | None, cursor: Cursor | None
    ) -> tuple[SeatSubscribers, bytes]:
        """What to `subscribe` a new socket with. It holds until the next commit."""
        with ruleset_bugs_refused():
            now = self._cursor(self._history.head)
            seat = known or SeatSubscribers(actor, now, self.view_for(actor), self._priority)
            if cursor and self._can_resume(actor, cursor):
                return seat, self._missed(seat, cursor.seq)
            recent = seat.story or RecentStory(
                latest_lines(self._ruleset, self._history, actor, now.seq)
            )
            seat.story = recent if known else None
            return seat, recent.snapshot(now, seat.view)

    def subscribe(self, connection: Connection, subscribers: SeatSubscribers, frame: bytes) -> None:
        if not connection.is_open:
            return
        if (actor := subscribers.actor) not in self.subscribers:
            seats = [*self.subscribers.items(), (actor, subscribers)]
            self.subscribers = dict(sorted(seats, key=lambda one: _SERVED_FIRST[one[0].role]))
        subscribers.add(connection)
        connection.send_frame(frame)

    def unsubscribe(self, connection: Connection, actor: Actor) -> Cursor | None:
        """Returns the cursor that it was last sent."""
        subscribers = self.subscribers.get(actor)
        if subscribers is None or connection not in subscribers.connections:
            return None
        if len(subscribers.connections) == 1:
            del self.subscribers[actor]
        return subscribers.remove(connection)

    def reject_all(self, why: Refusal) -> None:
        for subscribers in self.subscribers.values():
            for connection in subscribers.connections:
                connection.reject(why)
        self.subscribers.clear()

    def render(self, applied: Sequence[AppliedCommit[AnyFight]]) -> Updates:
        """Everything that could fail about showing these commits. This changes nothing."""
        snapshot, seats = applied[-1].snapshot, self.subscribers.copy()  # One may leave meanwhile.
        with ruleset_bugs_refused():
            tellings = [telling_of(self._ruleset, one) for one in applied]
            lines = [line for one in tellings for line in one.lines]
            if GM not in seats:
                # The GM must be able to come back to whatever is stored, if only to undo it.
                encode((self._views.view(snapshot, GM), lines_for(GM, lines)))
            encoder, updates = PatchEncoder(self._cursor(snapshot)), []
            for actor, seat in seats.items():
                view = self._views.view(snapshot, actor, self.is_past)
                told = lines_for(actor, lines), walks_for(actor, tellings)
                updates.append((seat, encoder.update(seat.view, view, *told)))
            return updates

    def publish(self, updates: Updates) -> None:
        for subscribers, update in updates:
            subscribers.show(update)

    def recall(self, request_id: str, actor: Actor, seq: int) -> bytes:
        with ruleset_bugs_refused():
            view = Views().view(self._history.at(seq), actor, is_past=True)
            view = under_later_fog(view, self._history.head.state)
            lines = latest_lines(self._ruleset, self._history, actor, seq)
            walks = latest_walks(self._ruleset, self._history, actor, seq)
            return encode(Recalled(request_id, view, lines, walks))

    def _can_resume(self, actor: Actor, cursor: Cursor) -> bool:
        if cursor.seq < self._history.head.seq - MOST_MISSED or not self.holds(cursor):
            return False
        missed = self._history.commits(cursor.seq + 1, self._history.head.seq)
        if sum(map(len, missed)) > MOST_MISSED_BYTES:
            return False
        # Before Begin, what a spectator holds depends on whether they were watching with a delay.
        return actor.role != "spectator" or self._history.at(cursor.seq).state.phase != "preparing"

    def _missed(self, seat: SeatSubscribers, since: int) -> bytes:
        actor, now = seat.actor, seat.cursor
        if since == now.seq:
            return encode(Patch(since, now, (), ()))
        held = Views().view(self._history.at(since), actor, self.is_past)
        lines = tuple(story(self._ruleset, self._history, actor, since + 1, now.seq))
        return encode(Patch(since, now, diff(held, seat.view), lines))

    def _cursor(self, snapshot: Snapshot[AnyFight]) -> Cursor:
        return Cursor(self._encounter, snapshot.seq, snapshot.hash)
