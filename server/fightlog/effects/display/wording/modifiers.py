"""A modifier in words."""

from collections.abc import Iterator

from msgspec.structs import replace

from fightlog.effects.display.wording.predicates import capability, provided
from fightlog.effects.display.wording.voice import (
    Voice,
    an,
    both,
    either,
    is_notation,
    signed,
    spaced,
)
from fightlog_schemas.creatures import ABILITIES
from fightlog_schemas.effects.parts import Modifier
from fightlog_schemas.effects.predicates import If

ROLLS = {
    "attack": "attack rolls",
    "attacked": "attacks against {you}",
    "save": "saves",
    "check": "checks",
    "sought": "checks to find {you}",
    "damage": "damage rolls",
    "damage_taken": "damage taken",
    "healing": "healing given",
    "death_save": "death saves",
    "initiative": "initiative rolls",
    "delay": "delays, in ticks",
    "reaction": "rolls to react",
}
STATS = {
    "ac": "AC",
    "speed": "speed",
    "jump": "long jump in feet",
    "dc": "save DC",
    "critical_range": "critical range",
    "attacks": "number of attacks",
    "reactions": "number of reactions in a round",
    "see_the_unseen": "range of seeing the unseen",
    **{str(ability): f"{ability.title()} score" for ability in ABILITIES},
    "spared": "number of friends left out of an area",
    "recovery": "recovery",
    "size": "size",
    "proficiency": "proficiency bonus",
    **{way: f"{way} speed" for way in ("fly", "swim", "climb", "burrow")},
    **{
        sense: f"range of {sense}"
        for sense in ("darkvision", "blindsight", "tremorsense", "truesight")
    },
}
_THINGS = {
    **dict.fromkeys(("attack", "attacked"), "the attack"),
    **dict.fromkeys(("damage", "damage_taken"), "the blow"),
    "sought": "the check",
    **{roll: f"the {roll}" for roll in ("save", "check", "healing")},
}
_ABLE = {
    "hide": "hide",
    "hide_behind_creatures": "hide behind a larger creature",
    "go_unseen": "go unseen",
    "see_the_unseen": "see the unseen",
    "see_without_eyes": "see through fog and darkness",
    "leave_safely": "move without provoking anyone",
    "keep_speed": "move as fast whatever magic would slow it",
    "share_squares": "enter other creatures' squares and stop there",
    "let_others_in": "let other creatures into its squares",
    "pass_creatures": "move through other creatures",
    "pass_doors": "move through closed doors",
    "pass_larger_creatures": "move through larger creatures",
    "pass_walls": "move through walls, as if they were difficult ground",
    "ignore_natural_difficult_ground": "ignore difficult ground that is not magical",
    "be_a_proxy": "be the proxy of whoever gave this",
    "sense_by_proxy": "see only what its proxy sees",
    "heal_fully": "regain the most that any healing gives",
}
_IGNORES = "ignores "
_BY_OTHERS = "attacked", "sought"
_SHARES = {0: "0", 50: "halved", 200: "doubled"}


def modifier_words(modifier: Modifier, voice: Voice) -> str:
    if "attacked" in modifier.roll:
        voice = voice.on(("attacked",))
    usual = "the attack" if modifier.stat or modifier.counts_as else "the blow"
    usual = "it" if modifier.ignores else usual
    things = {_THINGS.get(roll, "the roll") for roll in modifier.roll}
    voice = replace(voice, thing="the roll" if len(things) > 1 else "".join(things) or usual)
    test, abilities = modifier.if_, ""
    if test and test.ability and modifier.roll and {*modifier.roll} <= {"save", "check"}:
        abilities, test = f"{both(map(str.title, test.ability))} ", replace(test, ability=())
        test = None if test == If() else test
    clauses = [*_on_rolls(modifier, voice, abilities), *_on_a_stat(modifier, voice)]
    ignored = [tag.removeprefix(_IGNORES) for tag in modifier.counts_as if tag.startswith(_IGNORES)]
    if gained := [spaced(tag) for tag in modifier.counts_as if not tag.startswith(_IGNORES)]:
        clauses.append(f"{voice.of('self')} attacks count as {both(gained)}")
    if ignored:
        clauses.append(f"{voice.of('self')} attacks ignore {both(ignored)}")
    if states := both(_states(modifier)):
        clauses.append(voice.says("self", states))
    return (both(clauses) or "nothing changes") + provided(test, voice)


