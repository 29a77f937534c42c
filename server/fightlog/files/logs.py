"""Log files: JSON Lines, one stored commit a line."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from msgspec import Struct

from fightlog.core.history import History
from fightlog.files.rulesets import Rulesets, of_log
from fightlog.scene.decider import decider_for
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog_schemas.log_files import Attached, LogReader
from fightlog_schemas.refusals import Refusal


class SavedFight(Struct, frozen=True):
    ruleset: AnyRuleset
    history: History[AnyFight]
    attached: Attached

    @property
    def title(self) -> str:
        return self.attached.title or self.history.head.state.title


def read_saved(path: Path, rulesets: Rulesets) -> SavedFight:
    """Fold a whole log, checking its chain. A broken one is refused with the first bad seq."""
    reader = LogReader(_lines(path))
    ruleset, commits = _recognise(path, iter(reader), rulesets)
    history = History(decider_for(ruleset))
    for _ in history.read_log(commits):
        pass
    return SavedFight(ruleset, history, reader.attached)


def read_log(path: Path, rulesets: Rulesets) -> tuple[AnyRuleset, History[AnyFight]]:
    saved = read_saved(path, rulesets)
    return saved.ruleset, saved.history


def open_log(path: Path, rulesets: Rulesets) -> tuple[AnyRuleset, Iterator[bytes]]:
    """A log's ruleset and its commits, of which only the first has been looked at."""
    return _recognise(path, iter(LogReader(_lines(path))), rulesets)


def write_log(path: Path, lines: Iterable[bytes]) -> None:
    with path.open("wb") as file:
        file.writelines(line + b"\n" for line in lines)


def _recognise(
    path: Path, commits: Iterator[bytes], rulesets: Rulesets
) -> tuple[AnyRuleset, Iterator[bytes]]:
    if (first := next(commits, None)) is None:
        raise Refusal("malformed", f"{path} holds no commits.")
    if not first.startswith(b"{"):
        raise Refusal("malformed", f"{path} is not a log. This needs a fight's full record.")
    return of_log(rulesets, first), chain([first], commits)


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            for line in file:
                if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                    raise Refusal("malformed", f"{path} is UTF-16. Save it as UTF-8.")
                yield from line.splitlines()  # An editor may have ended them with CR alone.
    except OSError as error:
        raise Refusal("not_found", f"Cannot read {path}: {error.strerror}.") from None
