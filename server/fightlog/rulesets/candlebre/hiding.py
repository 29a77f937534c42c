"""Hiding, searching and being found (CB-20)."""

from msgspec.structs import replace

from fightlog.rulesets.candlebre.conditions import HIDDEN, can_look, in_force, suffer
from fightlog.rulesets.candlebre.events import Found, Hid, Searched
from fightlog.rulesets.candlebre.muster import ANY_DISTANCE_FT, is_hidden, within
from fightlog.rulesets.candlebre.rolls import passes, roll_check
from fightlog.rulesets.candlebre.skills import skill_bonus, skill_terms
from fightlog.rulesets.candlebre.state import Battle, Fighter, Play, footing_of
from fightlog.rulesets.candlebre.tasks import HelpUse
from fightlog.scene import opposite, relieve
from fightlog_schemas.scene_events import SecrecyChanged


def passive(who: Fighter, skill: str) -> int:
    return 10 + skill_bonus(who.sheet, skill)


def is_watched(fight: Battle, who: Fighter) -> bool:
    """The GM rules otherwise by making it Concealed."""
    if any(rule.may_hide for rule, _ in in_force(who, fight.options)):
        return False
    return any(
        can_look(foe, fight.options) and within(fight, foe, who, ANY_DISTANCE_FT)
        for foe in _open_foes(fight, who)
    )


def dc_to_hide(fight: Battle, who: Fighter) -> int:
    """The sharpest passive Perception among its foes."""
    return max((passive(foe, "perception") for foe in _open_foes(fight, who)), default=0)


def dc_to_find(fight: Battle, hider: Fighter) -> int:
    rolled = footing_of(fight, hider).stealth
    return passive(hider, "stealth") if rolled is None else rolled


def hiders_in_view(fight: Battle, who: Fighter) -> list[Fighter]:
    foes = fight.standing(opposite(who.side))
    return [foe for foe in foes if is_hidden(foe) and within(fight, who, foe, ANY_DISTANCE_FT)]


def hide(play: Play, who: Fighter, aid: HelpUse | None) -> None:
    fight = play.state
    if is_watched(fight, who):
        play.record(Hid(who.id, False, None))
        return
    total = roll_check(play, who, skill_terms(who.sheet, "stealth"), aid=aid)
    hidden = passes(fight, total, dc_to_hide(fight, who))
    play.record(Hid(who.id, hidden, total))
    if hidden and who.side == "foes":
        play.record(SecrecyChanged(who.id, replace(who.secrecy, presence="hidden")))
    elif hidden:
        suffer(play, who.id, HIDDEN)


def search(play: Play, who: Fighter, aid: HelpUse | None) -> None:
    """Perception against the Stealth of each hidden foe in its line of sight."""
    fight = play.state
    total = roll_check(play, who, skill_terms(who.sheet, "perception"), aid=aid)
    play.record(Searched(who.id, total))
    for foe in hiders_in_view(fight, who):
        if passes(fight, total, dc_to_find(fight, foe)):
            find(play, foe.id, by=who.id)


def find(play: Play, hider: str, by: str) -> None:
    if reveal(play, hider):
        play.record(Found(hider, by))


def reveal(play: Play, hider: str) -> bool:
    """Whether there was anything to reveal."""
    who, before = play.state.combatants[hider], play.state
    if who.secrecy.presence != "shown":
        play.record(SecrecyChanged(who.id, replace(who.secrecy, presence="shown")))
    relieve(play, who.id, HIDDEN)
    return play.state is not before


def _open_foes(fight: Battle, who: Fighter) -> list[Fighter]:
    """Foes in hiding are left out: to be stopped by one would give it away."""
    return [foe for foe in fight.standing(opposite(who.side)) if not is_hidden(foe)]
