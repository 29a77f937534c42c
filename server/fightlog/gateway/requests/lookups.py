"""Answers to what is looked up while preparing. Nothing here writes to a fight."""

from functools import cache
from typing import Any, assert_never, cast

from msgspec import Raw, to_builtins
from msgspec.json import Decoder, encode, schema

from fightlog.core.decoding import decode
from fightlog.core.log_commands import require_gm
from fightlog.core.processor import ruleset_bugs_refused
from fightlog.files import jobs
from fightlog.files.creatures import name_key
from fightlog.files.documents import uploaded
from fightlog.files.encounters.references import caveat
from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.requests import import_export
from fightlog.gateway.tables.registry import Hall
from fightlog.scene.commands.sheets import sheet_to_edit
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog.scene.views.cards import card_for
from fightlog_schemas import reference
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.combatants import Combatant, Secrecy
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.refusals import Refusal

Sitting = tuple[Actor, Encounter]
"""A seat, and the encounter that its socket follows."""


async def consult(
    hall: Hall,
    files: import_export.Files,
    query: reference.Query,
    sitting: Sitting | None,
    table: str | None = None,
) -> reference.Finding:
    """With no `sitting` or `table`, it is the host who asks. `files` are their uploads."""
    actor, encounter = sitting or (GM, None)
    is_open_to_players = isinstance(
        query, reference.GetForms | reference.GetSheet | reference.FillIn
    )
    if not (is_open_to_players and actor.role == "player"):
        require_gm(actor)
    if isinstance(query, reference.LibraryQuery):
        meant = await hall.table_meant(table, query.table)
        return cast(reference.Finding, await _about_library(hall, meant, files, query))
    if encounter is None:
        raise Refusal("unauthorised", "Only a seat can ask that.")
    if isinstance(query, reference.FileQuery):
        return cast(reference.Finding, await _about_file(hall, table, encounter, files, query))
    if isinstance(query, reference.AdoptCreature):
        creature = (await hall.libraries.lookup(table)).creature(query.name, query.library)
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
            case reference.AdoptCreature():
                return _fresh(ruleset, fight, ruleset.adopt(creature, fight.options), creature)
            case _:
                assert_never(query)


async def _about_library(
    hall: Hall, table: str | None, files: import_export.Files, query: reference.LibraryQuery
) -> reference.Finding | Raw:
    """An answer that may be long comes already encoded, which its frame takes just as well."""
    match query:
        case reference.SearchBestiary():
            return await (await hall.libraries.lookup(table)).search(query)
        case reference.ShelveFile():
            return await import_export.shelve(hall, table, files, query)
        case reference.TakeDown(names):
            found = await (await hall.libraries.lookup(table)).spelt_as(names)
            jobs.require_sendable(sum(len(held.stored) for held in found), hall.house.limits)
            creatures = cast(tuple[StatBlock, ...], [Raw(held.stored) for held in found])
            return Raw(encode(reference.StatBlocks(creatures)))
        case reference.Unshelve(name):
            if await hall.libraries.of(table).remove(name):
                return reference.Unshelved()
            if table and name_key(name) in await hall.libraries.of(None).holdings():
                why = f"{name} is in the host's library, which only the host can change."
                raise Refusal("unauthorised", why)
            raise Refusal("not_found", f"The library has no creature called {name}.")
    assert_never(query)


async def _about_file(
    hall: Hall,
    table: str | None,
    encounter: Encounter,
    files: import_export.Files,
    query: reference.PreviewFile | reference.MusterFile | reference.SaveFight,
) -> reference.Finding | Raw:
    ruleset, fight = encounter.ruleset, encounter.history.head.state
    match query:
        case reference.PreviewFile(name, scale):
            upload = uploaded(files, name)
            return await import_export.read(hall, table, jobs.preview, upload, ruleset.id, scale)
        case reference.MusterFile(name, summoned):
            arguments = uploaded(files, name), ruleset.id, fight.options, summoned
            return await import_export.read(hall, table, jobs.muster, *arguments)
        case reference.SaveFight(party_only):
            return await import_export.save(hall, table, ruleset, fight, party_only)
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
