"""Turns a Multiattack action into one sequence of plain attacks."""

import re
from collections.abc import Iterator, Sequence

from fightlog.files.importers.monsters.records import Action, AttackCount
from fightlog.files.importers.notes import ImportNotes, one_line
from fightlog.files.importers.prose import read_count, read_multiattack
from fightlog_schemas.creatures import PlainAttack

_LONGEST_SEQUENCE = 50
_QUALIFIED = re.compile(r"\. \w|\b(?:if|or|only|different)\b", re.IGNORECASE)

_Counted = list[tuple[str, int | None]]


def is_multiattack(action: Action) -> bool:
    return _stem(action.name) == "multiattack"


def sequence(action: Action, attacks: Sequence[PlainAttack], notes: ImportNotes) -> tuple[str, ...]:
    """The first option that can be wholly automated, or else what can be of the first."""
    names = {_stem(attack.name): attack.name for attack in reversed(attacks)}
    names |= {attack.name.lower(): attack.name for attack in attacks}
    options = _listed_options(action)
    listed = bool(options)
    if not listed:
        options = [read_multiattack(action.desc)]
        names = _loose_names(action, attacks) | names

    matched = [_matched(option, names) for option in options]
    chosen, whole = next((each for each in matched if each[1]), matched[0])
    if chosen and (not listed or len(options) > 1):
        notes.note(f"multiattack is taken as {', '.join(chosen)}")
    if not (chosen and whole) or action.action_options or _QUALIFIED.search(one_line(action.desc)):
        notes.by_hand(action.title, action.desc, partly=bool(chosen))
    return chosen


def _loose_names(action: Action, attacks: Sequence[PlainAttack]) -> dict[str, str]:
    """Prose says "stinger" for a Tail Stinger, "two melee attacks", or only "two attacks"."""
    text = action.desc[:1000].lower()
    names: dict[str, str] = {}
    for attack in reversed(attacks):
        names[_stem(attack.name).rpartition(" ")[2]] = names[""] = attack.name
        names["ranged" if attack.reach_ft is None else "melee"] = attack.name
    mentioned = (attack.name for attack in attacks if _stem(attack.name) in text)
    return names | {"": name} if (name := next(mentioned, None)) else names


def _listed_options(action: Action) -> list[_Counted]:
    choice = action.action_options
    if choice and choice.choices.options:
        return [
            list(_counted([option])) * min(choice.choose, 10) for option in choice.choices.options
        ]
    named = list(_counted(action.actions))
    return [named] if any(name for name, _ in named) else []


def _counted(parts: Sequence[AttackCount]) -> Iterator[tuple[str, int | None]]:
    for part in parts:
        if part.items:
            yield from _counted(part.items)
        else:
            yield part.action_name, read_count(part.count)


def _matched(option: _Counted, names: dict[str, str]) -> tuple[tuple[str, ...], bool]:
    """The attacks that are plain attacks, and whether all of them are."""
    chosen: list[str] = []
    whole = True
    for wanted, count in option:
        name = names.get(one_line(wanted).lower()) or names.get(_stem(wanted))
        if name and count and len(chosen) + count <= _LONGEST_SEQUENCE:
            chosen += [name] * count
        else:
            whole = False
    return tuple(chosen), whole


def _stem(name: str) -> str:
    """What "Claws" and "Claw (Oni Form Only)" have in common."""
    return one_line(name.partition("(")[0]).lower().removesuffix("s")
