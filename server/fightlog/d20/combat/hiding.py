"""Hiding, searching and being found."""

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20.combat.nearby import is_hidden, within
from fightlog.d20.combat.rolls import D20Roll, passes, total_against
from fightlog.d20.conditions import HIDDEN, suffer
from fightlog.d20.events import Found, Hid, Searched
from fightlog.d20.sheet.sheet import skill_bonus
from fightlog.d20.state import state_of
from fightlog.effects.query.map.layouts import way
from fightlog.effects.query.map.space import ANY_DISTANCE_FT, is_dim_to, locates, near, sees
from fightlog.scene import body_of, opposite, relieve, show
from fightlog.scene.board import squares
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.creatures import SKILLS
from fightlog_schemas.effects.work import Moment
from fightlog_schemas.scene_events import SecrecyChanged
from fightlog_schemas.terms import Total


def passive(
    fight: AnyFight, who: AnyCombatant, skill: str, sought: AnyCombatant | None = None
) -> int:
    """Advantage on the check adds 5, and disadvantage takes 5 off, as dim light does."""
    moment = Moment(who.id, sought.id if sought else None, skill, ("check", SKILLS[skill], skill))
    check = effects.on_roll(fight, moment)
    hindered = sought is not None and is_dim_to(fight, who, sought)
    edge = bool(check.advantage) - bool(check.disadvantage or hindered)
    return 10 + skill_bonus(who.sheet, skill) + 5 * edge


def is_watched(fight: AnyFight, who: AnyCombatant, *, knowingly: bool = False) -> bool:
    """The GM rules otherwise by making it Concealed.

    Until it tries, it goes `knowingly`: by the foes that it can place, lest the rest be given away.
    """
    if "hide" in (able := effects.loadout(fight, who).can):
        return False
    # Whether its foes know where it is does not come into it.
    plain = replace(who, in_sight=True, secrecy=replace(who.secrecy, presence="shown"))
    foes = (foe for foe in _open_foes(fight, who) if not knowingly or locates(who, foe))
    watchers = (foe for foe in foes if sees(fight, foe, plain))
    if "hide_behind_creatures" in able:
        return not all(_is_screened(fight, who, foe) for foe in watchers)
    return any(watchers)


def _is_screened(fight: AnyFight, who: AnyCombatant, foe: AnyCombatant) -> bool:
    """A larger creature stands between them. With no grid, a larger friend at hand will do."""
    size, own, theirs = effects.size_of(fight, who), body_of(who), body_of(foe)
    known = (one for one in fight.standing() if one is not foe and locates(who, one))
    larger = [one for one in known if effects.size_of(fight, one) > size]
    if own is None or theirs is None:
        return any(one.side == who.side and near(fight, who, one, SQUARE_FT) for one in larger)
    taken = {square for body in filter(None, map(body_of, larger)) for square in squares(body)}
    return not any(taken.isdisjoint(way(a, b)) for a in squares(theirs) for b in squares(own))


def dc_to_hide(fight: AnyFight, who: AnyCombatant) -> int:
    """The sharpest passive Perception among its foes."""
    foes = _open_foes(fight, who)
    return max((passive(fight, foe, "perception", who) for foe in foes), default=0)


def dc_to_find(fight: AnyFight, hider: AnyCombatant) -> int:
    rolled = state_of(fight).stealth.get(hider.id)
    return passive(fight, hider, "stealth") if rolled is None else rolled


def hiders_in_view(fight: AnyFight, who: AnyCombatant) -> list[AnyCombatant]:
    foes = fight.standing(opposite(who.side))
    return [foe for foe in foes if is_hidden(foe) and within(fight, who, foe, ANY_DISTANCE_FT)]


def hide(draft: AnyDraft, who: AnyCombatant, roll: D20Roll) -> None:
    hidden = roll.moment.outcome == "success"
    draft.record(Hid(who.id, hidden, roll.moment.total or Total.of()))
    if hidden and who.side == "foes":
        draft.record(SecrecyChanged(who.id, replace(who.secrecy, presence="hidden")))
    elif hidden:
        suffer(draft, who.id, HIDDEN)


def search(draft: AnyDraft, who: AnyCombatant, roll: D20Roll) -> None:
    """Perception against the Stealth of each hidden foe in its line of sight."""
    fight, total = draft.state, roll.moment.total or Total.of()
    draft.record(Searched(who.id, total))
    for foe in hiders_in_view(fight, who):
        if passes(fight, total_against(draft, roll, foe), dc_to_find(fight, foe)):
            find(draft, foe.id, by=who.id)


def find(draft: AnyDraft, hider: str, by: str) -> None:
    if reveal(draft, draft.state.combatants[hider]):
        draft.record(Found(hider, by))


def reveal(draft: AnyDraft, who: AnyCombatant) -> bool:
    """Whether there was anything to reveal."""
    before = draft.state
    show(draft, who)
    relieve(draft, who.id, HIDDEN)
    return draft.state is not before


def _open_foes(fight: AnyFight, who: AnyCombatant) -> list[AnyCombatant]:
    """Foes in hiding are left out: to be stopped by one would give it away."""
    return [foe for foe in fight.standing(opposite(who.side)) if not is_hidden(foe)]
