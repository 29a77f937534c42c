"""Reinforcements: held in reserve where no rule or player knows of them, until they are called."""

from collections.abc import Sequence
from typing import Any

from fightlog.scene.checks import known, written
from fightlog.scene.commands.roster import as_recruit, check_numbers, check_recruit, dismiss, enlist
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyDraft
from fightlog_schemas.base import GM
from fightlog_schemas.combatants import Recruit, Wave
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import WaveHeld, WaveReleased


def hold_wave(
    draft: AnyDraft, name: str, recruits: Sequence[Recruit[Any]], combatants: Sequence[str] = ()
) -> None:
    held_back = [known(draft.state, GM, who) for who in dict.fromkeys(combatants)]
    if not (recruits or held_back):
        raise Refusal("illegal", f"The wave {name} needs somebody in it.")
    check_numbers(draft, len(recruits))
    for recruit in recruits:
        check_recruit(draft.state, recruit)
    for who in held_back:
        dismiss(draft, who.id)
    draft.record(WaveHeld(Wave(written(name), (*recruits, *map(as_recruit, held_back)))))


def call_wave(ruleset: AnyRuleset, draft: AnyDraft, name: str, nonce: str) -> None:
    """The map may have changed since it was held, so each comes as near to its place as it can."""
    enlist(ruleset, draft, release_wave(draft, name, arrives=True), nonce, exactly=False)


def release_wave(draft: AnyDraft, name: str, arrives: bool) -> Sequence[Recruit[Any]]:
    if (recruits := draft.state.waves.get(name)) is None:
        raise Refusal("not_found", f"No wave called {name} is in reserve.")
    draft.record(WaveReleased(name, arrives))
    return recruits
