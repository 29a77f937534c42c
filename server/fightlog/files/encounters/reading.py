"""Reading an encounter file into the command that opens it."""

import os
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import as_file
from pathlib import Path, PureWindowsPath
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fightlog.core.conversion import as_type, suggestion
from fightlog.files.documents import Document, read_document, require_within_limit
from fightlog.files.encounters.boards import board_of
from fightlog.files.encounters.members import EntryContext, recruits_of, require_room
from fightlog.files.encounters.references import (
    Folder,
    Resolved,
    is_named_in_another,
    is_toml,
    resolve,
    uploads_folder,
)
from fightlog.files.encounters.rules import EncounterRules
from fightlog.files.importers.notes import LONGEST_NAME, one_line, shortened
from fightlog.files.packs import documents_at, is_pack
from fightlog.files.rulesets import Rulesets, named
from fightlog.scene.checks import blaming
from fightlog.scene.ruleset import AnyRuleset
from fightlog_schemas.base import Side
from fightlog_schemas.combatants import Recruit, Wave
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.effects.packs import Pack
from fightlog_schemas.encounters import EncounterFile
from fightlog_schemas.limits import LIMITS, Limits
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Open

Opening = Open[Any, Any]


class EncounterDocument(Struct, frozen=True):
    """An encounter as it was written, and where its references lead. `name` is for messages."""

    name: str
    file: EncounterFile
    folder: Folder


class BuiltOpening(Struct, frozen=True):
    """Each warning is of something read only in part. The opening names the pictures by hash."""

    opening: Opening
    warnings: tuple[str, ...]
    pictures: tuple[bytes, ...]


def read_encounter(source: str, rulesets: Rulesets, limits: Limits = LIMITS) -> Opening:
    encounter = read_encounter_document(source, rulesets, limits)
    return build_opening(encounter, rulesets, limits).opening


def read_encounter_document(source: str, rulesets: Rulesets, limits: Limits) -> EncounterDocument:
    """`source` is a TOML file, a ruleset's id for its first sample, or `id/sample`."""
    path = Path(source)
    game, _, sample = source.casefold().partition("/")
    # Not `Path.is_file`, which raises for a name that is too long.
    if path.suffix or os.path.isfile(source) or (sample and game not in rulesets):  # noqa: PTH113
        return _on_disk(path, limits)
    return sample_document(named(rulesets, game), sample, limits)


def sample_document(ruleset: AnyRuleset, sample: str, limits: Limits) -> EncounterDocument:
    """With no name, the first."""
    samples = ruleset.samples
    if sample and sample not in samples:
        hint = suggestion(sample, samples)
        raise Refusal("not_found", f"{ruleset.id} has no sample `{sample}`. {hint}")
    with as_file(samples[sample or next(iter(samples))]) as packaged:
        return _on_disk(packaged, limits)


def uploaded_document(
    uploads: Sequence[Document],
    library: Sequence[StatBlock],
    limits: Limits,
    packs: Sequence[Pack] = (),
) -> EncounterDocument:
    """The one encounter among these files. It can name only the others."""
    for upload in uploads:
        require_within_limit(upload.name, len(upload.content), limits)
    found = [*filter(is_toml, uploads)]
    if len(found) > 1:
        found = [one for one in found if not is_named_in_another(one, found)] or found
        found = [one for one in found if not is_pack(one)] or found
    if len(found) > 1:
        names = f"{found[0].name} and {found[1].name}"
        raise Refusal("malformed", f"{names} both look like encounters. Remove one of them.")
    if not found:
        why = (
            "Add the .toml file that names it. To bring in monsters, a party or a map with no "
            "such file, start from nothing and drop it on the GM screen."
        )
        raise Refusal("malformed", f"{uploads[0].name} is not an encounter. {why}")
    return _parse(found[0], uploads_folder(uploads, library, packs))


def build_opening(encounter: EncounterDocument, rulesets: Rulesets, limits: Limits) -> BuiltOpening:
    with blaming(encounter.name):
        ruleset = named(rulesets, encounter.file.ruleset)
        found = resolve(encounter.file, encounter.folder, limits)
        opening = _opening(found, ruleset, limits)
        warnings = *_title_warnings(encounter), *found.warnings, *found.caveats(ruleset)
        return BuiltOpening(opening, warnings, found.pictures)


def _title_warnings(encounter: EncounterDocument) -> Iterator[str]:
    stem = one_line(PureWindowsPath(encounter.name).stem)
    if encounter.file.title == shortened(stem) != stem:
        yield f"Its title, the file's name, was cut to {LONGEST_NAME} characters. Give a `title`."


def _on_disk(path: Path, limits: Limits) -> EncounterDocument:
    """Only for whoever runs a command: its references may lead anywhere on their disk."""

    def beside(name: str) -> Path:
        return path.parent / name.replace("\\", "/")

    def within(name: str) -> list[Document]:
        # Not `Path.is_dir`, which raises for a name that is too long.
        return documents_at(beside(name), limits) if os.path.isdir(beside(name)) else []  # noqa: PTH112

    folder = Folder(lambda name: read_document(beside(name), limits), within=within)
    return _parse(read_document(path, limits), folder)


def _parse(document: Document, folder: Folder) -> EncounterDocument:
    file = as_type(document.toml(), EncounterFile, document.name)
    title = file.title or shortened(PureWindowsPath(document.name).stem)
    return EncounterDocument(document.name, replace(file, title=title), folder)


def opening_of(
    file: EncounterFile, ruleset: AnyRuleset, creatures: Mapping[str, StatBlock]
) -> Opening:
    """For an encounter that names no other file."""
    found = resolve(file, uploads_folder((), [*creatures.values()]), LIMITS)
    return _opening(replace(found, creatures=found.creatures | dict(creatures)), ruleset, LIMITS)


def _opening(found: Resolved, ruleset: AnyRuleset, limits: Limits) -> Opening:
    file = found.file
    board = board_of(file, limits)
    options = as_type(file.options, ruleset.options, "options")
    rules = EncounterRules(ruleset, options, found.packs, found.kept, found.creatures, limits)
    context = EntryContext(ruleset, options, found.creatures, board, rules)
    recruits: list[Recruit[Any]] = []
    waves: dict[str, Wave[Any]] = {}
    for count, (wave, recruit) in enumerate(_recruits(found, context), 1):
        require_room(count, limits)
        if wave is None:
            recruits.append(recruit)
        else:
            so_far = waves.get(wave.casefold(), Wave(wave, ()))
            waves[wave.casefold()] = replace(so_far, recruits=(*so_far.recruits, recruit))
    return Open(
        ruleset=ruleset.id,
        title=file.title or ruleset.title,
        options=options,
        board=board,
        recruits=tuple(recruits),
        waves=tuple(waves.values()),
        notes=file.notes,
        fog=file.fog,
        packs=rules.checked_packs(),
    )


def _recruits(found: Resolved, context: EntryContext) -> Iterator[tuple[str | None, Recruit[Any]]]:
    file = found.file
    sides: dict[Side, tuple[dict[str, Any], ...]] = {"party": file.party, "foes": file.foes}
    for side, entries in sides.items():
        for number, entry in enumerate(entries, 1):
            where = f"{side} entry {number}"
            for row in found.rows_of(side, entry):
                yield from recruits_of(context, side, row, where)
