"""An encounter in play: from a command to the store, and from there to every socket."""

import secrets
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

from msgspec.json import encode

from fightlog.core.history import History
from fightlog.core.processor import CommandProcessor, Submission, ruleset_bugs_refused
from fightlog.core.snapshot import AppliedCommit
from fightlog.files.rulesets import of_log
from fightlog.gateway.clock import now_s
from fightlog.gateway.context import House, stamp
from fightlog.gateway.delivery.broadcaster import Stage, Updates
from fightlog.gateway.encounters.checkpoint_codec import Seal
from fightlog.gateway.encounters.checkpoints import Chapters, checkpoint_keys
from fightlog.gateway.encounters.log_cache import LogCache
from fightlog.gateway.encounters.writer import Journal, Proposal, command_key
from fightlog.gateway.logs import failures_refused
from fightlog.gateway.sockets.connection import Wire
from fightlog.gateway.tables.links import new_encounter_id
from fightlog.history import HistoryQueries
from fightlog.scene.decider import decider_for
from fightlog.scene.lines.build import describe_commit
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog.store import Entry, Head, Store
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.enquiries import Answer, Enquiry
from fightlog_schemas.frames import Cursor
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Open

T = TypeVar("T")

Pages = Sequence[AppliedCommit[AnyFight]]

SLICE_S = 0.002
"""How long an enquiry keeps the encounter's own commands waiting."""

PASSING = ("stale", "unavailable", "unknown")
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
    """`listeners` hear of every commit once it has been shown."""

    def __init__(
        self,
        house: House,
        encounter: str,
        ruleset: AnyRuleset,
        secret: bytes | None = None,
        history: History[AnyFight] | None = None,
    ) -> None:
        self.id = encounter
        self.ruleset = ruleset
        self.history = history or History(decider_for(ruleset))
        self.stage = Stage(encounter, ruleset, self.history, house.right_of_way)
        stream, seal = encounter_stream(encounter), Seal(house.host_key, ruleset, encounter)
        self.journal = Journal(house.store, stream, self._head, self.absorb)
        self.chapters = Chapters(house.store, stream, self.history, seal)
        self._cache = LogCache(self.history, house.limits.cached_log_bytes, self.compute)
        self.listeners: list[Callable[[Pages], None]] = [self.chapters.hear, self._cache.trim_later]
        self._inquest = HistoryQueries(ruleset, self.history)
        self._store = house.store
        self.loop = CommandProcessor(
            self.history, secret or secrets.token_bytes(32), stamp, house.limits
        )
        self._secret_is_kept = secret is not None

    @classmethod
    async def load(cls, house: House, encounter: str) -> "Encounter":
        loaded = await cls.unread(house, encounter)
        await loaded.chapters.open_at_the_last()
        await loaded.journal.catch_up()
        return loaded

    @classmethod
    async def unread(cls, house: House, encounter: str) -> "Encounter":
        """A stored encounter, with none of its commits folded yet."""
        first = await house.store.read(encounter_stream(encounter), limit=1)
        if not first:
            raise Refusal("not_found", f"The store has lost the encounter {encounter}.")
        secret = await house.store.fetch(secret_key(encounter))
        return cls(house, encounter, of_log(house.rulesets, first[0]), secret)

    @classmethod
    async def open(cls, house: House, opening: Open[Any, Any]) -> "Encounter":
        """A new one, stored. Its table has yet to list it."""
        opened = cls(house, new_encounter_id(), house.rulesets[opening.ruleset])
        await opened.submit(Submission(GM, None, 0, await opened.compute(partial(encode, opening))))
        return opened

    async def compute(self, work: Callable[[], T]) -> T:
        """The way to fold, decide or view anything here: in its turn, and off the event loop.

        `work` touches no socket, and is done again after each chapter that it turns out to need.
        """
        return await self.chapters.compute(work)

    async def admit(self, wire: Wire, actor: Actor, cursor: Cursor | None) -> None:
        """Joining takes its turn among the commands, so no commit is missed or sent twice."""
        async with self.journal.lock:
            audience, frame = await self.compute(partial(self.stage.welcome, actor, cursor))
            self.stage.seat(wire, audience, frame)

    async def enquire(self, enquiry: Enquiry, actor: Actor, title: str | None = None) -> Answer:
        """A long one is worked in slices, between which play goes on."""
        with self._cache.whole():
            await self.chapters.read_all()
            work = self._inquest.answer(enquiry, actor, title=title)
            while (answer := await self.compute(partial(_after_a_slice, work))) is None:
                pass
        return answer

    async def submit(self, submission: Submission) -> int:
        key = command_key(submission.by, submission.id) if submission.id else None
        return await self.journal.write(key, partial(self._propose, submission))

    async def automate(self, choose: Callable[[], Awaitable[Submission | None]]) -> bool:
        """Submit what a timer chooses when its turn comes, and say whether it chose anything.

        It is not decided again if it loses a race with another node, but refused as `stale`.
        """
        tried = False

        async def propose() -> Proposal | None:
            nonlocal tried
            if tried:
                raise Refusal("stale", "Another node wrote first.")
            tried = True
            with ruleset_bugs_refused():
                submission = await choose()
            return await self._propose(submission) if submission else None

        with failures_refused(encounter=self.id):
            return bool(await self.journal.write(None, propose))

    async def _propose(self, submission: Submission) -> Proposal:
        pages, updates = await self.compute(partial(self._decide, submission))
        if not self._secret_is_kept:
            await self._store.keep(secret_key(self.id), self.loop.secret)
            self._secret_is_kept = True
        return Proposal([_entry(page) for page in pages], partial(self._show, pages, updates))

    def _decide(self, submission: Submission) -> tuple[Pages, Updates]:
        pages = list(self.loop.propose(submission))
        return pages, self._render(pages)

    async def _show(self, pages: Pages, updates: Updates) -> None:
        for page in pages:
            self.history.add(page)
        self.stage.publish(updates)
        self._announce(pages)

    async def absorb(self, stored: list[bytes]) -> None:
        """Fold and show commits that are in the store already, or as many as can be folded."""
        pages: list[AppliedCommit[AnyFight]] = []

        def fold() -> None:
            for commit in stored[len(pages) :]:
                pages.append(self.history.read(commit))

        try:
            await self.compute(fold)
        finally:
            if pages and self.stage.is_watched:
                with suppress(Refusal), failures_refused(encounter=self.id):
                    await self._show_stored(pages)
            self._announce(pages)

    async def _show_stored(self, pages: Pages) -> None:
        """It is too late to refuse these, so those who cannot be shown them must join afresh."""
        try:
            self.stage.publish(await self.compute(partial(self._render, pages)))
        except Refusal as refusal:
            self.stage.clear(refusal)
            raise

    def _render(self, pages: Pages) -> Updates:
        with ruleset_bugs_refused():
            told = [one for page in pages for one in describe_commit(self.ruleset, page)]
        return self.stage.render(told, pages[-1].snapshot)

    def _announce(self, pages: Pages) -> None:
        for listener in self.listeners:
            listener(pages)

    def _head(self) -> Head:
        return Head(self.history.head.seq, self.history.head.hash)


def _after_a_slice(work: Iterator[object]) -> Answer | None:
    until_s = now_s() + SLICE_S
    with ruleset_bugs_refused():
        try:
            while now_s() < until_s:
                next(work)
        except StopIteration as finished:
            return cast(Answer, finished.value)
    return None


def _entry(page: AppliedCommit[AnyFight]) -> Entry:
    commit = page.commit
    key = command_key(commit.by, commit.id) if commit.id else None
    return Entry(commit.seq, page.snapshot.hash, page.stored, key)
