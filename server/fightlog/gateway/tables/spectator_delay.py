"""Where delayed spectators sit: the table as it was a while ago."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.json import Decoder

from fightlog.gateway.context import House
from fightlog.gateway.encounters.encounter import Encounter, encounter_stream
from fightlog.gateway.encounters.writer import READ_COMMITS
from fightlog.gateway.tables.state import Seating, Spell

MOST_SIGNALS = 10_000


class _Dated(Struct):
    at_ms: int


_DATED = Decoder(_Dated)


class Balcony:
    """Its `encounter` is a copy, folded from the store only as far as `reached_ms`.

    So whatever is asked of it cannot tell of anything later, and a restart loses nothing.
    """

    def __init__(self, house: House, seating: Seating, until_ms: int) -> None:
        self.encounter: Encounter | None = None
        self.reached_ms = until_ms
        self._house = house
        self._next_spell = max(0, bisect_right(seating.spells, until_ms, key=_began_ms) - 1)
        self._next_commit_ms: int | None = None
        self._signals: deque[tuple[int, bytes]] = deque(maxlen=MOST_SIGNALS)

    def hold(self, signal: bytes, at_ms: int) -> None:
        self._signals.append((at_ms, signal))

    def release(self) -> Iterator[bytes]:
        while self._signals and self._signals[0][0] <= self.reached_ms:
            yield self._signals.popleft()[1]

    async def advance(self, seating: Seating, until_ms: int) -> bool:
        """Show what is old enough. True means a switch: seat everyone anew, and call again."""
        self.reached_ms = until_ms
        if self.encounter:
            await self._read(self.encounter)
        while (spell := self._upcoming(seating)) and spell.began_ms <= until_ms:
            if self.encounter and self.encounter.id == spell.encounter:
                self._next_spell += 1
                continue
            following = await Encounter.unread(self._house, spell.encounter)
            following.stage.show_as_past()
            await self._read(following)
            self.encounter = following
            self._next_spell += 1
            return True
        return False

    def next_news_ms(self, seating: Seating, now_ms: int) -> int:
        """When the first thing that is yet to be shown happened, or at the earliest will."""
        spell = self._upcoming(seating)
        signal_ms = self._signals[0][0] if self._signals else None
        switch_ms = spell.began_ms if spell else None
        shows_ms = (at_ms for at_ms, _ in seating.showings if at_ms > self.reached_ms)
        return min(filter(None, (now_ms, self._next_commit_ms, signal_ms, switch_ms, *shows_ms)))

    def _upcoming(self, seating: Seating) -> Spell | None:
        return seating.spells[self._next_spell] if self._next_spell < len(seating.spells) else None

    async def _read(self, copy: Encounter) -> None:
        stream = encounter_stream(copy.id)
        while True:
            seq = copy.history.head.seq
            stored = await self._house.store.read(stream, seq, READ_COMMITS)
            # The opening is as old as the switch to it, whatever another server's clock said.
            aged = stored[: int(seq == 0)]
            aged += takewhile(self._is_aged, stored[len(aged) :])
            if aged:
                async with copy.journal.lock:
                    await copy.absorb(aged)
            if len(aged) < READ_COMMITS:
                rest = stored[len(aged) :]
                self._next_commit_ms = _DATED.decode(rest[0]).at_ms if rest else None
                return

    def _is_aged(self, stored: bytes) -> bool:
        return _DATED.decode(stored).at_ms <= self.reached_ms


def _began_ms(spell: Spell) -> int:
    return spell.began_ms
