"""What lies behind a line: its rules, its causes, whose command it was, and any correction."""

from collections.abc import Iterable

from fightlog.history.action_effects import is_corrected_by
from fightlog.history.common_rules import COMMON_RULES
from fightlog.history.context import Case
from fightlog.history.corrections import entries_behind, remedies
from fightlog.history.indexed_lines import Heard
from fightlog.history.origins import impetus_of
from fightlog.history.slicing import Work
from fightlog.scene.ruleset import AnyRuleset
from fightlog_schemas.enquiries import Explanation, Grounds, RuleText
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import Corrected
from fightlog_schemas.views import Line

MOST_LINES_OF_A_CAUSE = 12


def explain(case: Case, seq: int) -> Work[Explanation]:
    page = case.page(case.require(seq))
    if not (heard := case.hear(page)):
        raise Refusal("not_found", f"#{seq} has no line for {case.actor.seat} to ask about.")

    causes: dict[int, list[Heard]] = {}
    for cited in sorted({cited for one in heard for cited in _cited_by(one.line)}):
        yield
        causes[cited] = case.hear(case.page(cited))
    corrections = yield from _corrections(case)
    entries = []
    if case.actor.role == "gm" and case.stands(seq):
        entries = yield from entries_behind(case, heard, corrections)
    grounds = []
    for one in heard:
        yield
        line = one.line
        grounds.append(
            Grounds(
                line=line,
                rules=_rules_in(line),
                causes=_causes_of(one, causes),
                remedies=(*remedies(line.action, entries, case.head.state),) if line.action else (),
                corrections=tuple(later.line for later in corrections if _corrects(later, one)),
            )
        )

    start = seq
    while case.history.cause_of(start) == "rules":
        yield
        start -= 1
    command = page if start == seq else case.page(start)

    return Explanation(
        seq=seq,
        unit=case.unit,
        undone=case.is_undone(seq) and any(one.line.undoable for one in heard),
        grounds=tuple(grounds),
        rules=rule_texts(case.ruleset, (one.line for one in heard)),
        impetus=impetus_of(case, command, case.hear(command)),
        corrections=tuple(
            later.line for later in corrections if any(_corrects(later, one) for one in heard)
        ),
    )


def rule_texts(ruleset: AnyRuleset, lines: Iterable[Line]) -> dict[str, RuleText]:
    """An old log may cite a rule that has since been retired, and so has no text."""
    return {
        key: RuleText(rule.title, rule.text, rule.origins)
        for line in lines
        for key in _rules_in(line)
        if (rule := ruleset.rules.get(key) or COMMON_RULES.get(key))
    }


def _rules_in(line: Line) -> tuple[str, ...]:
    rules = line.rule, *(term.rule for one in line.sums for term in one.total.terms)
    return tuple(dict.fromkeys(filter(None, rules)))


def _cited_by(line: Line) -> list[int]:
    seqs = {line.cites, *(term.seq for one in line.sums for term in one.total.terms)}
    return sorted(seq for seq in seqs if seq and seq < line.seq)


def _causes_of(heard: Heard, causes: dict[int, list[Heard]]) -> tuple[Line, ...]:
    lines = []
    for cited in _cited_by(heard.line):
        # One tick of a battle tells of a hundred others, who have nothing to do with this line.
        related = [one for one in causes[cited] if one.involved & heard.involved]
        if heard.told.corrects and heard.told.corrects.action:
            related = [one for one in causes[cited] if one.line.action == heard.line.action]
        lines += [one.line for one in related or causes[cited]][:MOST_LINES_OF_A_CAUSE]
    return tuple(lines)


def _corrections(case: Case) -> Work[list[Heard]]:
    """The lines of each correction that stands."""
    heard: list[Heard] = []
    for seq in (yield from case.commits_with(Corrected)):
        yield
        heard += case.hear(case.page(seq)) if case.stands(seq) else ()
    return heard


def _corrects(later: Heard, heard: Heard) -> bool:
    correction, line = later.told.corrects, heard.line
    if correction is None or later.line.seq <= line.seq:
        return False
    return is_corrected_by(correction, line.seq, line.action)
