"""The people and places of these tests. Unless a test says otherwise, Bram acts first."""

from fightlog.rulesets.afternext.commands import Attack, Wait
from fightlog.rulesets.afternext.events import ActionTaken, RoundBegan, StaminaSpent, TurnBegan
from fightlog_schemas.scene_commands import SetGauge
from tests.table import TICK, Saw, loses

NEVER = {"spend": "never"}
ASK = {"spend": "ask"}
ROAD = [
    {"name": "Gate", "neighbours": ["Yard"]},
    {"name": "Yard", "neighbours": ["Hall"]},
    {"name": "Hall", "neighbours": ["Crypt"]},
    {"name": "Crypt"},
    {"name": "Island"},
]


def fighter(name="Bram", scores=None, **keys):
    """+4 to hit for 8, Defense 12, 18 Vitality, 14 Wounds and Stamina, and not asked to spend."""
    return {
        "name": name,
        "class": "fighter",
        "hit_rolls": [6],
        "scores": {"strength": 16, "dexterity": 12, "constitution": 14, **(scores or {})},
        "weapons": ["longsword"],
        "policy": NEVER,
        **keys,
    }


def ogre(name="Ogre", scores=None, **keys):
    """+5 to hit for 8, Defense 15, 30 Vitality and 14 Wounds. Soak 2, and +2 on an Armor check."""
    return {
        "name": name,
        "vitality": 30,
        "base_attack": 2,
        "shield": 2,
        "scores": {"strength": 16, "dexterity": 12, "constitution": 14, **(scores or {})},
        "armor": {"name": "Thick hide", "soak": 2},
        "weapons": ["longsword"],
        **keys,
    }


def attack(who="Bram", target="Ogre", **more):
    return Attack(combatant=who, target=target, **more)


def wait(who):
    return Wait(combatant=who)


def set_to(who, gauge, value):
    return SetGauge(who, gauge, value)


def acts(who):
    return Saw(ActionTaken, who)


def turn_of(who):
    return Saw(TurnBegan, who)


def new_round(first=None):
    """In a simultaneous round nobody is `first`."""
    return TICK, Saw(RoundBegan), *([turn_of(first)] if first else [])


def spends_stamina(who):
    return Saw(StaminaSpent, who), loses(who, 1, "stamina")


def health(fight, name):
    return fight.gauge(name, "vitality"), fight.gauge(name, "wounds")


def names(fight, ids):
    return [fight.fight.combatants[who].name for who in ids]


def due(fight):
    return names(fight, fight.view().waiting)


def order(fight, by="GM"):
    return names(fight, [entry.combatant for entry in fight.view(by).timeline.entries])


def keys(fight, by):
    return {offer.key.partition("/")[0] for offer in fight.view(by).offers}


def rows(fight, name, by="GM"):
    sections = [section for section in fight.card(name, by).sections if section.title != "Notes"]
    return {row.label: row.text for section in sections for row in section.rows}
