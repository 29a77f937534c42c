"""Turns one monster into a stat block."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction

from fightlog.files.importers.monsters.attacks import plain_attack
from fightlog.files.importers.monsters.defences import armour_class, phrases
from fightlog.files.importers.monsters.multiattack import is_multiattack, sequence
from fightlog.files.importers.monsters.records import Monster, named
from fightlog.files.importers.monsters.saves import save_ability
from fightlog.files.importers.notes import ImportNotes, one_line, shortened
from fightlog_schemas import creatures
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal

SQUARES = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4, "titanic": 5}
_SAVES = {ability[:3]: ability for ability in creatures.ABILITIES}
_SPEED = re.compile(r"(?:([a-z]{1,20}) )?([0-9]{1,5})(?:[.]0+)? ?(?:ft\b\.?|feet|'|$)(.*)")


def stat_block(monster: Monster, notes: ImportNotes, limits: Limits) -> creatures.StatBlock:
    ac, armour = armour_class(monster, notes)
    speed_ft = _speed_ft(monster, notes)
    saves, skills = _saves_and_skills(monster, notes)
    for ability in monster.special_abilities:
        notes.by_hand(ability.title, ability.desc)
    attacks, multiattack, forced = _actions(monster, notes, limits)
    _keep_details(monster, notes)
    return creatures.StatBlock(
        name=notes.required_name(monster.name),
        hp=monster.hit_points,
        ac=ac,
        attacks=attacks,
        multiattack=multiattack,
        scores=_scores(monster, notes),
        proficiency=_proficiency(monster, notes),
        speed_ft=speed_ft,
        size=_size(monster, notes),
        armour=armour,
        saves=saves,
        skills=skills,
        resistances=phrases(monster.damage_resistances, notes),
        immunities=phrases(monster.damage_immunities, notes),
        vulnerabilities=phrases(monster.damage_vulnerabilities, notes),
        condition_immunities=phrases(monster.condition_immunities, notes),
        traits=tuple(notes.traits),
        save_abilities=forced,
        initiative=monster.initiative,
    )


def _actions(
    monster: Monster, notes: ImportNotes, limits: Limits
) -> tuple[tuple[creatures.PlainAttack, ...], tuple[str, ...], tuple[creatures.SaveAbility, ...]]:
    several = next(filter(is_multiattack, monster.actions), None)
    attacks: dict[str, creatures.PlainAttack] = {}
    forced: dict[str, creatures.SaveAbility] = {}
    for action in monster.actions:
        if action is several:
            continue
        # Each is chosen by name, so a second of the same name could never be.
        name = shortened(action.name).casefold()
        is_new = name not in attacks and name not in forced
        if is_new and (attack := plain_attack(action, notes, limits)):
            attacks[name] = attack
        elif is_new and (ability := save_ability(action, notes, limits)):
            forced[name] = ability
        else:
            notes.by_hand(action.title, action.desc)
    plain = tuple(attacks.values())
    multiattack = sequence(several, plain, notes) if several else ()
    if monster.legendary_desc.strip():
        notes.keep("Legendary actions", monster.legendary_desc)
    for kind, actions in (
        ("bonus action", monster.bonus_actions),
        ("reaction", monster.reactions),
        ("legendary", monster.legendary_actions),
    ):
        for action in actions:
            notes.by_hand(f"{action.title} ({kind})", action.desc)
    return plain, multiattack, tuple(forced.values())


def _speed_ft(monster: Monster, notes: ImportNotes) -> int:
    text = _spelt_out(monster.speed)
    found = [_SPEED.fullmatch(part.strip()) for part in text.lower().split(",")]
    speeds = {each[1] or "walk": int(each[2]) for each in reversed(found) if each}
    if text and not (len(found) == 1 and found[0] and "walk" in speeds and not found[0][3]):
        notes.by_hand("Speed", text, partly=bool(speeds))
    if not speeds:
        notes.note("it gives no speed in feet, so it has 30 ft")
        return 30
    way = "walk" if speeds.get("walk") else max(speeds, key=speeds.__getitem__)
    if way != "walk":
        notes.note(f"it does not walk, so it moves at its {way} speed")
    return speeds[way]


def _scores(monster: Monster, notes: ImportNotes) -> creatures.Scores:
    scores = {ability: getattr(monster, ability) for ability in creatures.ABILITIES}
    if missing := [ability for ability, score in scores.items() if score is None]:
        notes.note(f"it gives no {', '.join(missing)}, so 10 is used")
    return creatures.Scores(
        **{ability: score for ability, score in scores.items() if score is not None}
    )


def _proficiency(monster: Monster, notes: ImportNotes) -> int:
    if monster.proficiency_bonus is not None:
        return monster.proficiency_bonus
    rating = _challenge(monster)
    if rating is None:
        notes.note("it gives no proficiency bonus or challenge rating, so it has +2")
        return 2
    # The rules' own table: +2 up to challenge 4, and one more for every four after that.
    return max(2, math.ceil(rating / 4) + 1)


def _challenge(monster: Monster) -> Fraction | None:
    text = str(monster.challenge_rating).strip()
    is_number = re.fullmatch(r"[0-9]{1,3}(?:/[1-9]|\.[0-9]{1,3})?", text)
    return Fraction(text) if is_number else None


def _size(monster: Monster, notes: ImportNotes) -> int:
    size = one_line(monster.size).lower()
    if not size:
        notes.note("it gives no size, so it takes one square")
        return 1
    if size in SQUARES:
        return SQUARES[size]
    first = size.split()[0]
    if first not in SQUARES:
        why = f"`size` is {shortened(size)!r}, and must be one of {', '.join(SQUARES)}."
        raise Refusal("malformed", why)
    notes.note(f"its size is taken as {first}")
    return SQUARES[first]


def _saves_and_skills(
    monster: Monster, notes: ImportNotes
) -> tuple[dict[creatures.Ability, int], dict[str, int]]:
    saves: dict[creatures.Ability, int] = {}
    skills = {
        notes.required_name(name.lower().replace("_", " ")): bonus
        for name, bonus in monster.skills.items()
    }
    for each in monster.proficiencies:
        name = one_line(named(each.proficiency or each.name))
        kind, _, subject = (part.strip() for part in name.lower().partition(":"))
        if kind == "saving throw" and subject[:3] in _SAVES:
            saves[_SAVES[subject[:3]]] = each.value
        elif kind == "skill" and subject:
            skills.setdefault(notes.name(subject), each.value)
        else:
            notes.by_hand("Proficiency", f"{name} {each.value:+}")
    return saves, skills


def _keep_details(monster: Monster, notes: ImportNotes) -> None:
    """What a GM may want to look up, though no ruleset acts on it."""
    rating = _challenge(monster)
    details = {
        "Type": ", ".join(filter(None, (monster.type, monster.subtype, monster.alignment))),
        "Challenge": monster.challenge_rating if rating is None else str(rating),
        "Hit points": monster.hit_points_roll,
        "Senses": _spelt_out(monster.senses),
        "Languages": monster.languages,
        "About": monster.desc if isinstance(monster.desc, str) else "\n".join(monster.desc),
    }
    if lines := [f"{label}: {text}" for label, text in details.items() if text]:
        notes.keep("Details", "\n".join(lines))


def _spelt_out(entries: Mapping[str, object] | str) -> str:
    """{"fly": "60 ft.", "hover": true} as "fly 60 ft., hover"."""
    if isinstance(entries, str):
        return one_line(entries)
    parts = (
        key if value is True else f"{key} {value}".removesuffix(".0")
        for key, value in entries.items()
        if value is not False and (value or key == "walk")
    )
    return one_line(", ".join(parts).replace("_", " "))
