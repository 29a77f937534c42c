"""The openings that come of drafts, and of the party that goes from fight to fight."""

from functools import partial
from typing import Any

from fightlog.core.processor import ruleset_bugs_refused
from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.tables.open_encounters import Repertory
from fightlog.gateway.tables.state import Seating
from fightlog.scene.commands.roster import as_opening, party_of, with_party
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.scene_commands import Open

Opening = Open[Any, Any]
Party = list[Recruit[Any]]


async def as_arranged(encounter: Encounter) -> Opening:
    """As it last stood before it began.

    A draft starts as a new log from this, so that no player can look back at the GM at work.
    """
    await encounter.chapters.read_all()
    return await encounter.compute(partial(_as_arranged, encounter))


def _as_arranged(encounter: Encounter) -> Opening:
    history = encounter.history
    fight = history.head.state
    if fight.phase != "preparing":
        for page in history.replay(1, history.head.seq):
            if page.snapshot.state.phase != "preparing":
                break
            fight = page.snapshot.state
    with ruleset_bugs_refused():
        return as_opening(encounter.ruleset, fight)


async def latest_party(seating: Seating, repertory: Repertory, ruleset: str) -> Party:
    """The party of the fight under this ruleset that was live last, if there was one."""
    for spell in reversed(seating.spells):
        if seating.encounters[spell.encounter].ruleset == ruleset:
            last = await repertory.read(spell.encounter)
            with ruleset_bugs_refused():
                return party_of(last.ruleset, last.history.head.state)
    return []


def joined_by(draft: Opening, party: Party) -> Opening:
    """The party takes its stand-ins' places. An ally whom the GM added to the draft stays."""
    names = {member.name for member in party}
    allies = [r for r in draft.recruits if r.side == "party" and not (r.player or r.name in names)]
    return with_party(draft, [*party, *allies]) if party else draft
