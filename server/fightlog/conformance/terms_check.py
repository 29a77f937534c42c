"""That whatever a fight tells can be explained afterwards, with no rule run again."""

from collections.abc import Container, Mapping

from fightlog.conformance.random_play import Move, require
from fightlog.conformance.shared_play import Commits, Watcher
from fightlog.history.why import rule_texts
from fightlog.scene.lines.build import describe_commit, lines_for
from fightlog.scene.lines.types import MENTION
from fightlog_schemas.base import GM
from fightlog_schemas.effects.events import Used
from fightlog_schemas.terms import Sides
from fightlog_schemas.views import Line

Thrown = tuple[str | None, Sides, int]
"""A roller, or None for a seat, with a die and its face."""


class NumbersExplainThemselves(Watcher):
    """Terms add up, name a rule that has a text and cite nothing later. Dice name their roller."""

    def at_the_start(self) -> None:
        self._thrown: set[Thrown] = set()
        self._users: dict[str, str] = {}

    def after(self, move: Move, commits: Commits) -> None:
        ruleset = self.rehearsal.ruleset
        for applied in commits:
            everyone = applied.snapshot.state.combatants
            for draw in applied.draws:
                roller = draw.roller if draw.roller in everyone else None
                self._thrown.add((roller, draw.sides, draw.face))
            events = (step.event for step in applied.steps)
            self._users |= {one.rule: one.combatant for one in events if isinstance(one, Used)}
            prepared = describe_commit(ruleset, applied)
            for text in (one.account.text for one in prepared):
                require(text.count(MENTION) % 2 == 0, f"A mention has been cut in {text!r}.")
            lines = lines_for(GM, prepared)
            rules = rule_texts(ruleset, GM, applied, lines)
            for line in lines:
                _check_line(line, rules, self._thrown, self._users)


def _check_line(
    line: Line, rules: Container[str], thrown: Container[Thrown], users: Mapping[str, str]
) -> None:
    """`users` has who last used each rule, as they may add a die to another's roll by it."""
    where = f"in “{line.text}” at {line.seq}"
    require(not line.rule or line.rule in rules, f"The rule {line.rule} has no text, {where}.")
    for one in line.sums:
        terms = one.total.terms
        adds_up = sum(term.value for term in terms) == one.total.value
        require(adds_up, f"The terms of {one.label} do not add up, {where}.")
        for term in terms:
            require(term.rule in rules, f"The term {term.label} names no known rule, {where}.")
            require((term.seq or 0) <= line.seq, f"The term {term.label} cites ahead, {where}.")
            adder = one.roller if term is terms[0] else users.get(term.rule, one.roller)
            were_theirs = all(
                any((who, die.sides, die.face) in thrown for who in (one.roller, adder))
                for die in term.dice
            )
            require(were_theirs, f"{one.label} has a die that its roller did not throw, {where}.")
