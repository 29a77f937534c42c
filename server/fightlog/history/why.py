"""What lies behind a line: its rules, its causes, whose command it was, and any correction."""

from collections.abc import Iterable

from fightlog.core.snapshot import AppliedCommit
from fightlog.effects.display.citations import rule_cited
from fightlog.history.action_effects import is_corrected_by
from fightlog.history.common_rules import COMMON_RULES
from fightlog.history.context import QueryContext
from fightlog.history.corrections import effects_behind, remedies
from fightlog.history.seen_lines import SeenLine
from fightlog.history.slicing import Work
from fightlog.scene.ruleset import AnyRuleset, Rule
from fightlog.scene.state import AnyFight
from fightlog.scene.views.visibility import controls, may_know
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.enquiries import Explanation, Grounds, Impetus, RuleText
from fightlog_schemas.log import LogEvent
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import Corrected
from fightlog_schemas.views import Line

MOST_LINES_OF_A_CAUSE = 12


def explain(context: QueryContext, seq: int) -> Work[Explanation]:
    applied = context.commit_at(context.require(seq))
    if not (seen := context.lines_of(applied)):
        raise Refusal("not_found", f"#{seq} has no line for {context.actor.seat} to ask about.")

    causes: dict[int, list[SeenLine]] = {}
    for cited in sorted({cited for one in seen for cited in _cited_by(one.line)}):
        yield
        causes[cited] = context.lines_of(context.commit_at(cited))
    corrections = yield from _corrections(context)
    effects = []
    if context.actor.role == "gm" and context.stands(seq):
        effects = yield from effects_behind(context, seen, corrections)
    grounds = []
    for one in seen:
        yield
        line = one.line
        grounds.append(
            Grounds(
                line=line,
                rules=_rules_in(line),
                causes=_causes_of(one, causes),
                remedies=(*remedies(line.action, effects, context.head.state),)
                if line.action
                else (),
                corrections=tuple(later.line for later in corrections if _corrects(later, one)),
            )
        )

    start = seq
    while context.history.cause_of(start) == "rules":
        yield
        start -= 1
    command = applied if start == seq else context.commit_at(start)

    return Explanation(
        seq=seq,
        unit=context.unit,
        undone=context.is_undone(seq) and any(one.line.undoable for one in seen),
        grounds=tuple(grounds),
        rules=rule_texts(context.ruleset, context.actor, applied, (one.line for one in seen)),
        impetus=origin_of(context, command, context.lines_of(command)),
        corrections=tuple(
            later.line for later in corrections if any(_corrects(later, one) for one in seen)
        ),
    )


def rule_texts(
    ruleset: AnyRuleset, actor: Actor, applied: AppliedCommit[AnyFight], lines: Iterable[Line]
) -> dict[str, RuleText]:
    """An old log may cite a rule that has since been retired, and so has no text."""
    return {
        key: RuleText(rule.title, rule.text, rule.origins)
        for key in dict.fromkeys(key for line in lines for key in _rules_in(line))
        if (
            rule := ruleset.rules.get(key) or COMMON_RULES.get(key) or _defined(actor, applied, key)
        )
    }


def _defined(actor: Actor, applied: AppliedCommit[AnyFight], key: str) -> Rule | None:
    """Whoever had a definition may have left the fight, or changed shape, within the commit."""
    states = applied.snapshot.state, *(step.before for step in applied.steps)
    found = (rule_cited(one, actor, key) for one in states if one.effects is not None)
    return next(filter(None, found), None)


def _rules_in(line: Line) -> tuple[str, ...]:
    rules = line.rule, *(term.rule for one in line.sums for term in one.total.terms)
    return tuple(dict.fromkeys(filter(None, rules)))


def _cited_by(line: Line) -> list[int]:
    seqs = {line.cites, *(term.seq for one in line.sums for term in one.total.terms)}
    return sorted(seq for seq in seqs if seq and seq < line.seq)


def _causes_of(seen: SeenLine, causes: dict[int, list[SeenLine]]) -> tuple[Line, ...]:
    lines = []
    for cited in _cited_by(seen.line):
        # One tick of a battle tells of a hundred others, who have nothing to do with this line.
        related = [one for one in causes[cited] if one.involved & seen.involved]
        if seen.prepared.corrects and seen.prepared.corrects.action:
            related = [one for one in causes[cited] if one.line.action == seen.line.action]
        lines += [one.line for one in related or causes[cited]][:MOST_LINES_OF_A_CAUSE]
    return tuple(lines)


def _corrections(context: QueryContext) -> Work[list[SeenLine]]:
    """The lines of each correction that stands."""
    seen: list[SeenLine] = []
    for seq in (yield from context.commits_with(Corrected)):
        yield
        seen += context.lines_of(context.commit_at(seq)) if context.stands(seq) else ()
    return seen


def _corrects(later: SeenLine, seen: SeenLine) -> bool:
    correction, line = later.prepared.corrects, seen.line
    if correction is None or later.line.seq <= line.seq:
        return False
    return is_corrected_by(correction, line.seq, line.action)


def origin_of(
    context: QueryContext, applied: AppliedCommit[AnyFight], seen: list[SeenLine]
) -> Impetus:
    """For a commit that the rules did not make by themselves."""
    commit = applied.commit
    by = _sender_as_known(context.actor, applied, seen)
    # Only a line's marks tell a player that a bot or a time-out moved.
    is_shown = seen or context.actor.role == "gm" or commit.cause == "pace"
    cause = commit.cause if is_shown else "person"
    who = "the GM" if by == GM else by.seat
    match cause:
        case "pace":
            return Impetus(commit.seq, cause, None, "The running clock moved on.")
        case "timeout":
            text = f"Time ran out for {who}, so the default was taken."
        case "bot":
            text = f"A bot gave the command for {who}."
        case _:
            text = f"The command came from {who}."
    return Impetus(commit.seq, cause, by.seat, text)


def _sender_as_known(actor: Actor, applied: AppliedCommit[AnyFight], seen: list[SeenLine]) -> Actor:
    """A foe's card says that it is the GM's, even when a player runs it. So does this."""
    by = applied.commit.by or GM
    if by.role != "player" or by == actor:
        return by
    theirs = [who for who in applied.snapshot.state.combatants.values() if controls(by, who)]
    in_the_open = {who.id for who in theirs if may_know(actor, "side", who)}
    acts_openly = len(in_the_open) == len(theirs) or any(
        one.prepared.account.about in in_the_open
        or one.prepared.step.event.is_talk
        or isinstance(one.prepared.step.event, LogEvent)
        for one in seen
    )
    return by if acts_openly else GM
