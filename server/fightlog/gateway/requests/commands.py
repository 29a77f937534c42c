"""A seat's command, checked against what its table allows before the fight hears of it."""

from msgspec.json import encode

from fightlog.core.decoding import decode
from fightlog.core.processor import Submission
from fightlog.gateway.encounters.encounter import Encounter, encounter_stream
from fightlog.gateway.encounters.writer import command_key
from fightlog.gateway.sockets.member import Guest
from fightlog.gateway.tables.player_names import as_seated
from fightlog.gateway.tables.state import Seating
from fightlog.gateway.tables.table import Table
from fightlog.store import Store
from fightlog_schemas.base import GM, SPECTATOR, Actor
from fightlog_schemas.frames import Act
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Begin, Whisper


async def act(store: Store, table: Table, guest: Guest, frame: Act) -> int:
    actor = table.seating.as_spelt_in(frame.encounter, guest.actor)
    if actor == SPECTATOR:
        # First of all: any other refusal could tell a delayed spectator of the present.
        raise Refusal("unauthorised", "Spectators can only watch.")
    try:
        encounter = await table.followed(guest, frame.encounter)
        submission = _submission(table.seating, encounter, actor, frame)
    except Refusal:
        if frame.encounter in table.seating.encounters:
            stream, key = encounter_stream(frame.encounter), command_key(actor, frame.id)
            if seq := await store.find(stream, key):
                return seq
        raise
    return await encounter.submit(submission)


def _submission(seating: Seating, encounter: Encounter, actor: Actor, frame: Act) -> Submission:
    is_draft = seating.taking_commands(encounter.id).draft
    if frame.faces and actor != GM and not seating.physical_dice:
        raise Refusal("unauthorised", "The GM has not allowed physical dice at this table.")
    typed = decode(encounter.history.decider.commands, frame.command, "The command")
    if is_draft and isinstance(typed, Begin):
        raise Refusal("illegal", "This is a draft. Start it for the table, then begin.")
    if actor == GM or isinstance(typed, Whisper):
        typed = as_seated(seating, encounter.id, typed)
    command = encode(typed)
    return Submission(actor, frame.id, frame.marker, command, frame.faces)
