"""A combatant's sheet, and the numbers that follow from it."""

import re
from typing import Annotated, Literal

from msgspec import Meta, field

from fightlog.rulesets.candlebre.combat.actions import Action, Amount, Feet, Few, Modifier
from fightlog_schemas.base import Label, Name, Number, Record
from fightlog_schemas.captions import caption
from fightlog_schemas.combatants import Gauge
from fightlog_schemas.creatures import Ability, Positive, Scores
from fightlog_schemas.terms import Term

ChainDie = Literal[3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30]
Armour = Literal["none", "light", "medium", "heavy"]
Names = Annotated[tuple[Name, ...], Meta(max_length=100)]
Policy = Literal["never", "ask", "attack"]
Trigger = Literal["enters", "leaves", "moves", "acts", "ally_hit"]

HP, TEMPORARY_HP, SPIRIT_TOKENS, HIT_DICE = "hp", "temporary_hp", "spirit_tokens", "hit_dice"
QUICK_CLASSES = ("fighter", "rogue")

_BY_ABILITY: dict[Ability, tuple[str, ...]] = {
    "strength": ("athletics",),
    "dexterity": ("acrobatics", "sleight of hand", "stealth"),
    "intelligence": ("arcana", "history", "investigation", "nature", "religion"),
    "wisdom": ("animal handling", "insight", "medicine", "perception", "survival"),
    "charisma": ("deception", "intimidation", "performance", "persuasion"),
}
SKILLS = {skill: ability for ability, skills in _BY_ABILITY.items() for skill in skills}


class Policies(Record, frozen=True):
    """What to do about each kind of trigger (CB-16). What is left out takes the default."""

    enters: Annotated[
        Policy | None,
        caption("A foe enters the bubble", "If empty: a player is asked, and a creature attacks."),
    ] = None
    leaves: Annotated[
        Policy | None,
        caption("A foe leaves it", "If empty: a player is asked, and a creature attacks."),
    ] = None
    moves: Annotated[Policy | None, caption("A foe moves in it", "If empty, never.")] = None
    acts: Annotated[Policy | None, caption("A foe acts in it", "If empty, never.")] = None
    ally_hit: Annotated[Policy | None, caption("An ally is hit in it", "If empty, never.")] = None


class SheetBase(Record, frozen=True, kw_only=True):
    """The keys that a sheet keeps just as they were written."""

    hp: Annotated[Positive, caption("HP", "Maximum hit points.", common=True)]
    ac: Annotated[Number, caption("AC", "Armour class, with Dexterity counted in.", common=True)]
    character_class: Annotated[
        Label,
        caption(
            "Class", "Fighters and rogues react more easily. Empty for a monster.", common=True
        ),
    ] = field(name="class", default="")
    level: Annotated[Few, caption("Level", "It sets proficiency and Hit Dice.", common=True)] = 1
    armour: Annotated[
        Armour, caption("Armour", "Medium counts up to 2 of Dexterity in the AC, and heavy none.")
    ] = "light"
    speed_ft: Annotated[Feet, caption("Speed (ft)", "30 is one square a tick.", common=True)] = 30
    skills: Annotated[
        Names, caption("Skills", "Those that add proficiency, such as stealth.", common=True)
    ] = ()
    expertise: Annotated[Names, caption("Expertise", "Skills that add twice proficiency.")] = ()
    primary_die: Annotated[ChainDie, caption("Action die", "The sides of the die for attacks.")] = (
        20
    )
    critical_band: Annotated[
        int, Meta(ge=0, le=18), caption("Wider criticals", "Faces added to the critical band.")
    ] = 0
    overwatch: Annotated[
        bool, caption("Overwatch", "It can react to anything in its line of sight.")
    ] = False
    reactions: Annotated[
        Policies, caption("Reaction policies", "What to do about each kind of trigger.")
    ] = Policies()
    own_dice: Annotated[bool, caption("Own dice", "Wait for its player's physical dice.")] = False
    resistances: Annotated[
        Names, caption("Resistances", "Damage types that it takes half of.")
    ] = ()
    immunities: Annotated[Names, caption("Immunities", "Damage types that it ignores.")] = ()
    vulnerabilities: Annotated[
        Names, caption("Vulnerabilities", "Damage types that it takes double.")
    ] = ()
    condition_immunities: Annotated[
        Names, caption("Condition immunities", "Conditions that no action can bring on it.")
    ] = ()


class Note(Record, frozen=True):
    name: Annotated[Name, caption("Name", "Its heading on the sheet.")]
    text: Annotated[str, Meta(max_length=2000), caption("Text", "What it does, in words.")]


