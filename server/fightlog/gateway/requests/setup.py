"""The errands of the host or a GM who is setting a table."""

import asyncio
from typing import assert_never, cast

import segno
from msgspec import Raw
from msgspec.json import schema

from fightlog.files import jobs
from fightlog.files.documents import uploaded
from fightlog.files.encounters.reading import EncounterDocument, sample_document
from fightlog.files.encounters.references import among
from fightlog.files.rulesets import named
from fightlog.gateway.context import House
from fightlog.gateway.requests import import_export
from fightlog.gateway.tables.registry import Hall
from fightlog.scene.ruleset import AnyRuleset
from fightlog_schemas import home
from fightlog_schemas.encounters import EncounterFile


async def answer_errand(
    hall: Hall, errand: home.Errand, files: import_export.Files, table: str | None
) -> home.Arrangement:
    """`files` are the socket's uploads, and `table` is its table. The host has none."""
    match errand:
        case home.ListRulesets():
            return await asyncio.to_thread(_rulesets, hall.house)
        case home.DrawUp():
            meant = await hall.table_meant(table, errand.table)
            return cast(home.DrawnUp, await _draw_up(hall, meant, errand, files))
        case home.DrawQrCode(link):
            return home.QrCode(segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True))
    assert_never(errand)


def _rulesets(house: House) -> home.RulesetsListed:
    return home.RulesetsListed(
        tuple(
            home.RulesetView(game.id, game.title, schema(game.options), _samples(house, game))
            for game in house.rulesets.values()
        )
    )


def _samples(house: House, ruleset: AnyRuleset) -> tuple[home.SampleView, ...]:
    return tuple(
        home.SampleView(name, sample_document(ruleset, name, house.limits).file.title or name)
        for name in ruleset.samples
    )


async def _draw_up(
    hall: Hall, table: str | None, errand: home.DrawUp, files: import_export.Files
) -> Raw:
    house = hall.house
    match errand.source:
        case home.FromFiles(names):
            uploads = [uploaded(files, name) for name in dict.fromkeys(names)]
            return await import_export.read(hall, table, jobs.draw_up_files, uploads, errand)
        case home.FromSample(ruleset, sample):
            script = sample_document(named(house.rulesets, ruleset), sample, house.limits)
        case home.FromNothing(ruleset):
            script = EncounterDocument(
                "The encounter", EncounterFile(ruleset, "A new fight"), among((), ())
            )
    drawn = asyncio.to_thread(jobs.draw_up_script, script, errand, house.rulesets, house.limits)
    return await import_export.deliver(house, await drawn)
