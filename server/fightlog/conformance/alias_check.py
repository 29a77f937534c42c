"""That an alias holds, even when everything on the sheet behind it bears the true name."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from fightlog.conformance.random_play import UNOFFERED, moves, play, require
from fightlog.conformance.secret_cases import TRUE_NAME
from fightlog.conformance.secret_rules import aura, curse, having, takes_features
from fightlog.history.why import rule_texts
from fightlog.rehearsal import Rehearsal
from fightlog.scene.lines.build import describe_commits, lines_for
from fightlog.scene.rules.odds_calculator import OddsCalculator
from fightlog.scene.ruleset import AnyRuleset
from fightlog_clients.choosing import fill
from fightlog_schemas.base import SPECTATOR, Actor
from fightlog_schemas.combatants import Recruit, Secrecy
from fightlog_schemas.scene_commands import Open

_UNMASKING = "set_secrecy", "hand_over", "call_wave"


def aliases_hold(ruleset: AnyRuleset, opening: Open[Any, Any], seed: int) -> None:
    """Nothing that an outsider is sent has a true name from an attack, feature or condition."""
    recruits = (_aliased(ruleset, one) if one.side == "foes" else one for one in opening.recruits)
    rehearsal = Rehearsal(ruleset, replace(opening, recruits=tuple(recruits)), seed)
    for move in moves(rehearsal, seed):
        # Made-up commands hand the foes' sheets to players.
        if move[1].key == UNOFFERED or move[1].command["type"] in _UNMASKING:
            continue
        commits = play(rehearsal, move)
        prepared = describe_commits(ruleset, commits)
        for actor in (*rehearsal.seats()[1:3], SPECTATOR):
            lines = lines_for(actor, prepared)
            sent = (
                rehearsal.view(actor),
                lines,
                [rule_texts(ruleset, actor, applied, lines) for applied in commits[-1:]],
                _odds_of_replies(rehearsal, actor),
            )
            text = msgspec.json.encode(sent).decode().lower()
            at = text.find(TRUE_NAME.lower())
            require(at < 0, f"{actor.seat} can see through an alias: {text[: at + 60][-200:]}")


def _odds_of_replies(rehearsal: Rehearsal, actor: Actor) -> list[object]:
    """A foe's deeds come into a player's odds by the questions that they raise."""
    asked = [one for one in rehearsal.view(actor).offers if one.group in ("prompt", "request")]
    scales = OddsCalculator(rehearsal.ruleset, rehearsal.history.head, actor)
    return [scales.preview(msgspec.json.encode(fill(offer))) for offer in asked]


def _aliased(ruleset: AnyRuleset, foe: Recruit[Any]) -> Recruit[Any]:
    sheet = msgspec.to_builtins(foe.sheet)
    marked = msgspec.convert(_marked(sheet, set(_names(sheet))), ruleset.sheet)
    foe = replace(foe, sheet=marked)
    if takes_features(ruleset, foe):
        foe = having(foe, aura(TRUE_NAME), curse(TRUE_NAME))
    return replace(
        foe,
        name=TRUE_NAME,
        player=None,
        gauges={},
        conditions=(*foe.conditions, f"{TRUE_NAME} Form"),
        secrecy=Secrecy("shown", "A stranger", "exact"),
    )


def _names(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (value[key].lower() for key in ("name", "condition") if value.get(key))
        value = [*value.values()]
    if isinstance(value, list | tuple):
        for part in value:
            yield from _names(part)


def _marked(value: Any, names: set[str]) -> Any:
    """In lists too, where one entry refers to another."""

    def mark(name: Any) -> Any:
        is_name = isinstance(name, str) and name.lower() in names
        return f"{TRUE_NAME} {name[:90]}" if is_name else _marked(name, names)

    if isinstance(value, dict):
        return {
            key: mark(part) if key in ("name", "condition") else _marked(part, names)
            for key, part in value.items()
        }
    return [mark(part) for part in value] if isinstance(value, list | tuple) else value