def _bonus(modifier: Modifier, voice: Voice) -> str:
    amount = voice.amount(modifier.add or "0")
    amount = signed(amount) if is_notation(amount) else f"a bonus of {amount}"
    return f"{amount} {modifier.type}" if modifier.type else amount


def _on_rolls(modifier: Modifier, voice: Voice, abilities: str) -> Iterator[str]:
    gets = [_bonus(modifier, voice)] if modifier.add else []
    gets += ["advantage"] * modifier.advantage + ["disadvantage"] * modifier.disadvantage
    against = both(
        ROLLS[roll].format(you=voice.owner) for roll in modifier.roll if roll in _BY_OTHERS
    )
    own = abilities + both(
        ROLLS.get(roll, spaced(roll)) for roll in modifier.roll if roll not in _BY_OTHERS
    )
    if gets and own:
        yield voice.says("self", f"[have|has] {both(gets)} on {own}")
    if gets and against:
        yield f"{against} have {both(gets)}"
    if modifier.no_advantage:
        yield f"{own or against} never have advantage"
    if modifier.maximum:
        yield f"each die of {voice.of('self')} {own or against} shows its most"
    if modifier.die_at_least:
        sides = voice.amount(modifier.die_at_least)
        yield f"{voice.of('self')} damage die has at least {sides} sides"
    if modifier.dice:
        yield f"{voice.of('self')} blow rolls {voice.amount(modifier.dice)} for its own damage"
    if modifier.fails:
        yield voice.says("self", f"[fail|fails] {own or against} with no roll")
    if modifier.critical:
        hits = f"hits on {voice.owner}" if "attacked" in modifier.roll else ""
        yield f"{hits or voice.of('self') + ' hits'} are criticals"
    if modifier.evades:
        save = an(f"{abilities}save")
        yield voice.says(
            "self", f"[take|takes] none on passing {save} for half, and half on failing"
        )


def _on_a_stat(modifier: Modifier, voice: Voice) -> Iterator[str]:
    if modifier.stat is None:
        return
    stat = STATS.get(modifier.stat, spaced(modifier.stat))
    if modifier.at_least:
        yield f"{voice.of('self')} {stat} is at least {voice.amount(modifier.at_least)}"
    if modifier.add:
        floor = f", down to {voice.amount(modifier.down_to)}" if modifier.down_to else ""
        floor += f", up to {voice.amount(modifier.up_to)}" if modifier.up_to else ""
        yield voice.says("self", f"[have|has] {_bonus(modifier, voice)} to {stat}{floor}")
    if (percent := modifier.percent) is not None:
        yield f"{voice.of('self')} {stat} is {_SHARES.get(percent, f'{percent}% of the usual')}"
    if modifier.never_below:
        yield f"{voice.of('self')} {stat} is never below {voice.amount(modifier.never_below)}"
    if modifier.at_most:
        yield f"{voice.of('self')} {stat} is at most {voice.amount(modifier.at_most)}"


def _states(modifier: Modifier) -> Iterator[str]:
    for types, words in (
        (modifier.resist, "[take|takes] half of"),
        (modifier.immune, "[are|is] immune to"),
        (modifier.vulnerable, "[take|takes] double"),
    ):
        if types:
            kinds = ("the chosen type of" if one == "choice" else one for one in types)
            yield f"{words} {both(kinds)} damage"
    # A condition's name is an adjective, and a tag, which has no capital, is a noun.
    if tags := [one for one in modifier.immune_to if one.islower()]:
        yield f"[are|is] immune to {both(tags)}"
    if names := [one for one in modifier.immune_to if not one.islower()]:
        yield f"cannot be {either(names)}"
    if modifier.ignores:
        yield "[are|is] untouched by an action or a zone"
    if modifier.cannot:
        yield f"cannot {either(map(capability, modifier.cannot))}"
    if modifier.can:
        yield f"can {both(_ABLE.get(what, spaced(what)) for what in modifier.can)}"
