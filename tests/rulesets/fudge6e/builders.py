"""Characters, foes and rolls for these tests."""

from fightlog.core.conversion import as_type
from fightlog.files.encounters.reading import opening_of
from fightlog.rulesets.fudge6e import RULESET
from fightlog.rulesets.fudge6e.commands import Attack, Tick
from fightlog_schemas.encounters import EncounterFile
from tests.table import Table

GRID = {"width": 14, "height": 8}
BLANK = [0, 0, 0, 0]
BREATH = {"name": "Breath", "minor": {"delay_ticks": 5}, "major": {"wounds": 3}}

ROLLS = {
    "strong": (10, [1, 0, 0, 0]),
    "moderate": (10, [-1, 0, 0, 0]),
    "weak": (9, [1, 0, 0, 0]),
    "failure": (9, BLANK),
}
"""A modifier and faces that give each tier against TN 10."""


def hero(name="Bram", points=10, **sheet):
    skills = dict.fromkeys(("melee", "finesse", "archery", "sorcery", "dodge"), points)
    return {"name": name, "skills": skills, "weapons": ["dagger", "greatsword"], **sheet}


def dragon(name="Dragon", **sheet):
    penalties = {"minor": {"delay_ticks": 5}, "major": {"wounds": 3}}
    return {"name": name, "boxes": 100, "tn": 10, "legendary": [BREATH], **penalties, **sheet}


def goblins(**sheet):
    numbers = {
        "boxes": 100,
        "horde": "goblins",
        "horde_member": "goblin",
        "tn": 7,
        "one_on_one_tn": 5,
    }
    return {"name": "Horde", **numbers, **sheet}


def scene(*party, foes=None, begin=True, grid=None, zones=(), **options):
    party, foes = party or [hero()], foes or [dragon()]
    return Table(RULESET).given(party, foes, begin, grid=grid, zones=zones, options=options)


def opening(party, foes, creatures=None, **file):
    typed = as_type({"ruleset": "fudge6e", "party": party, "foes": foes, **file}, EncounterFile, "")
    return opening_of(typed, RULESET, creatures or {})


def stab(who="Bram", target="Dragon", weapon="Dagger", **more):
    return Attack(who, target, weapon, **more)


def tick_to(fight, number):
    while fight.fight.now < number:
        fight.when(Tick(fight.fight.now + 1))
    return fight


def ready_at(fight, name="Bram"):
    return fight.fight.rules.of(fight.ids[name]).ready_at


def last_roll(fight, kind):
    return fight.events(kind)[-1].roll
