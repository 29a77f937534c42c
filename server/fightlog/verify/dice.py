"""Holding every die in a log to its key, or to the person who entered it. No rule is run."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from hashlib import sha256
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from fightlog.core.chain import BrokenLog
from fightlog.core.epochs import keyed_face, salted_key
from fightlog.core.log_state import LogState, evolve_log_state
from fightlog.core.snapshot import AppliedCommit, Snapshot
from fightlog_schemas.log import DiceDrawn, Draw, KeyPledged, KeyRevealed, LogEvent
from fightlog_schemas.terms import Die, Sides, Source

Face = tuple[Sides, int, Source]
_PLAIN = frozenset({str, int, bool, type(None)})


class _Roll(Struct, frozen=True):
    seq: int
    draw: Draw
    count: int


class DiceAudit:
    """A roll waits until its epoch's key is revealed. A forged one raises `BrokenLog`."""

    def __init__(self) -> None:
        self.rolled = 0
        self.checked = 0
        self.first_unchecked: int | None = None
        self._waiting: list[_Roll] = []
        self._revealed = False
        self._entered: deque[tuple[int, str]] = deque()

    def read(self, last: Snapshot[Any], applied: AppliedCommit[Any]) -> None:
        commit, log_state = applied.commit, last.log_state
        if commit.by:
            source = "overridden" if commit.by.role == "gm" else "entered"
            self._entered = deque((face, source) for face in commit.faces)
        thrown: Counter[tuple[str, str]] = Counter()
        for event in commit.events:
            match event:
                case DiceDrawn(draws):
                    for draw in draws:
                        self._take(commit.seq, draw, last, thrown)
                case KeyRevealed():
                    self._reveal(commit.seq, event, log_state)
                case KeyPledged():
                    self.close()
            if isinstance(event, LogEvent):
                log_state = evolve_log_state(log_state, event, commit)
        _require_drawn(last, applied)

    def close(self) -> None:
        """An epoch is over, or the log is: what has not been checked never will be."""
        if self._waiting and self.first_unchecked is None:
            self.first_unchecked = self._waiting[0].seq
        self._waiting, self._revealed = [], False

    def _take(
        self, seq: int, draw: Draw, last: Snapshot[Any], thrown: Counter[tuple[str, str]]
    ) -> None:
        if draw.source != "rolled":
            if not self._entered or self._entered.popleft() != (draw.face, draw.source):
                raise BrokenLog(seq, f"a d{draw.sides} shows {draw.face}, which nobody entered.")
            return
        if self._revealed:
            raise BrokenLog(seq, "a die is rolled with a key that has been revealed.")
        pair = draw.roller, draw.purpose
        self._waiting.append(_Roll(seq, draw, last.undoable.counts.get(pair, 0) + thrown[pair]))
        thrown[pair] += 1
        self.rolled += 1

    def _reveal(self, seq: int, event: KeyRevealed, log_state: LogState) -> None:
        epoch = log_state.epoch
        key = bytes.fromhex(event.key.zfill(64))
        if event.epoch != epoch.number or sha256(key).hexdigest() != epoch.pledge:
            raise BrokenLog(seq, "the key that it reveals is not the one that was pledged.")
        salted = salted_key(key, epoch.salts)
        for roll in self._waiting:
            draw = roll.draw
            true = draw.sides and keyed_face(
                salted, draw.roller, draw.purpose, roll.count, draw.sides
            )
            if draw.face != true:
                die = f"a d{draw.sides} for {draw.purpose}"
                raise BrokenLog(roll.seq, f"{die} shows {draw.face}, but its key gives {true}.")
        self.checked += len(self._waiting)
        self._waiting, self._revealed = [], True


def _require_drawn(last: Snapshot[Any], applied: AppliedCommit[Any]) -> None:
    """An event shows only dice that its commit drew, or that the fight was holding on to."""
    drawn: set[Face] = {(draw.sides, draw.face, draw.source) for draw in applied.draws}
    strays = set(faces_in(applied.commit.events)) - drawn
    for sides, face, _ in strays and strays.difference(faces_in(last.state)):
        raise BrokenLog(
            applied.commit.seq, f"it shows a {face} on a d{sides} that was never drawn."
        )


def faces_in(value: object) -> Iterator[Face]:
    """The dice inside an event or a state, whichever ruleset shaped it."""
    if isinstance(value, tuple | list):
        for item in value:
            if type(item) not in _PLAIN:
                yield from faces_in(item)
    elif isinstance(value, Die):
        yield value.sides, value.face, value.source
    elif isinstance(value, Struct):
        yield from faces_in(astuple(value))
    elif isinstance(value, Mapping):
        yield from faces_in(tuple(value.values()))
