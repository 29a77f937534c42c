"""One reading of a whole log, and all that it found."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from msgspec import Struct

from fightlog.core.chain import BrokenLog
from fightlog.core.history import History
from fightlog.core.snapshot import AppliedCommit
from fightlog.scene.decider import decider_for
from fightlog.scene.lines.build import describe_commit, lines_for
from fightlog.scene.ruleset import AnyRuleset
from fightlog.verify.dice import DiceAudit
from fightlog.verify.rerun import difference
from fightlog_schemas.base import GM
from fightlog_schemas.log import FORMAT, Forked, KeyPledged, Rewound
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import Ruled


class Note(Struct, frozen=True):
    seq: int
    text: str


class Report(Struct, kw_only=True):
    """`receipt_seq` is the latest commit that a receipt vouches for.

    The first `earlier_commits` were played under an earlier release, and are not decided again.
    """

    title: str = ""
    commits: int = 0
    earlier_commits: int = 0
    hash: str = ""
    receipt_seq: int | None = None
    rolls_checked: int = 0
    rolls_unchecked: int = 0
    first_unchecked_seq: int | None = None
    entered: list[Note] = []
    rulings: list[Note] = []
    rewinds: list[Note] = []
    fresh_dice: list[Note] = []
    warnings: list[Note] = []


def verify(ruleset: AnyRuleset, commits: Iterable[bytes], receipts: Collection[str] = ()) -> Report:
    """Raises `BrokenLog` at a bad commit, and a plain refusal for a receipt that fits none."""
    history, dice, report = History(decider_for(ruleset)), DiceAudit(), Report()
    unmet = set(receipts)
    entered_dice: tuple[int, ...] = ()
    for applied in history.read_log(commits):
        commit = applied.commit
        dice.read(history.head, applied)
        entered_dice = commit.faces if commit.by else entered_dice
        if commit.format < FORMAT:
            if commit.seq > report.earlier_commits + 1:
                raise BrokenLog(commit.seq, "it is in an older format than the commit before.")
            report.earlier_commits = commit.seq
        elif why := difference(history, applied, entered_dice):
            report.warnings.append(Note(commit.seq, why))
        entered_dice = entered_dice[sum(draw.source != "rolled" for draw in applied.draws) :]
        _list_what_people_did(report, ruleset, applied)
        if applied.snapshot.hash in unmet:
            unmet.remove(applied.snapshot.hash)
            report.receipt_seq = commit.seq
    if unmet:
        raise Refusal(
            "not_found",
            f"No commit has the receipt {min(unmet)}. This record was changed or cut short "
            "before that moment, or is of another fight.",
        )
    dice.close()
    head = history.head
    report.title, report.commits, report.hash = head.state.title, head.seq, head.hash
    report.rolls_checked, report.rolls_unchecked = dice.checked, dice.rolled - dice.checked
    report.first_unchecked_seq = dice.first_unchecked
    return report


def _list_what_people_did(report: Report, ruleset: AnyRuleset, applied: AppliedCommit[Any]) -> None:
    commit = applied.commit
    seq, who = commit.seq, commit.by.seat if commit.by else "The rules"
    if entered := ", ".join(_entered(applied)):
        report.entered.append(Note(seq, entered))
    for event in commit.events:
        match event:
            case Ruled():
                lines = lines_for(GM, describe_commit(ruleset, applied))
                text = " ".join(line.text for line in lines if "ruling" in line.marks)
                report.rulings.append(Note(seq, text or "A ruling."))
            case Rewound(to, how, reason=reason):
                asked = f", as {event.asked_by} asked" if event.asked_by else ""
                report.rewinds.append(Note(seq, f"{who}: {how} to #{to}{asked}. {reason}".strip()))
                if event.dice_changed:
                    report.fresh_dice.append(Note(seq, f"The rolls after #{to} will not repeat."))
            case Forked(encounter):
                report.rewinds.append(Note(seq, f"{who}: a fork of encounter {encounter}."))
            case KeyPledged(epoch) if epoch > 1 and applied.snapshot.state.phase != "ended":
                report.fresh_dice.append(Note(seq, f"Epoch {epoch} begins."))


def _entered(applied: AppliedCommit[Any]) -> Iterator[str]:
    combatants = applied.snapshot.state.combatants
    for draw in applied.draws:
        if draw.source != "rolled":
            roller = combatants[draw.roller].name if draw.roller in combatants else draw.roller
            yield f"{roller}'s {draw.purpose} d{draw.sides} {draw.source} as {draw.face}"
