"""Reading TOML, and telling someone who has never heard of it what went wrong."""

import re
import tomllib
from typing import Any

from fightlog_schemas.refusals import Refusal

_QUOTED_CHARACTERS = 80
_ONE_LINE = "Close the { with a } on the same line. Only a [list] can run over several lines."

# The first whose patterns match both the parser's message and the line gives the fix.
_FIXES = (
    ("", r'^[^"]*\u2423', "Type a plain space at \u2423: text from a web page has other kinds."),
    ("", "^```", "Remove this line, and the one like it at the end."),
    ("", r"=\s*[\u201c\u201d\u2018\u2019]", 'Use straight quotes ("), not curly ones.'),
    (
        "overwrite|twice",
        r"^\[\[?\s*(?i:party|foes|zones)\s*\]",
        "Start each with [[two brackets]].",
    ),
    ("twice", r"^\[[^[]", "This is given above. For another entry, use [[two brackets]]."),
    ("overwrite|twice|Duplicate", "", "This is already given above. Remove one of the two."),
    ("Expected '='", r"\{.*\w\s*:", "Write = in place of the colon."),
    ("Invalid initial|Unclosed inline", r"\{[^}]*$", _ONE_LINE),
    ("Unescaped|hex", r"\\", "Write / in place of \\."),
    ("Expected '='", r"^[\w-]+\s*:", "Write = in place of the colon."),
    ("Expected '='", r"^[\w -]+=", "Join the words of a key with _."),
    ("Expected '='", "", "Write key = value, or start a comment with #."),
    ("", r'^[^"]*("[^"]*"[^"]*)*"[^"]*$', 'Close the text with a second ".'),
    (
        "Invalid value",
        r"=\s*(True|False|TRUE|FALSE|yes|no)\b",
        "Write true or false, in lower case.",
    ),
    ("Invalid value", r"=\s*$", "Give it a value, or remove the line."),
    ("Unclosed", r"=\s*\d*d\d", 'Put dice in quotes, such as "2d6".'),
    ("Unclosed", "", "A comma or a closing bracket is missing here, or just above."),
    ("Invalid value|Expected newline", "=", 'Put text and dice in quotes, such as "2d6".'),
)


def read_toml(text: str, name: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        why = "it is nested too deeply."
    except ValueError as error:
        why = _explained(str(error), text)
    raise Refusal("malformed", f"{name} is not valid TOML: {why}")


def _explained(problem: str, text: str) -> str:
    at = re.search(r"at line (\d+)", problem)
    line = text.split("\n")[int(at[1]) - 1] if at else text.rstrip().rpartition("\n")[2]
    line = re.sub(r"[^\S \t]", "\u2423", line).strip()
    line = "".join(filter(str.isprintable, line[:_QUOTED_CHARACTERS].expandtabs(1)))
    fixes = (
        fix
        for problem_pattern, line_pattern, fix in _FIXES
        if re.search(problem_pattern, problem) and re.search(line_pattern, line)
    )
    return f"{problem[:200]}, in `{line}`. {next(fixes, '')}".strip()
