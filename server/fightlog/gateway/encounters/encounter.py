"""An encounter in play: from a command to the store, and from there to every socket."""

import secrets
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar, cast

from fightlog.core.history import History
from fightlog.core.log_commands import redo_target, step_to_undo
from fightlog.core.processor import CommandProcessor, Submission, ruleset_bugs_refused
from fightlog.core.snapshot import AppliedCommit, Snapshot
from fightlog.files.rulesets import of_log
from fightlog.gateway import clock
from fightlog.gateway.clock import now_s, stamp
from fightlog.gateway.context import ServerContext
from fightlog.gateway.delivery.broadcaster import Broadcaster, Updates, read_for_lines
from fightlog.gateway.encounters.checkpoint_codec import CheckpointCodec
from fightlog.gateway.encounters.checkpoints import CheckpointStore, checkpoint_keys
from fightlog.gateway.encounters.late_commands import missed_by, refuse_if_late
from fightlog.gateway.encounters.writer import StreamWriter, Write, command_key, follow
from fightlog.gateway.links import new_encounter_id
from fightlog.gateway.logs import failures_refused
from fightlog.gateway.sockets.connection import Connection
from fightlog.gateway.threads import WorkQueue
from fightlog.history import HistoryQueries
from fightlog.scene.decider import decider_for
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog.store import Entry, Head, Store
from fightlog_schemas.base import Actor
from fightlog_schemas.enquiries import Answer, Enquiry
from fightlog_schemas.frames import Cursor
from fightlog_schemas.log import Redo, Rewind, Undo
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Correct

T = TypeVar("T")

Applied = Sequence[AppliedCommit[AnyFight]]

SLICE_S = 0.002
"""How long an enquiry keeps the encounter's own commands waiting."""

TRANSIENT = ("stale", "unavailable", "unknown")
"""The refusals that say nothing against a timer's command, so that it is worth trying later."""


def encounter_stream(encounter: str) -> str:
    return f"encounter/{encounter}"


def secret_key(encounter: str) -> str:
    return f"secret/{encounter}"


async def erase(store: Store, encounter: str) -> None:
    stream = encounter_stream(encounter)
    await store.drop(stream)
    for key in (secret_key(encounter), *await store.kept(checkpoint_keys(stream))):
        await store.forget(key)


