"""Fifth-edition stat blocks, in the shape of the 5e-database project. Other formats become it."""

from fightlog.files.importers.decoding import Json
from fightlog.files.importers.monsters.creature import stat_block
from fightlog.files.importers.monsters.records import KNOWN_KEYS, read_monster
from fightlog.files.importers.notes import ImportNotes
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.limits import Limits


def read_record(record: Json, notes: ImportNotes, limits: Limits) -> StatBlock:
    creature = stat_block(read_monster(record), notes, limits)
    notes.unread(record, KNOWN_KEYS)
    return creature
