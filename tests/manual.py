"""The manual's own listings, for tests to run."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
_NAMED_LISTING = re.compile(r"(?ms)^```\w+\n(?:#|//) (\S+\.\w+)\n(.*?)^```$")


def copy_out(page, folder):
    """Saves each listing whose first line names a file, as a reader would.

    `page` is a path under `docs`, or an absolute one.
    """
    for name, text in _NAMED_LISTING.findall((DOCS / page).read_text("utf-8")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
