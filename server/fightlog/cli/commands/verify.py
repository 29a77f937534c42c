"""`fightlog verify`."""

import re
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict

from fightlog import verify as proof
from fightlog.cli.printing import AsJson, harmless, print_json
from fightlog.core.chain import BrokenLog
from fightlog.files.logs import open_log
from fightlog.files.rulesets import installed
from fightlog_schemas.refusals import Refusal


def verify(
    log: Annotated[Path, typer.Argument(help="A full record, from export or the page.")],
    receipts: Annotated[
        list[str] | None,
        typer.Option("--receipt", metavar="HASH", help="A hash that a client saw. May repeat."),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail on a result that today's rules would not give.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check a log's hash chain, its dice and its results."""
    try:
        hashes = [_hash_in(typed) for typed in receipts or ()]
        verdict = proof.verify(*open_log(log, installed()), hashes)
        if strict and verdict.warnings:
            raise BrokenLog(verdict.warnings[0].seq, verdict.warnings[0].text)
    except Refusal as refusal:
        if as_json:
            seq = refusal.seq if isinstance(refusal, BrokenLog) else None
            print_json({"ok": False, "seq": seq, "message": harmless(refusal.message)})
        raise
    if as_json:
        print_json({"ok": True} | asdict(verdict))
    else:
        print(harmless(_written(verdict)))


def _hash_in(typed: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", receipt := "".join(typed.lower().split())):
        raise Refusal("malformed", "A receipt is 64 letters and digits. Copy all of it.")
    return receipt


def _written(verdict: proof.Report) -> str:
    rows = [
        verdict.title,
        f"Chain    Unbroken from #1 to #{verdict.commits}, whose hash is {verdict.hash}.",
        f"Receipt  {_receipt(verdict)}",
        f"Dice     {_dice(verdict)}",
        f"Rules    {_rules(verdict)}",
    ]
    lists = {
        "Warnings": verdict.warnings,
        "Entered dice": verdict.entered,
        "GM rulings": verdict.rulings,
        "Rewinds": verdict.rewinds,
        "Fresh dice": verdict.fresh_dice,
    }
    for heading, notes in lists.items():
        rows += ["", f"{heading} ({len(notes)})"] if notes else []
        rows += [f"{f'#{note.seq}':>8} {' '.join(note.text.split())}" for note in notes]
    if empty := [heading for heading, notes in lists.items() if not notes]:
        rows += ["", f"None of: {', '.join(empty)}."]
    return "\n".join(rows)


def _receipt(verdict: proof.Report) -> str:
    if (seq := verdict.receipt_seq) is None:
        return "None given, so a log that was rebuilt whole or cut short would pass too."
    rest = "" if seq == verdict.commits else " It says nothing of what follows."
    return f"This is the fight that was played, up to #{seq}.{rest}"


def _dice(verdict: proof.Report) -> str:
    checked, unchecked = verdict.rolls_checked, verdict.rolls_unchecked
    if not unchecked:
        return f"All {checked:,} rolls follow from their keys." if checked else "None were rolled."
    return (
        f"{checked:,} of {checked + unchecked:,} rolls follow from their keys. {unchecked:,} could "
        f"not be checked, the first at #{verdict.first_unchecked_seq}: their key is not revealed."
    )


def _rules(verdict: proof.Report) -> str:
    earlier, later = verdict.earlier_commits, verdict.commits - verdict.earlier_commits
    found = "Today's rules give every result."
    if verdict.warnings:
        found = f"Today's rules differ on {len(verdict.warnings):,} of {later:,} commits."
    if not earlier:
        return found
    played = f"Up to #{earlier} it was played under earlier rules, so results were not checked."
    return f"{played} After that: {found}" if later else played
