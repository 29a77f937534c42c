"""The story as a document to keep."""

from fightlog.history.context import Case
from fightlog.history.export.markdown import plain
from fightlog.history.slicing import PART_BYTES, Work
from fightlog_schemas.enquiries import StoryPart
from fightlog_schemas.scene_events import Opened
from fightlog_schemas.views import Line, Mark

_NOTES: dict[Mark, str] = {
    "ruling": "a ruling",
    "entered": "entered dice",
    "overridden": "dice set by the GM",
    "timeout": "time ran out",
    "bot": "by a bot",
}


def write_story(case: Case, after: int) -> Work[StoryPart]:
    """What was undone is left out, with the notes in the margin that tell of undoing it."""
    time = case.history.at(case.require(after)).state.now if after else 0
    written, size = [], 0
    for page in case.history.replay(after + 1, case.head.seq):
        yield
        rows, stands = [], case.stands(page.commit.seq)
        for heard in case.kept(page):
            line = heard.line
            if isinstance(heard.told.step.event, Opened):
                rows.append(f"# {plain(case.title)}\n\n")
                continue
            heading = f"{case.unit.capitalize()} {line.time}"
            if stands and line.time != time:
                time = line.time
                rows.append(f"\n## {plain(heading)}\n\n")
            rows += [_item(line)] if line.text != heading else []
        written += rows
        size += sum(map(len, rows))
        # The next part takes the time from the fight, so this one must have announced it.
        if size > PART_BYTES and stands and time == page.snapshot.state.now:
            return StoryPart("".join(written), page.commit.seq)
    return StoryPart("".join(written), None)


def _item(line: Line) -> str:
    text = f"**{plain(line.text)}**" if line.tone == "heading" else plain(line.text)
    notes = [_NOTES[mark] for mark in line.marks if mark in _NOTES]
    return f"- {text} *({', '.join(notes)})*\n" if notes else f"- {text}\n"
