"""`fightlog verify`."""

import re
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict

from fightlog.cli.options import AsJson
from fightlog.cli.printing import print_json, print_text
from fightlog.core.chain import BrokenLog
from fightlog.files.logs import open_log
from fightlog.files.rulesets import installed
from fightlog.verify import Report
from fightlog.verify import verify as verify_log
from fightlog_clients.formatting import terminal_safe
from fightlog_schemas.refusals import Refusal


def verify(
    log: Annotated[Path, typer.Argument(help="A full record, from export or the page.")],
    receipts: Annotated[
        list[str] | None,
        typer.Option("--receipt", metavar="HASH", help="A hash that a client saw. May repeat."),
    ] = None,
    strict: Annotated[
        bool,
        typer.Option(
            "--strict/--lenient",
            help="Fail on a result that the rules would not give, or only list each one.",
        ),
    ] = True,
    as_json: AsJson = False,
) -> None:
    """Check a log's hash chain, its dice and its results."""
    try:
        hashes = [_hash_in(typed) for typed in receipts or ()]
        report = verify_log(*open_log(log, installed()), hashes)
        if strict and report.warnings:
            raise BrokenLog(report.warnings[0].seq, report.warnings[0].text)
    except Refusal as refusal:
        if as_json:
            seq = refusal.seq if isinstance(refusal, BrokenLog) else None
            print_json({"ok": False, "seq": seq, "message": terminal_safe(refusal.message)})
        raise
    if as_json:
        print_json({"ok": True} | asdict(report))
    else:
        print_text(_report_text(report))


def _hash_in(typed: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", receipt := "".join(typed.lower().split())):
        raise Refusal("malformed", "A receipt is 64 letters and digits. Copy all of it.")
    return receipt


def _report_text(report: Report) -> str:
    rows = [
        report.title,
        f"Chain    Unbroken from #1 to #{report.commits}, whose hash is {report.hash}.",
        f"Receipt  {_receipt(report)}",
        f"Dice     {_dice(report)}",
        f"Rules    {_rules(report)}",
    ]
    lists = {
        "Warnings": report.warnings,
        "Entered dice": report.entered,
        "GM rulings": report.rulings,
        "Rewinds": report.rewinds,
        "Fresh dice": report.fresh_dice,
    }
    for heading, notes in lists.items():
        rows += ["", f"{heading} ({len(notes)})"] if notes else []
        rows += [f"{f'#{note.seq}':>8} {' '.join(note.text.split())}" for note in notes]
    if empty := [heading for heading, notes in lists.items() if not notes]:
        rows += ["", f"None of: {', '.join(empty)}."]
    return "\n".join(rows)


def _receipt(report: Report) -> str:
    if (seq := report.receipt_seq) is None:
        return "None given, so a log that was rebuilt whole or cut short would pass too."
    rest = "" if seq == report.commits else " It says nothing of what follows."
    return f"This is the fight that was played, up to #{seq}.{rest}"


def _dice(report: Report) -> str:
    checked, unchecked = report.rolls_checked, report.rolls_unchecked
    if not unchecked:
        return f"All {checked:,} rolls follow from their keys." if checked else "None were rolled."
    return (
        f"{checked:,} of {checked + unchecked:,} rolls follow from their keys. {unchecked:,} could "
        f"not be checked, the first at #{report.first_unchecked_seq}: their key is not revealed."
    )


def _rules(report: Report) -> str:
    earlier, later = report.earlier_commits, report.commits - report.earlier_commits
    found = "Today's rules give every result."
    if report.warnings:
        found = f"Today's rules differ on {len(report.warnings):,} of {later:,} commits."
    if not earlier:
        return found
    played = f"Up to #{earlier} it was played under earlier rules, so results were not checked."
    return f"{played} After that: {found}" if later else played
