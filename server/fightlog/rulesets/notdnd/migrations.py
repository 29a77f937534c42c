"""Lifting commits of earlier formats."""

from msgspec import to_builtins

from fightlog import effects
from fightlog.scene import Json


def from_format_1(commit: Json) -> None:
    """A deed had a key for each thing that it could bring, where it now has steps."""
    for event in commit["events"]:
        if event["type"] == "declared":
            _lift_deed(event["declaration"]["deed"])
        elif event["type"] == "called":
            for check in event["checks"]:
                _lift_deed(check["deed"])


def _lift_deed(deed: Json) -> None:
    steps = (
        *effects.damage_step(deed.pop("harm", None)),
        *effects.heal_step(deed.pop("heals", None)),
    )
    brought = effects.condition_step(deed.pop("condition", None), deed.pop("lasts_rounds", 0))
    deed["steps"] = to_builtins([*steps, *brought])
    if style := deed.get("style"):
        deed["tags"] = ["spell", "magical"] if style == "spell" else ["weapon"]
