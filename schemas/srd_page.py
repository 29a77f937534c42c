"""Write the manual's page on how much of the SRD runs, from `fightlog content --json`.

Usage: python schemas/srd_page.py
"""

import json
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fightlog.effects.content.index import PACKS

PAGE = Path(__file__).parents[1] / "docs/play/srd.md"

HEAD = """\
# How much of the SRD runs

<!-- Written by schemas/srd_page.py. Do not edit. -->

Fightlog has the spells, monsters, classes, races and gear of 5e's System Reference Document, as
[rules](writing-rules.md) of its own writing. `fightlog content` lists them all, and this page is
made from `fightlog content --json`.

> {credit}

## Counts

| Label | Meaning |
| --- | --- |
| Whole | The rules run all of its effect on a fight. |
| In part | Some of it is put to the GM, or some of its choices are not offered. |
| GM | It is all left to the GM. |
| No effect | It does nothing in a fight. |

The last column leaves out what has no effect. The creatures include the few that are not the SRD's.

| Kind | All | Whole | In part | GM | No effect | Share that is whole |
| --- | ---: | ---: | ---: | ---: | ---: | ---: |"""

LIMITS = """
These limits hold for every entry, and the labels do not count them:

- A form lists foes for what harms, and friends for what helps. A program may name anyone.
- The map has no heights. One who flies or levitates is either on the ground or 20 ft up.
- Long jumps run on a grid, in fifth edition and Candle'Bre. The GM rules on any other jump.
- The GM judges what the map does not hold, such as a language, a corpse, a tree or a home plane.
- What happens to objects, or only after the fight, is left out.

## How far to trust the labels

The packs were written by a model, and the check of them is model-labelled too. We drew 100 of the
1,427 definitions that were labelled whole (Python's `random.Random(1702)`), leaving out conditions
and plain attacks. A model that had not written them read each beside the SRD's text and the
engine's code. An entry is wrong if any fight, however rare, would go otherwise and nothing tells
the GM. **It found 18 wrong,** in this sample drawn after the errors of two earlier ones had been
fixed.

| Error | Entries | Example |
| --- | ---: | --- |
| Something on the wrong turn | 4 | Heat Metal burned twice on the turn of its casting. |
| A choice missing | 4 | A hydra could not share out its bites. |
| A curse that no spell lifted | 3 | Armor of Vulnerability. |
| A test too wide or too narrow | 7 | Blindsight saw through Blur from beyond its range. |

Of those, 17 are fixed, with the like cases that a search of all the packs found, and Wall of Force
is now labelled as running in part. No sample has been drawn since, so expect a like share of other
errors. If you meet one,
[correct the line](disputes.md), and [write your own copy](writing-rules.md) of the rule.
"""

COUNTED = {
    "spell": "Spells",
    "creature": "Creatures",
    "creature_entry": "Creatures' attacks, traits, actions and spells",
    "class": "Classes",
    "race": "Races",
    "feature": "Features",
    "feature_to_level_10": "Features up to level 10",
    "item": "Items",
    "condition": "Conditions",
    "trait": "Traits that creatures share",
    "action": "Actions that creatures share",
}
LISTED = {
    "spell": "Spells",
    "creature_entry": "Creatures' traits and actions",
    "feature": "Features",
    "item": "Items",
    "condition": "Conditions",
}
LABELS = {"part": "In part", "gm": "GM"}
MOST_NAMED = 3


def page() -> str:
    command = sys.executable, "-m", "fightlog", "content", "--json"
    content = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    credit = tomllib.loads((PACKS / "srd/base/conditions.toml").read_text("utf-8"))["credit"]
    counts = (_count(title, content["counts"][kind]) for kind, title in COUNTED.items())
    lines = HEAD.format(credit=credit), *counts, LIMITS, *_not_whole(content["not_whole"])
    return "\n".join(lines) + "\n"


def _count(title: str, of: dict[str, int]) -> str:
    total = sum(of.values())
    share = of["rules"] / (total - of["none"])
    return _row(title, *(f"{number:,}" for number in (total, *of.values())), f"{share:.1%}")


def _not_whole(entries: list[dict[str, Any]]) -> Iterator[str]:
    yield "## What is not whole"
    for kind, title in LISTED.items():
        yield from (
            "",
            f"### {title}",
            "",
            "| Name | Label | What the GM settles, or what is not offered |",
        )
        yield "| --- | --- | --- |"
        for one in sorted(entries, key=lambda one: one["name"]):
            if one["kind"] == kind:
                why = " ".join(one["why"]) or "It has no rule of its own."
                yield _row(one["name"] + _whose(one["creatures"]), LABELS[one["runs"]], why)


def _whose(creatures: list[str]) -> str:
    if len(creatures) > MOST_NAMED:
        return f" ({creatures[0]} and {len(creatures) - 1} others)"
    return f" ({'; '.join(creatures)})" if creatures else ""


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
