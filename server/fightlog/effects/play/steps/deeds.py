"""The `deed` step. In a game that has no way of its own, all but an escape go to the GM."""

from msgspec.structs import replace

from fightlog.effects.game import Tasks, game_of
from fightlog.scene.state import AnyCombatant, AnyDraft
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.work import Asking, DoSteps, Use

USUAL_ESCAPE_DC = "10"
FREED = (d.End(("this",), to="self"),)


def do_deed(draft: AnyDraft, use: Use, step: d.Deed, target: AnyCombatant) -> Tasks:
    if own_way := game_of(draft.state).deed:
        return own_way(draft, use, step.deed, target)
    if step.deed != "escape":
        question = d.Gm(f"Settle the attempt to {step.deed}.")
        return [Asking(replace(use, targets=(target.id,)), question)]
    dc = escape_dc(draft.state.combatants[use.owner], use) or USUAL_ESCAPE_DC
    return [DoSteps(use, (d.Check("athletics", dc, FREED, to="self"),))]


def escape_dc(who: AnyCombatant, use: Use) -> str | None:
    """That of whatever brought the condition, if a definition did."""
    values = next((one.values for one in who.conditions if one.id == use.instance), {})
    return values.get("escape_dc") or values.get("dc")
