"""What is left of a turn, and what each action takes from it (SRD-4, SRD-5, SRD-8)."""

from typing import Literal

from fightlog import effects
from fightlog.d20 import ONCE, WEAPON, attacks_with, changed, hiding
from fightlog.effects import Source
from fightlog.rulesets.srd5 import events as ev
from fightlog.rulesets.srd5.sheet.library import DASHING, IN_PLACE_OF_AN_ATTACK
from fightlog.rulesets.srd5.state import Combatant, Draft, Fight, Turn, state_of, turn_of
from fightlog.scene import begin_action, counted, listed, start_action
from fightlog_schemas.effects.definitions import Deed, Definition
from fightlog_schemas.effects.events import LimitReached

Takes = Literal["action", "attack", "bonus", "free"]
BONUS = "bonus"
"""What the engine counts a bonus action as."""
_LOADING = "loading"


def feet_left(fight: Fight, who: Combatant) -> int:
    dashes = sum(held.name == DASHING for held in who.conditions) if turn_of(fight, who) else 0
    return max(0, effects.speed_ft(fight, who) * (1 + dashes) - state_of(fight, who).moved_ft)


def what_is_left(fight: Fight, who: Combatant, turn: Turn) -> str:
    """A bonus action is named only for one who has a use for it."""
    held = effects.loadout(fight, who).actions.values()
    has_a_bonus = not effects.is_spent(fight, who, BONUS) and any(
        takes_of(fight, turn, one.definition) == "bonus" for one in held
    )
    feet, acts = feet_left(fight, who) if fight.board else 0, effects.can(fight, who, "act")
    left = (
        counted(turn.actions, "action") * bool(acts and turn.actions),
        counted(turn.attacks, "attack") * bool(acts and turn.attacks),
        "a bonus action" * (acts and has_a_bonus),
        f"{feet} ft" * bool(feet),
    )
    return listed([*filter(None, left)])


def is_an_attack(definition: Definition) -> bool:
    """One of those that an Attack action makes."""
    is_one = WEAPON in definition.tags or IN_PLACE_OF_AN_ATTACK in definition.tags
    return is_one and definition.takes == "action"


def deed_of(definition: Definition) -> str | None:
    return first.deed if isinstance(first := definition.do[0], Deed) else None


def takes_of(fight: Fight, turn: Turn, definition: Definition) -> Takes:
    if definition.takes != "action":
        return "bonus" if definition.takes == "bonus" else "free"
    if fight.options.quick_potions and "potion" in definition.tags:
        return "bonus"
    once = ONCE if turn.has_loaded else ONCE - {_LOADING}
    is_further = turn.attacks and is_an_attack(definition) and once.isdisjoint(definition.tags)
    return "attack" if is_further else "action"


def why_not_now(fight: Fight, who: Combatant, definition: Definition) -> str | None:
    if definition.takes in ("legendary", "lair"):
        return "takes that only on others' turns" if turn_of(fight, who) else None
    if (turn := turn_of(fight, who)) is None:
        return "must wait for its turn"
    takes = takes_of(fight, turn, definition)
    if takes == "action" and turn.actions < 1:
        return "has had its action"
    if takes == "bonus" and effects.is_spent(fight, who, BONUS):
        return "has had its bonus action"
    if deed_of(definition) == "hide" and hiding.is_watched(fight, who, knowingly=True):
        return "cannot hide while a foe is looking"
    return why_not_cast(turn, definition)


def why_not_cast(turn: Turn, definition: Definition) -> str | None:
    """SRD-5, whichever of the two spells comes first."""
    spell = _spell_of(definition)
    if spell == "bonus" and "levelled" in turn.spells:
        return "has cast a spell this turn that is no cantrip"
    if spell == "levelled" and "bonus" in turn.spells:
        return "has cast a spell as a bonus action, so can cast only a cantrip this turn"
    return None


def spend(draft: Draft, who: Combatant, source: Source, target: str | None = None) -> None:
    """It starts the action that the story's next lines belong to."""
    fight, definition = draft.state, source.definition
    if (turn := turn_of(fight, who)) is None:
        start_action(draft, who.id)
        return
    takes, left, loads = takes_of(fight, turn, definition), 0, _LOADING in definition.tags
    if takes == "attack":
        left = turn.attacks - 1
    elif takes == "action" and is_an_attack(definition):
        is_a_weapon = WEAPON in definition.tags and not loads
        left = (
            attacks_with(fight, who, source if is_a_weapon else changed(source, tags=(WEAPON,))) - 1
        )
    (begin_action if takes == "action" else start_action)(draft, who.id)
    foe = fight.combatants.get(target or "") if definition.aim == "foe" else None
    key, is_down = (foe.id, foe.down) if foe else (None, False)
    draft.record(ev.ActionTaken(who.id, takes, left, key, loads, is_down))
    if takes == "bonus" and definition.takes != "bonus":
        draft.record(LimitReached(who.id, BONUS))
    note_spell(draft, who, definition)


def note_spell(draft: Draft, who: Combatant, definition: Definition) -> None:
    if turn_of(draft.state, who) and (spell := _spell_of(definition)):
        draft.record(ev.SpellCast(who.id, spell))


def act_again(draft: Draft, who: Combatant) -> None:
    draft.record(ev.ActionGained(who.id))


def _spell_of(definition: Definition) -> ev.Spell | None:
    if definition.kind != "spell":
        return None
    return "bonus" if definition.takes == "bonus" else "levelled" if definition.level else "cantrip"
