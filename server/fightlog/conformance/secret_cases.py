"""The secrets that a fight can keep, each as two openings that differ in nothing else."""

from collections.abc import Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fightlog.conformance.secret_rules import HAZE, MARK, aura, having, takes_features, watchfulness
from fightlog.rehearsal import Rehearsal
from fightlog.scene.board import scenery
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyCombatant
from fightlog_schemas.board import Door, Fog, Grid
from fightlog_schemas.combatants import Gauge, Recruit, Secrecy, Wave
from fightlog_schemas.scene_commands import Open

TRUE_NAME = "Zyxxaroth"
ANNEX_WIDTH = 10

Opening = Open[Any, Any]
Foe = TypeVar("Foe", Recruit[Any], AnyCombatant)


class SecretCase(Struct, frozen=True):
    """A combatant who keeps the secret is last in `other`.

    `whispers` are what the GM says in each fight to a seat that is not watched, and `revealed_by`
    the commands with which the GM would give the secret away. With `is_wounded`, the GM first takes
    some of the keeper's health, since random play may never do so. One that `is_brief` gets fewer
    moves, as nothing will end it early.
    """

    name: str
    plain: Opening
    other: Opening
    whispers: tuple[str, ...] = ()
    revealed_by: tuple[str, ...] = ()
    is_wounded: bool = False
    is_brief: bool = False


def secret_cases(ruleset: AnyRuleset, opening: Opening) -> Iterator[SecretCase]:
    foe = next(recruit for recruit in reversed(opening.recruits) if recruit.side == "foes")
    rest = replace(opening, recruits=tuple(r for r in opening.recruits if r is not foe))
    tougher, toughest = (_toughened(ruleset, foe, by) for by in (37, 74))
    # Its own name may be on its sheet, and so be masked in one fight alone.
    masked = replace(foe, name="Quorrowick", secrecy=Secrecy("shown", "A stranger", "unshown"))
    unmasked = replace(masked, name=TRUE_NAME, portrait="f" * 64)
    hidden = replace(foe, name="Quorrowick", secrecy=Secrecy("hidden", None, "exact"))
    lurker = replace(hidden, name=TRUE_NAME, gauges=tougher)
    yield SecretCase("a true name", _with(rest, masked), _with(rest, unmasked))
    # None of these ever affects play, so one pair of fights keeps them all.
    wolf, lich = (_with(rest, looking_like(masked, kind)) for kind in ("Wolf", "Lich"))
    reserves = Wave(TRUE_NAME, (replace(foe, name=TRUE_NAME),))
    yield SecretCase(
        "what an alias looks like, a whisper, or the GM's notes or reserves",
        wolf,
        replace(lich, notes=TRUE_NAME, waves=(*opening.waves, reserves)),
        whispers=("Run.", TRUE_NAME),
        is_brief=True,
    )
    # Both outlast the first blows, whose lines and cues could tell how much is left.
    hardy, hardier = (_with(rest, replace(masked, gauges=own)) for own in (tougher, toughest))
    yield SecretCase("unshown health", hardy, hardier, is_wounded=True)
    yield SecretCase("who is hiding", _with(rest, hidden), _with(rest, lurker))
    yield _hiding(ruleset, rest, foe, lurker)
    if takes_features(ruleset, foe):
        weak, strong = (_with(rest, having(foe, aura("Grim", dc))) for dc in (11, 19))
        yield SecretCase("the numbers in a foe's features", weak, strong)
    if isinstance(opening.board, Grid):
        yield from _under_fog(ruleset, _placed(ruleset, opening), opening.board, foe)


def _hiding(
    ruleset: AnyRuleset, rest: Opening, foe: Recruit[Any], lurker: Recruit[Any]
) -> SecretCase:
    """It has every way to give itself away: a namesake, an aura, a trigger, and another's."""
    if takes_features(ruleset, foe):
        foe, lurker = having(foe, watchfulness()), having(lurker, aura(TRUE_NAME), MARK)
    alone, second = (_with(rest, replace(foe, name=n)) for n in ("Quorrowick", "Quorrowick 2"))
    pack = _with(second, replace(lurker, name="Quorrowick 1"))
    return SecretCase("that anyone is hiding", alone, pack)


def looking_like(foe: Foe, kind: str) -> Foe:
    """By its name, and by its sheet if that has a key for it."""
    has_icon = "icon" in getattr(foe.sheet, "__struct_fields__", ())
    return replace(foe, name=kind, sheet=replace(foe.sheet, icon=kind) if has_icon else foe.sheet)


def _toughened(ruleset: AnyRuleset, foe: Recruit[Any], by: int) -> dict[str, Gauge]:
    return {
        key: replace(gauge, value=gauge.value + by, maximum=(gauge.maximum or gauge.value) + by)
        for key, gauge in ruleset.gauges(foe.sheet).items()
        if gauge.vital
    }


def _placed(ruleset: AnyRuleset, opening: Opening) -> Opening:
    """Where an unplaced recruit starts depends on the whole map, in which the twins will differ."""
    joined = Rehearsal(ruleset, opening).fight.combatants.values()
    placed = (replace(r, place=who.place) for r, who in zip(opening.recruits, joined, strict=False))
    return replace(opening, recruits=tuple(placed))


def _under_fog(
    ruleset: AnyRuleset, opening: Opening, grid: Grid, foe: Recruit[Any]
) -> Iterator[SecretCase]:
    """The map gains an annex to the east, which stays covered."""
    bare = replace(grid, width=grid.width + ANNEX_WIDTH)
    x = grid.width + 2
    built = replace(
        bare,
        walls=((x, 1, x, grid.height), *grid.walls),
        doors=(*grid.doors, Door((x, 0, x, 1))),
        difficult=((x, 0), *grid.difficult),
        scenery=scenery.painted(bare, "water", [(x, 0, 2, grid.height)]),
    )
    plain = replace(opening, board=bare, fog=Fog(0, ("." * grid.width,) * grid.height))
    revealed_by = "set_fog", "paint_fog", "edit_grid"
    drawn = replace(plain, board=built)
    yield SecretCase("what is drawn under fog", plain, drawn, (), revealed_by, is_brief=True)
    lurker = replace(foe, name=TRUE_NAME, place=(x, 0))
    if takes_features(ruleset, foe):
        # The far end of the annex is in view, and its covered wall would cut a zone off from it.
        half = ANNEX_WIDTH // 2
        ends = Fog(0, ("." * grid.width + "#" * half + "." * half,) * grid.height)
        party = (having(one, HAZE) if one.side == "party" else one for one in plain.recruits)
        hazy = replace(plain, fog=ends, recruits=tuple(party))
        walled = replace(hazy, board=built)
        yield SecretCase("a wall that shapes a zone", hazy, walled, (), revealed_by, is_brief=True)
        lurker = having(lurker, aura(TRUE_NAME))
    yield SecretCase("who is under fog", plain, _with(plain, lurker), revealed_by=revealed_by)


def _with(opening: Opening, recruit: Recruit[Any]) -> Opening:
    return replace(opening, recruits=(*opening.recruits, recruit))
