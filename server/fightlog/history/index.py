"""All that one seat has seen, indexed as the log grows so that no commit is described twice."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct
from msgspec.json import Decoder, encode
from msgspec.structs import replace

from fightlog.core.snapshot import AppliedCommit
from fightlog.history.action_effects import Effect, effect_of
from fightlog.history.context import QueryContext
from fightlog.history.seen_lines import SeenLine, harm_in, kinds_of
from fightlog.history.slicing import Work
from fightlog.scene.lines.build import describe_commit
from fightlog.scene.state import AnyFight
from fightlog.scene.views.card_cache import CardCache, Roster, VisibleCombatants
from fightlog.scene.views.preparation import as_recalled
from fightlog.scene.views.visibility import knows_health, may_know, seen_in
from fightlog_schemas.base import Actor, Side
from fightlog_schemas.enquiries import LineKind
from fightlog_schemas.terms import Sides
from fightlog_schemas.views import Card, Line, Meter, Tag

_LINE = Decoder(Line)
Thrown = tuple[str, str, Sides]
"""A seat, a purpose and a kind of die."""


class IndexedLine(Struct, frozen=True, gc=False):
    """A line, kept encoded: as objects, a long log's sums would weigh on the garbage collector."""

    seq: int
    undoable: bool
    folded_text: str
    involved: tuple[str, ...]
    kinds: tuple[LineKind, ...]
    has_cue: bool
    encoded: bytes

    @property
    def line(self) -> Line:
        return _LINE.decode(self.encoded)


class CardSummary(Struct, frozen=True, gc=False):
    """The part of a card whose history is kept."""

    name: str
    side: Side
    meters: tuple[Meter, ...]
    tags: tuple[Tag, ...]


class CardSample(Struct, frozen=True, gc=False):
    """How a combatant looked from this commit on. One out of view has no summary."""

    seq: int
    time: int
    summary: CardSummary | None


class Throw(Struct, frozen=True, gc=False):
    seq: int
    thrown: Thrown
    face: int


class SeatIndex:
    """Every list is in order of `seq` and only grows. Undone commits stay, for readers to skip."""

    def __init__(self) -> None:
        self.lines: list[IndexedLine] = []
        self.stops: list[int] = []
        self.times: list[tuple[int, int]] = []
        self.samples: defaultdict[str, list[CardSample]] = defaultdict(list)
        self.effects: list[Effect] = []
        self.throws: list[Throw] = []
        self._cache = CardCache()
        self._visible = VisibleCombatants()
        self._fight: AnyFight | None = None
        self._seq = 0
        self._unread: Iterator[AppliedCommit[AnyFight]] = iter(())

    def catch_up(self, context: QueryContext) -> Work[None]:
        """Queries that run side by side share the reading, each taking the next commit."""
        while self._seq < context.head.seq:
            applied = next(self._unread, None)
            # A commit goes missing if a ruleset failed to describe it.
            if applied is None or applied.commit.seq != self._seq + 1:
                self._unread = context.history.replay(self._seq + 1, context.head.seq)
            else:
                self._add(context, applied)
                yield

    def _add(self, context: QueryContext, applied: AppliedCommit[AnyFight]) -> None:
        seq, fight, last = applied.commit.seq, applied.snapshot.state, self._fight
        seen = context.lines_of(applied)
        visible = self._visible
        if fight is not last:
            visible = self._cache.visible(Roster(as_recalled(fight, context.actor)), context.actor)

        self.lines += map(_indexed, seen)
        self.effects += _effects(context, applied, seen)
        self.throws += _throws_in(context.actor, applied, seen)
        if time_moved := last is None or fight.now != last.now:
            self.times.append((fight.now, seq))
        cards_changed = self._sample_cards(visible, seq, fight.now)
        if seen or time_moved or cards_changed:
            self.stops.append(seq)
        self._seq, self._fight, self._visible = seq, fight, visible

    def _sample_cards(self, visible: VisibleCombatants, seq: int, time: int) -> bool:
        """Note whose summary has changed, and say whether any card has at all."""
        last = self._visible.cards
        cards: dict[str, Card | None] = {key: None for key in last if key not in visible.cards}
        cards |= {key: card for key, card in visible.cards.items() if last.get(key) != card}
        for key, card in cards.items():
            summary = CardSummary(card.name, card.side, card.meters, card.tags) if card else None
            samples = self.samples[key]
            if not samples or samples[-1].summary != summary:
                samples.append(CardSample(seq, time, summary))
        return bool(cards)


def _indexed(seen: SeenLine) -> IndexedLine:
    line = seen.line
    text, kinds, has_cue = line.text.casefold(), tuple(kinds_of(seen)), line.cue is not None
    return IndexedLine(
        line.seq, line.undoable, text, (*seen.involved,), kinds, has_cue, encode(line)
    )


def _effects(
    context: QueryContext, applied: AppliedCommit[AnyFight], seen: list[SeenLine]
) -> list[Effect]:
    if correction := next((one.line for one in seen if one.prepared.corrects), None):
        return _corrections(context, applied, seen, correction)
    return _shown(seen)


def _shown(seen: list[SeenLine]) -> list[Effect]:
    # A ruleset may add a line of its own about a blow, which must still count once.
    effects: dict[int, Effect] = {}
    for one in seen:
        effect, key = effect_of(one.prepared), id(one.prepared.step)
        if effect is None or effect.is_condition or effect.combatant not in one.involved:
            continue
        if harm := harm_in(one):
            dealer = harm.source if harm.source in one.involved else None
            effects[key] = replace(effect, harm=harm.amount.value, dealer=dealer)
        else:
            effects.setdefault(key, effect)
    return list(effects.values())


def _corrections(
    context: QueryContext, applied: AppliedCommit[AnyFight], seen: list[SeenLine], line: Line
) -> list[Effect]:
    """Whoever may not see a foe's health rise still learns that a blow was taken back whole."""
    shown = _shown(seen)
    steps = {id(one.step): one for one in describe_commit(context.ruleset, applied)}
    gains = [
        effect
        for effect in map(effect_of, steps.values())
        if effect and not effect.is_condition and effect.change > 0 and effect not in shown
    ]
    cited = context.lines_of(context.commit_at(line.cites)) if line.cites else []
    actions = ((one.prepared.action, one) for one in cited if one.line.action == line.action)
    doer = next((ref.by for ref, one in actions if ref and ref.by in one.involved), None)
    everyone = applied.snapshot.state.combatants
    return [
        replace(
            effect,
            dealer=None if effect.combatant == doer else doer,
            is_secret=not knows_health(context.actor, everyone[effect.combatant]),
        )
        for effect in (*shown, *gains)
    ]


def _throws_in(
    actor: Actor, applied: AppliedCommit[AnyFight], seen: list[SeenLine]
) -> Iterator[Throw]:
    """The players' dice that the actor was shown, in a line that involves whoever threw them."""
    if not (draws := applied.draws):
        return
    shown = Counter(
        (who, die.sides, die.face)
        for one in seen
        for working in one.line.sums
        for die in working.total.dice
        for who in one.involved
    )
    for draw in draws:
        die = draw.roller, draw.sides, draw.face
        # A secret roll could show the same face as an open one, and so pass for it.
        if not shown[die] or draw.purpose == "secret" or draw.source == "overridden":
            continue
        shown[die] -= 1
        who = seen_in(actor, draw.roller, applied.snapshot.state, applied.steps[0].before)
        if who and who.player and may_know(actor, "side", who):
            yield Throw(applied.commit.seq, (who.player, draw.purpose, draw.sides), draw.face)