class Encounter:
    """With no `encounter` id, a new one. `listeners` get every commit once it has been shown."""

    def __init__(
        self,
        context: ServerContext,
        ruleset: AnyRuleset,
        history: History[AnyFight] | None = None,
        encounter: str | None = None,
        secret: bytes | None = None,
    ) -> None:
        self.id = encounter or new_encounter_id()
        self.ruleset = ruleset
        self.history = history = history or History(decider_for(ruleset))
        self.processor = CommandProcessor(
            history, secret or secrets.token_bytes(32), stamp, context.limits
        )
        self.writer = StreamWriter(context.store, encounter_stream(self.id))
        self.broadcaster = Broadcaster(self.id, ruleset, history, context.priority)
        self._queue = WorkQueue()
        codec = CheckpointCodec(context.host_key, ruleset, self.id)
        self._queries = HistoryQueries(ruleset, history)
        self.checkpoints = CheckpointStore(
            context, self.writer.stream, history, codec, self._queue, self._queries.drop_indexes
        )
        self.listeners: list[Callable[[Applied], None]] = [self.checkpoints.on_commits]
        self._is_secret_stored = secret is not None

    @classmethod
    async def load(cls, context: ServerContext, encounter: str) -> "Encounter":
        loaded = await cls.unfolded(context, encounter)
        await loaded.checkpoints.resume_from_last()
        await loaded.catch_up()
        return loaded

    @classmethod
    async def unfolded(cls, context: ServerContext, encounter: str) -> "Encounter":
        """A stored encounter, with none of its commits folded yet."""
        first = await context.store.read(encounter_stream(encounter), limit=1)
        if not first:
            raise Refusal("not_found", f"The store has lost the encounter {encounter}.")
        secret = await context.store.fetch(secret_key(encounter))
        return cls(context, of_log(context.rulesets, first[0]), None, encounter, secret)

    @property
    def head(self) -> Head:
        snapshot = self.history.head
        return Head(snapshot.seq, snapshot.hash)

    @property
    def whole_log(self) -> range:
        return range(1, self.head.seq + 1)

    async def compute(self, work: Callable[[], T], *reads: range) -> T:
        """The way to fold, decide or view anything here: one job at a time, off the event loop.

        `work` touches no socket. It may look at the head, and at the commits that it `reads`.
        """
        if not reads:
            return await self._queue.run(work)
        async with self.checkpoints.history_loaded(reads):
            return await self._queue.run(work)

    async def submit(self, submission: Submission) -> int:
        """Decide, store and show a command, or find its first answer. Returns its seq."""
        async with self.writer.writing(command_key(submission.by, submission.id)) as write:
            await self._let_other_nodes_write()
            while write.may_try():
                async with write.attempt(self.head):
                    return await self._commit(write, submission)
                await self.catch_up()
            return write.duplicate_seq

    async def submit_from_timer(self, choose: Callable[[], Awaitable[Submission | None]]) -> bool:
        """Submit what a timer chooses when its turn comes, and say whether it chose anything.

        It is not decided again if it loses a race with another node, but refused as `stale`.
        """
        with failures_refused(encounter=self.id):
            async with self.writer.writing() as write:
                await self._let_other_nodes_write()
                async with write.attempt(self.head):
                    with ruleset_bugs_refused():
                        submission = await choose()
                    return bool(submission and await self._commit(write, submission))
                await self.catch_up()
                raise Refusal("stale", "Another node wrote first.")

    async def _commit(self, write: Write, submission: Submission) -> int:
        write.require_open()
        reads = _read_by(submission, self.history.head)
        applied, updates = await self.compute(partial(self._decide, submission), *reads)
        await self.store_secret()
        await write.append([*map(_entry, applied)])
        async with self._queue.lock:  # No job may see the history change under it.
            for commit in applied:
                self.history.add(commit)
            self.broadcaster.publish(updates)
        self._notify(applied)
        return applied[0].commit.seq

    def _decide(self, submission: Submission) -> tuple[Applied, Updates]:
        refuse_if_late(self.history, submission, clock.now_ms())
        applied = list(self.processor.propose(submission))
        return applied, self.broadcaster.render(applied)

    async def store_secret(self) -> None:
        if not self._is_secret_stored:
            await self.writer.store.keep(secret_key(self.id), self.processor.secret)
            self._is_secret_stored = True

    def follow_store(self) -> None:
        """Show other nodes' commits as they come, until the writer is closed."""
        self.writer.start(follow(self.writer, lambda: self.head, self.catch_up))

    async def catch_up(self) -> None:
        """Under the writer's lock, unless nobody else has this encounter yet."""
        async for stored in self.writer.read_after(self.head):
            await self.apply_stored(stored)

    async def apply_stored(self, stored: list[bytes]) -> None:
        """Fold and show commits that are in the store already, or as many as can be folded."""
        applied: list[AppliedCommit[AnyFight]] = []
        # Read lazily, so only if some of the history is not in memory.
        rewinds = (range(to, to + 1) for to in self.history.rewind_targets(stored))
        try:
            async with self.checkpoints.history_loaded(rewinds):
                await self.compute(lambda: applied.extend(map(self.history.read, stored)))
        finally:
            if applied and self.broadcaster.subscribers:
                with suppress(Refusal), failures_refused(encounter=self.id):
                    await self._show_stored(applied)
            self._notify(applied)

    async def join(self, connection: Connection, actor: Actor, cursor: Cursor | None) -> None:
        """Joining takes its turn among the commands, so no commit is missed or sent twice."""
        async with self.writer.lock:
            known = self.broadcaster.subscribers.get(actor)
            reads = [] if known and known.story and not cursor else [read_for_lines(self.head.seq)]
            first_frame = partial(self.broadcaster.first_frame, actor, known, cursor)
            self.broadcaster.subscribe(connection, *await self.compute(first_frame, *reads))

    async def enquire(self, enquiry: Enquiry, actor: Actor, title: str | None = None) -> Answer:
        """A long one is worked in slices, between which play goes on."""
        async with self.checkpoints.history_loaded([self.whole_log]):
            work = self._queries.answer(enquiry, actor, title=title)
            while (answer := await self.compute(partial(_after_a_slice, work))) is None:
                pass
        return answer

    async def _let_other_nodes_write(self) -> None:
        if self.writer.fairness.is_owed:
            await self.writer.fairness.give_way(lambda: self.head.seq)
            await self.catch_up()

    async def _show_stored(self, applied: Applied) -> None:
        """It is too late to refuse these, so those who cannot be shown them must join afresh."""
        try:
            self.broadcaster.publish(await self.compute(partial(self.broadcaster.render, applied)))
        except Refusal as refusal:
            self.broadcaster.reject_all(refusal)
            raise

    def _notify(self, applied: Applied) -> None:
        for listener in self.listeners:
            listener(applied)


def _read_by(submission: Submission, head: Snapshot[AnyFight]) -> list[range]:
    """The earlier commits that deciding a command looks at: where it goes back to, and the next."""
    seq: int | None = None
    match submission.command:
        case Undo() if step := step_to_undo(head, submission.by):
            seq = step - 1
        case Redo():
            seq = redo_target(head, submission.by)
        case Rewind(to=earlier) | Correct(cites=earlier):
            seq = earlier
    reads = range(seq, seq + 2) if seq else None, missed_by(submission, head.seq)
    return [read for read in reads if read]


def _after_a_slice(work: Iterator[object]) -> Answer | None:
    until_s = now_s() + SLICE_S
    with ruleset_bugs_refused():
        try:
            while now_s() < until_s:
                next(work)
        except StopIteration as finished:
            return cast(Answer, finished.value)
    return None


def _entry(applied: AppliedCommit[AnyFight]) -> Entry:
    commit, key = applied.commit, command_key(applied.commit.by, applied.commit.id)
    return Entry(commit.seq, applied.snapshot.hash, applied.stored, key)
