"""Hiding, searching and being found (CB-20)."""

from msgspec.structs import replace

from fightlog.rulesets.candlebre.clock.nearby import ANY_DISTANCE_FT, is_hidden, within
from fightlog.rulesets.candlebre.clock.tasks import HelpUse
from fightlog.rulesets.candlebre.combat.conditions import HIDDEN, can_look, in_force, suffer
from fightlog.rulesets.candlebre.combat.rolls import passes, roll_check
from fightlog.rulesets.candlebre.events import Found, Hid, Searched
from fightlog.rulesets.candlebre.sheet.sheet import skill_bonus, skill_terms
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight, state_of
from fightlog.scene import opposite, relieve, show
from fightlog_schemas.scene_events import SecrecyChanged


def passive(who: Combatant, skill: str) -> int:
    return 10 + skill_bonus(who.sheet, skill)


def is_watched(fight: Fight, who: Combatant) -> bool:
    """The GM rules otherwise by making it Concealed."""
    if any(rule.may_hide for rule, _ in in_force(who, fight.options)):
        return False
    return any(
        can_look(foe, fight.options) and within(fight, foe, who, ANY_DISTANCE_FT)
        for foe in _open_foes(fight, who)
    )


def dc_to_hide(fight: Fight, who: Combatant) -> int:
    """The sharpest passive Perception among its foes."""
    return max((passive(foe, "perception") for foe in _open_foes(fight, who)), default=0)


def dc_to_find(fight: Fight, hider: Combatant) -> int:
    rolled = state_of(fight, hider).stealth
    return passive(hider, "stealth") if rolled is None else rolled


def hiders_in_view(fight: Fight, who: Combatant) -> list[Combatant]:
    foes = fight.standing(opposite(who.side))
    return [foe for foe in foes if is_hidden(foe) and within(fight, who, foe, ANY_DISTANCE_FT)]


def hide(draft: Draft, who: Combatant, aid: HelpUse | None) -> None:
    fight = draft.state
    if is_watched(fight, who):
        draft.record(Hid(who.id, False, None))
        return
    total = roll_check(draft, who, skill_terms(who.sheet, "stealth"), aid=aid)
    hidden = passes(fight, total, dc_to_hide(fight, who))
    draft.record(Hid(who.id, hidden, total))
    if hidden and who.side == "foes":
        draft.record(SecrecyChanged(who.id, replace(who.secrecy, presence="hidden")))
    elif hidden:
        suffer(draft, who.id, HIDDEN)


def search(draft: Draft, who: Combatant, aid: HelpUse | None) -> None:
    """Perception against the Stealth of each hidden foe in its line of sight."""
    fight = draft.state
    total = roll_check(draft, who, skill_terms(who.sheet, "perception"), aid=aid)
    draft.record(Searched(who.id, total))
    for foe in hiders_in_view(fight, who):
        if passes(fight, total, dc_to_find(fight, foe)):
            find(draft, foe.id, by=who.id)


def find(draft: Draft, hider: str, by: str) -> None:
    if reveal(draft, hider):
        draft.record(Found(hider, by))


def reveal(draft: Draft, hider: str) -> bool:
    """Whether there was anything to reveal."""
    who, before = draft.state.combatants[hider], draft.state
    show(draft, who)
    relieve(draft, who.id, HIDDEN)
    return draft.state is not before


def _open_foes(fight: Fight, who: Combatant) -> list[Combatant]:
    """Foes in hiding are left out: to be stopped by one would give it away."""
    return [foe for foe in fight.standing(opposite(who.side)) if not is_hidden(foe)]
