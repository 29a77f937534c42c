"""Deeds, calls and stakes in words, for lines, notices and offers alike."""

from collections.abc import Callable

from fightlog.effects import in_brief
from fightlog.rulesets.notdnd.conversation.checks import Check, Deed, Stakes
from fightlog.rulesets.notdnd.sheet.library import PHRASES
from fightlog.scene import counted, mention
from fightlog_schemas.creatures import Ability

Naming = Callable[[str], str]


def aim(deed: Deed, lead: str = "", name: Naming = mention) -> str:
    """What a roll is for, to follow a name or "to": "attack the ogre with Longsword".

    `lead` comes first, unless the deed was only spoken and there is nothing to add.
    """
    target, terms = deed.target and name(deed.target), deed.verb == "do" and _proposed(deed)
    what = deed.name[:1].lower() + deed.name[1:] if deed.verb == "exploit" else deed.name
    place = list(deed.place) if isinstance(deed.place, tuple) else deed.place
    words = PHRASES.say("aim", verb=deed.verb, name=what, target=target, place=place, terms=terms)
    return lead + words if words else ""


def _proposed(deed: Deed) -> str:
    """A one-off's terms, which the GM agrees to by calling for its roll."""
    terms = [*filter(None, map(in_brief, deed.steps))]
    terms += [f"takes {counted(deed.takes_rounds, 'round')}"] if deed.takes_rounds else []
    return f" ({', '.join(terms)})" if terms else ""


def with_no_ability(deed: Deed) -> str:
    if deed.bonus is not None and deed.ability is None:
        return "Attack" if deed.verb == "attack" else "Potency"
    return "Defence" if deed.verb == "defend" else "Luck"


def rolling(deed: Deed, ability: Ability | None, dc: int) -> str:
    """Such as "Strength, DC 13"."""
    return f"{ability.title() if ability else with_no_ability(deed)}, DC {dc}"


def price(stakes: Stakes, deed: Deed, name: Naming = mention) -> str:
    """What will happen to the character. Damage is never told bare (ND-4)."""
    if stakes.failure or not stakes.damage:
        return stakes.failure.rstrip(".")
    if deed.target and deed.forced:
        return f"{name(deed.target)}'s {deed.name} strikes home"
    if deed.target and deed.verb in ("attack", "exploit"):
        return f"left open to a blow from {name(deed.target)}"
    return "it ends in injury"


def at_stake(stakes: Stakes, deed: Deed, name: Naming = mention) -> str:
    failure = price(stakes, deed, name) or "nothing"
    return f"{failure} ({stakes.damage} damage)" if stakes.damage else failure


def the_call(check: Check, who: str) -> str:
    terms = rolling(check.deed, check.ability, check.dc) + aim(check.deed, ", to ")
    half = " On a success: half the damage." if check.deed.half and check.stakes.damage else ""
    return f"{who} must roll {terms}. On a failure: {at_stake(check.stakes, check.deed)}.{half}"
