"""The story as a document to keep."""

from fightlog.history.context import QueryContext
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


def write_story(context: QueryContext, after: int) -> Work[StoryPart]:
    """What was undone is left out, with the lines that tell of undoing it."""
    time = context.history.at(context.require(after)).state.now if after else 0
    written, size = [], 0
    for applied in context.history.replay(after + 1, context.head.seq):
        yield
        rows, stands = [], context.stands(applied.commit.seq)
        for seen in context.lasting_lines(applied):
            line = seen.line
            if isinstance(seen.prepared.step.event, Opened):
                rows.append(f"# {plain(context.title)}\n\n")
                continue
            heading = f"{context.unit.capitalize()} {line.time}"
            if stands and line.time != time:
                time = line.time
                rows.append(f"\n## {plain(heading)}\n\n")
            rows += [_item(line)] if line.text != heading else []
        written += rows
        size += sum(map(len, rows))
        # The next part takes the time from the fight, so this one must have announced it.
        if size > PART_BYTES and stands and time == applied.snapshot.state.now:
            return StoryPart("".join(written), applied.commit.seq)
    return StoryPart("".join(written), None)


def _item(line: Line) -> str:
    text = f"**{plain(line.text)}**" if line.tone == "heading" else plain(line.text)
    notes = [_NOTES[mark] for mark in line.marks if mark in _NOTES]
    return f"- {text} *({', '.join(notes)})*\n" if notes else f"- {text}\n"
