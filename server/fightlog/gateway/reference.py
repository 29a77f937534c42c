"""Answers to what is looked up while preparing. Nothing here writes to a fight."""

from collections.abc import Mapping
from functools import cache
from typing import Any, assert_never

from msgspec import to_builtins
from msgspec.json import Decoder, schema

from fightlog.catalogue.creatures import Creatures, filed_as, packaged, search
from fightlog.catalogue.mustering import glance_at
from fightlog.catalogue.references import caveat
from fightlog.catalogue.typed import spelling
from fightlog.core.decoding import decode
from fightlog.core.loop import ruleset_bugs_refused
from fightlog.core.rewinds import require_gm
from fightlog.gateway import importing
from fightlog.gateway.encounter import Encounter
from fightlog.gateway.hall import Hall
from fightlog.scene.cards import card_for
from fightlog.scene.fight import AnyFight
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.sheets import sheet_to_edit
from fightlog_schemas import reference
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.combatants import Combatant, Secrecy
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.refusals import Refusal

Sitting = tuple[Actor, Encounter]
"""A seat, and the encounter that its socket follows."""


async def consult(
    hall: Hall,
    files: Mapping[str, bytes],
    query: reference.Query,
    sitting: Sitting | None,
    table: str | None = None,
) -> reference.Finding:
    """With no `sitting`, it is the host who asks. `files` are those that they have uploaded."""
    shelf = hall.shelf
    actor, encounter = sitting or (GM, None)
    is_open_to_players = isinstance(
        query, reference.GetForms | reference.GetSheet | reference.FillIn
    )
    if not (is_open_to_players and actor.role == "player"):
        require_gm(actor)
    if isinstance(query, reference.SearchBestiary):
        return _glances(await shelf.creatures(), query)
    if isinstance(query, reference.Unshelve):
        await shelf.take_off(query.name)
        return reference.Unshelved()
    if isinstance(query, reference.TakeDown):
        names = set(map(spelling, query.names))
        on_shelf = (await shelf.creatures()).values()
        return reference.StatBlocks(tuple(one for one in on_shelf if spelling(one.name) in names))
    if isinstance(query, reference.ShelveFile):
        return await importing.shelve(hall.house, shelf, files, query)
    if encounter is None:
        raise Refusal("unauthorised", "Only a seat can ask that.")
    if isinstance(query, reference.FileQuery):
        return await importing.answer(hall.house, encounter, files, query)
    shelved = await shelf.creatures() if isinstance(query, reference.AdoptCreature) else {}
    ruleset, fight = encounter.ruleset, encounter.history.head.state
    # A spell written into the options may be a surprise that the GM is keeping for a foe.
    known_options = fight.options if actor == GM else ruleset.options()
    with ruleset_bugs_refused():
        match query:
            case reference.GetForms():
                known = to_builtins(dict(ruleset.known(known_options)))
                return reference.Forms(*_schemas(ruleset), known)
            case reference.GetSheet(combatant):
                sheet, revision = sheet_to_edit(fight, actor, combatant)
                return reference.CurrentSheet(revision, to_builtins(sheet))
            case reference.FillIn(written):
                typed = decode(Decoder(ruleset.written_sheet), written, "The sheet")
                ruleset.fill_in(typed, known_options)  # Refuses the names that it may not know.
                return _fresh(ruleset, fight, ruleset.fill_in(typed, fight.options))
            case reference.AdoptCreature(name):
                creature = _creature(shelved, name)
                return _fresh(ruleset, fight, ruleset.adopt(creature, fight.options), creature)
            case _:
                assert_never(query)


@cache
def _schemas(ruleset: AnyRuleset) -> tuple[reference.Json, reference.Json]:
    return schema(ruleset.sheet), schema(ruleset.written_sheet)


def _fresh(
    ruleset: AnyRuleset, fight: AnyFight, sheet: Any, creature: StatBlock | None = None
) -> reference.FreshSheet:
    full = ruleset.gauges(sheet)
    who = Combatant(
        id="fresh",
        name=creature.name if creature else "",
        side="foes" if creature else "party",
        sheet=sheet,
        gauges=creature.wounded(full) if creature else full,
        player=None,
        place=None,
        size=creature.size if creature else 1,
        secrecy=Secrecy(health=ruleset.foe_health if creature else "exact"),
    )
    card = card_for(ruleset, fight, GM, who, who)
    warning = caveat(ruleset, creature) if creature else None
    return reference.FreshSheet(to_builtins(sheet), who.gauges, card, warning)


def _creature(shelved: Creatures, name: str) -> StatBlock:
    if creature := shelved.get(filed_as(name)) or packaged().get(filed_as(name)):
        return creature
    raise Refusal("not_found", f"The bestiary has no creature called {name}.")


def _glances(shelved: Creatures, query: reference.SearchBestiary) -> reference.Glances:
    creatures = {**packaged(), **shelved}
    found = search(creatures, query.text)
    page = ((creatures[name], name in shelved) for name in found[query.skip :][: query.most])
    glances = (glance_at(one, shelved=own) for one, own in page)
    return reference.Glances(tuple(glances), len(found))