class Sheet(SheetBase, frozen=True, kw_only=True, cache_hash=True):
    actions: Annotated[
        tuple[Action, ...],
        Meta(min_length=1, max_length=200),
        caption("Weapons, spells and abilities", "All that it can declare.", common=True),
    ]
    scores: Annotated[Scores, caption("Ability scores", "Each 2 above 10 is +1.", common=True)] = (
        Scores()
    )
    proficiency: Annotated[
        Modifier, caption("Proficiency", "Added to attacks, and taken off every delay.")
    ] = 2
    saves: Annotated[
        tuple[Ability, ...], Meta(max_length=6), caption("Saves", "Those that add proficiency.")
    ] = ()
    casting: Annotated[Ability, caption("Casting ability", "The ability for its spells.")] = (
        "intelligence"
    )
    attacks: Annotated[
        Few, caption("Attacks", "How many it makes in one action with a weapon.")
    ] = 1
    secondary_die: Annotated[
        ChainDie, caption("Reaction die", "The sides of the die for reactions.")
    ] = 14
    hit_die: Annotated[ChainDie, caption("Hit Die", "Its sides, for rests and new levels.")] = 8
    spirit_tokens: Annotated[Amount, caption("Spirit Tokens", "The most that it can hold.")] = 0
    notes: Annotated[
        tuple[Note, ...], Meta(max_length=200), caption("Notes", "Anything that is played by hand.")
    ] = ()

    def __post_init__(self) -> None:
        if len({action.name.casefold() for action in self.actions}) < len(self.actions):
            raise ValueError("two of its actions have the same name")
        for name in (name for action in self.actions for name in action.sequence):
            blow = self.action(name)
            if blow is None or blow.sequence or not blow.rolls_to_hit:
                raise ValueError(f"a sequence names {name}, which is not one of its single attacks")

    def action(self, name: str | None) -> Action | None:
        for action in self.actions if name else ():
            if action.name == name or action.name.casefold() == str(name).casefold():
                return action
        return None

    @property
    def quick(self) -> bool:
        """Fighters and rogues react more easily (CB-13, CB-14)."""
        return self.character_class.casefold() in QUICK_CLASSES

    @property
    def dexterity_in_ac(self) -> int:
        """CB-8: what there is to lose. Armour may cap it, and a penalty stays."""
        modifier = max(0, self.scores.modifier("dexterity"))
        return {"medium": min(2, modifier), "heavy": 0}.get(self.armour, modifier)


def proficiency_at(level: int) -> int:
    return 2 + (level - 1) // 4


def blows_of(sheet: Sheet, action: Action) -> tuple[Action, ...]:
    """The attacks of one sequence, in order."""
    if action.sequence:
        return tuple(filter(None, map(sheet.action, action.sequence)))
    return (action,) * max(action.blows, sheet.attacks if action.kind == "weapon" else 1)


def score_term(sheet: Sheet, action: Action) -> Term:
    """The ability modifier that an action is rolled with."""
    score = action.score
    if score == "finesse":
        score = "dexterity" if sheet.scores.dexterity > sheet.scores.strength else "strength"
    elif score is None and action.kind != "weapon":
        score = sheet.casting
    elif score is None:
        score = "dexterity" if action.range_ft and not action.thrown else "strength"
    return Term(score.title(), sheet.scores.modifier(score), "ALL-2")


def attack_terms(sheet: Sheet, action: Action) -> tuple[Term, ...]:
    if action.to_hit is not None:
        return (Term("attack bonus", action.to_hit, "CB-17"),)
    proficiency = Term("proficiency", sheet.proficiency, "CB-17")
    return score_term(sheet, action), proficiency, *_own_bonus(action)


def amount_terms(sheet: Sheet, action: Action) -> tuple[Term, ...]:
    """What is added to its damage or healing. A stat block's dice already hold everything."""
    if action.to_hit is not None:
        return ()
    adds_score = action.kind == "weapon" or action.add_modifier
    return *([score_term(sheet, action)] if adds_score else []), *_own_bonus(action)


def dc_terms(sheet: Sheet, action: Action) -> tuple[Term, ...]:
    if action.dc is not None:
        return (Term("DC", action.dc, "CB-17"),)
    proficiency = Term("proficiency", sheet.proficiency, "CB-17")
    return Term("base", 8, "CB-17"), score_term(sheet, action), proficiency


def _own_bonus(action: Action) -> list[Term]:
    return [Term(action.name, action.bonus, "CB-17")] if action.bonus else []


def uses_gauge(action: Action) -> str | None:
    """The gauge that counts its uses, which every action of one pool shares."""
    if action.uses is None:
        return None
    name = (action.pool or action.name).casefold().replace(" ", "_").replace("-", "_")
    return re.sub(r"[^a-z0-9_]", lambda letter: f"{ord(letter[0]):x}", name)[:59] + "_left"


def gauges(sheet: Sheet) -> dict[str, Gauge]:
    fresh = {HP: Gauge("HP", sheet.hp, sheet.hp, vital=True)}
    if sheet.character_class:
        fresh[TEMPORARY_HP] = Gauge("temporary HP", 0, None)
        fresh[HIT_DICE] = Gauge("Hit Dice", sheet.level, sheet.level, singular="Hit Die")
    if tokens := sheet.spirit_tokens:
        fresh[SPIRIT_TOKENS] = Gauge("Spirit Tokens", tokens, tokens, singular="Spirit Token")
    for action in sheet.actions:
        if (key := uses_gauge(action)) and action.uses is not None:
            label = action.pool or f"{action.name[:115]} uses"
            one = label[:-1] if label.endswith((" uses", " slots")) else None
            fresh.setdefault(key, Gauge(label, action.uses, action.uses, singular=one))
    return fresh


def ability_term(sheet: Sheet, ability: Ability) -> Term:
    return Term(ability.title(), sheet.scores.modifier(ability), "ALL-2")


def skill_terms(sheet: Sheet, skill: str) -> tuple[Term, ...]:
    modifier = ability_term(sheet, SKILLS[skill])
    if skill in map(str.casefold, sheet.expertise):
        return modifier, Term("expertise", 2 * sheet.proficiency, "ALL-10")
    if skill in map(str.casefold, sheet.skills):
        return modifier, Term("proficiency", sheet.proficiency, "ALL-10")
    return (modifier,)


def skill_bonus(sheet: Sheet, skill: str) -> int:
    return sum(term.value for term in skill_terms(sheet, skill))


def save_terms(sheet: Sheet, ability: Ability) -> tuple[Term, ...]:
    proficient = [Term("proficiency", sheet.proficiency, "CB-17")] if ability in sheet.saves else []
    return ability_term(sheet, ability), *proficient
