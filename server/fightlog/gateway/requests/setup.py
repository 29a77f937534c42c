"""What the host or a GM asks for while setting up a table, and the pictures that seats upload."""

import asyncio
from typing import Any, assert_never, cast

import segno
from msgspec import Raw, to_builtins
from msgspec.json import schema

from fightlog.files import jobs
from fightlog.files.documents import uploaded
from fightlog.files.encounters.options import with_table_options
from fightlog.files.encounters.reading import EncounterDocument, sample_document
from fightlog.files.encounters.references import uploads_folder
from fightlog.files.rulesets import named
from fightlog.gateway.context import ServerContext
from fightlog.gateway.http.pictures import keep_picture
from fightlog.gateway.requests.import_export import deliver, library_meant, run_job
from fightlog.gateway.requests.record_secrets import count_secrets
from fightlog.gateway.requests.session import Session
from fightlog.scene.ruleset import AnyRuleset
from fightlog_schemas import home
from fightlog_schemas.encounters import EncounterFile
from fightlog_schemas.frames import Arrange, Arranged, Uploaded, UploadPicture


async def handle_setup(session: Session, frame: Arrange) -> Arranged:
    match request := frame.errand:
        case home.ListRulesets():
            return Arranged(frame.id, await asyncio.to_thread(_rulesets, session.context))
        case home.DrawUp():
            return Arranged(frame.id, cast(home.DrawnUp, await _build_opening(session, request)))
        case home.DrawQrCode(link):
            picture = segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
            return Arranged(frame.id, home.QrCode(picture))
        case home.CountSecrets():
            return Arranged(frame.id, await count_secrets(session, request))
    assert_never(request)


async def upload_picture(session: Session, page: UploadPicture) -> Uploaded | None:
    most = session.context.sizes(session.actor.role).picture_bytes
    if (picture := await session.picture.take(page, most)) is None:
        return None
    if session.role == "player":
        session.table.count_portrait(session.actor)
    return Uploaded(page.id, await keep_picture(session.context.store, picture, most))


def _rulesets(context: ServerContext) -> home.RulesetsListed:
    return home.RulesetsListed(
        tuple(
            home.RulesetView(
                game.id, game.title, schema(game.options), _samples(context, game), game.is_default
            )
            for game in context.rulesets.values()
        )
    )


def _samples(context: ServerContext, ruleset: AnyRuleset) -> tuple[home.SampleView, ...]:
    return tuple(
        home.SampleView(name, sample_document(ruleset, name, context.limits).file.title or name)
        for name in ruleset.samples
    )


async def _build_opening(session: Session, request: home.DrawUp) -> Raw:
    context, table = session.context, await library_meant(session, request.table)
    match request.source:
        case home.FromFiles(names):
            uploads = [uploaded(session.files.paths, name) for name in dict.fromkeys(names)]
            return await run_job(session, table, jobs.opening_from_uploads, uploads, request)
        case home.FromSample(ruleset, sample):
            document = sample_document(named(context.rulesets, ruleset), sample, context.limits)
        case home.FromNothing(ruleset):
            options = await _latest_options(session, table, ruleset)
            file = EncounterFile(ruleset, "A new fight", options=options)
            document = EncounterDocument("The encounter", file, uploads_folder((), ()))
    house = (await session.registry.libraries.lookup(table)).table.house
    document = with_table_options(document, house.options)
    drawn = asyncio.to_thread(
        jobs.opening_from_document, document, request, context.rulesets, context.limits
    )
    return await deliver(context, await drawn)


async def _latest_options(session: Session, table_id: str | None, ruleset: str) -> dict[str, Any]:
    """Those of the table's last fight in this game, whatever it has played since."""
    if table_id:
        table = await session.registry.require(table_id)
        for period in reversed(table.state.live_periods):
            listed = table.state.encounters.get(period.encounter)
            if listed and listed.ruleset == ruleset:
                last = await table.members.encounters.read(listed.id)
                return dict(to_builtins(last.history.head.state.options))
    return {}
