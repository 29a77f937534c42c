"""Lifting commits of earlier formats."""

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
    steps: list[Json] = []
    for key, step in (("harm", "damage"), ("heals", "heal")):
        if dice := deed.pop(key, None):
            steps.append({"step": step, step: effects.amount_of(dice)})
    rounds = deed.pop("lasts_rounds", 0)
    if condition := deed.pop("condition", None):
        lasts = f"{rounds} rounds" if rounds else None
        steps.append({"step": "apply", "apply": condition, "lasts": lasts})
    deed["steps"] = steps
    if style := deed.get("style"):
        deed["tags"] = ["spell", "magical"] if style == "spell" else ["weapon"]
