"""The errands of the host or a GM who is setting a table."""

import asyncio
from collections.abc import Mapping
from typing import assert_never

import segno
from msgspec import Raw
from msgspec.json import encode, schema
from msgspec.structs import replace

from fightlog.catalogue.encounters import Drawn, Script, draw_up, sample_script, uploaded_script
from fightlog.catalogue.files import uploaded
from fightlog.catalogue.references import among
from fightlog.catalogue.rulesets import named
from fightlog.core.loop import ruleset_bugs_refused
from fightlog.gateway.hall import Hall
from fightlog.gateway.house import House
from fightlog.gateway.pictures import keep_picture
from fightlog.gateway.shelf import Shelf
from fightlog.scene.ruleset import AnyRuleset
from fightlog_schemas import home
from fightlog_schemas.encounters import EncounterFile


async def answer_errand(
    hall: Hall, errand: home.Errand, files: Mapping[str, bytes], table: str | None
) -> home.Arrangement:
    """`table` is the asker's. With none, it is the host who asks."""
    return await arrange(hall.house, errand, files)


async def arrange(
    house: House, errand: home.Errand, files: Mapping[str, bytes]
) -> home.Arrangement:
    """`files` are the socket's uploads. They are read on a thread, to hold up no fight."""
    match errand:
        case home.ListRulesets():
            return await asyncio.to_thread(_rulesets, house)
        case home.DrawUp(source):
            script = await _script(house, source, files)
            drawn = await asyncio.to_thread(_drawn, house, errand, script)
            for picture in drawn.pictures:
                await keep_picture(house.store, picture, house.limits.picture_bytes)
            return home.DrawnUp(Raw(encode(drawn.opening)), drawn.warnings)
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
        home.SampleView(name, sample_script(ruleset, name, house.limits).file.title or name)
        for name in ruleset.samples
    )


def _drawn(house: House, errand: home.DrawUp, script: Script) -> Drawn:
    # The options go in before the sheets are filled in, since some of them shape a sheet.
    options = script.file.options if errand.options is None else errand.options
    file = replace(script.file, title=errand.title or script.file.title, options=options)
    with ruleset_bugs_refused():
        return draw_up(replace(script, file=file), house.rulesets, house.limits)


async def _script(house: House, source: home.Source, files: Mapping[str, bytes]) -> Script:
    match source:
        case home.FromSample(ruleset, sample):
            return sample_script(named(house.rulesets, ruleset), sample, house.limits)
        case home.FromFiles(names):
            uploads = [uploaded(files, name) for name in dict.fromkeys(names)]
            shelf = tuple((await Shelf(house.store).creatures()).values())
            return await asyncio.to_thread(uploaded_script, uploads, shelf, house.limits)
        case home.FromNothing(ruleset):
            return Script("The encounter", EncounterFile(ruleset, "A new fight"), among((), ()))
    assert_never(source)
