"""What a monster wears, and what it resists."""

import re

from fightlog.files.importers.monsters.records import ArmourClass, Monster, Reference, named
from fightlog.files.importers.notes import ImportNotes, one_line

_WEAPON_DAMAGE = ("bludgeoning", "piercing", "slashing")
_NOTHING = {"", "false", "none", "null", "n/a", "-", "\N{EN DASH}", "\N{EM DASH}"}
"""What files put in a list that is empty."""
_QUALIFIED = re.compile(r"\b(?:from|that|non ?-?magical|while|except)\b")


def armour_class(monster: Monster, notes: ImportNotes) -> tuple[int, tuple[str, ...]]:
    """Its usual AC, and the armour that gives it."""
    if isinstance(monster.armor_class, int):
        words = one_line(monster.armor_desc).strip("() ")
        if re.search(r"(?<![+\d])\d", words):  # "15 with mage armor", but not "+1 plate".
            notes.by_hand("Other AC", words)
            return monster.armor_class, ()
        worn = phrases(words, notes)
        return monster.armor_class, tuple(one for one in worn if not one.startswith("natural"))
    usual, *others = monster.armor_class
    if others:
        notes.note(f"AC is {usual.value}, the first listed")
        notes.by_hand("Other AC", "; ".join(map(_described, others)))
    return usual.value, phrases(usual.armor or (usual.desc if usual.type == "armor" else ""), notes)


def _described(ac: ArmourClass) -> str:
    causes = [cause.name for cause in (*ac.armor, ac.spell, ac.condition) if cause]
    cause = ", ".join(causes) or ac.desc or ac.type
    return f"{ac.value} ({cause})" if cause else str(ac.value)


def phrases(listed: tuple[Reference | str, ...] | str, notes: ImportNotes) -> tuple[str, ...]:
    if isinstance(listed, str):
        groups = re.split(r"[;|]", one_line(listed).lower())
        listed = tuple(phrase for group in groups for phrase in _split(group))
    found = (notes.name(named(each).lower()) for each in listed)
    return tuple(one for one in found if one not in _NOTHING)


def _split(group: str) -> list[str]:
    """Commas separate "fire, cold", but not "piercing, and slashing from nonmagical weapons"."""
    parts = [part.strip() for part in group.split(",")]
    start = next((at for at, part in enumerate(parts) if _QUALIFIED.search(part)), None)
    if start is None:
        return [part.removeprefix("and ") for part in parts]
    ends_a_list = parts[start].startswith(("and ", "or ", *_WEAPON_DAMAGE))
    while ends_a_list and start and parts[start - 1] in _WEAPON_DAMAGE:
        start -= 1
    return [*parts[:start], ", ".join(parts[start:])]
