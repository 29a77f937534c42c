"""The creatures of a file that is dropped on a fight: a look at each, and then recruits."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from fightlog.files.conversion import spelling
from fightlog.files.documents import Document
from fightlog.files.encounters.members import Casting, recruits_of
from fightlog.files.encounters.reading import build_opening, uploaded_script
from fightlog.files.encounters.references import caveat, entry_for
from fightlog.files.importers.listings import ImportResult, Listing
from fightlog.files.namesakes import place
from fightlog.scene.ruleset import AnyRuleset
from fightlog_schemas.arms import attacks_of
from fightlog_schemas.base import Side
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.creatures import StatBlock
from fightlog_schemas.limits import Limits
from fightlog_schemas.reference import CreaturesFound, Glance, LibraryName, Sighting, Summons
from fightlog_schemas.refusals import Refusal

ATTACKS_AT_A_GLANCE = 20
_ONLY_COMBATANTS = "Only its combatants are added here. To play it whole, make a new fight of it."


class Company(Struct, frozen=True):
    """Stat blocks that are yet to be adopted, or combatants that were saved from a fight."""

    rows: Sequence[Listing | Recruit[Any]]
    warnings: tuple[str, ...]
    pictures: tuple[bytes, ...] = ()

    @classmethod
    def of(cls, haul: ImportResult) -> "Company":
        return cls(haul.listings, haul.remarks)

    @classmethod
    def saved_in(
        cls, document: Document, ruleset: AnyRuleset, shelf: Sequence[StatBlock], limits: Limits
    ) -> "Company":
        script = uploaded_script([document], shelf, limits)
        if spelling(script.file.ruleset) != ruleset.id:
            why = f"is for {script.file.ruleset}, and this fight is {ruleset.title}."
            raise Refusal("malformed", f"{document.name} {why}")
        mapless = replace(script, file=replace(script.file, map=None, fog=None))
        found = build_opening(mapless, {ruleset.id: ruleset}, limits)
        if not (opening := found.opening).recruits:
            raise Refusal("malformed", f"{document.name} holds no combatants.")
        is_more = script.file.map or opening.board or opening.waves or opening.notes
        warnings = (_ONLY_COMBATANTS,) if is_more else ()
        return cls(opening.recruits, (*warnings, *found.warnings), found.pictures)

    def look_over(self, ruleset: AnyRuleset, library: Iterable[StatBlock]) -> CreaturesFound:
        """Each is shown with any namesake that it would meet in the table's `library`."""
        placements = place(library, [row.creature for row in self.rows if isinstance(row, Listing)])
        sightings = (
            _sighting(ruleset, row, next(placements).namesake)
            if isinstance(row, Listing)
            else Sighting(row.name, 1, row.side, None, None)
            for row in self.rows
        )
        return CreaturesFound(tuple(sightings), self.warnings)

    def muster(
        self, ruleset: AnyRuleset, options: Any, summoned: Sequence[Summons], limits: Limits
    ) -> list[Recruit[Any]]:
        recruits: list[Recruit[Any]] = []
        for summons in summoned:
            if summons.row >= len(self.rows):
                raise Refusal("not_found", f"The file has no row {summons.row}.")
            recruits += _recruits(ruleset, options, self.rows[summons.row], summons.side)
            if len(recruits) > limits.combatants:
                raise Refusal("too_large", f"A fight holds at most {limits.combatants} combatants.")
        return recruits


def summarise_creature(creature: StatBlock, library: LibraryName | None = None) -> Glance:
    attacks = attacks_of(creature)[:ATTACKS_AT_A_GLANCE]
    return Glance(creature.name, creature.hp, creature.ac, attacks, library is not None, library)


def _sighting(ruleset: AnyRuleset, row: Listing, namesake: StatBlock | None) -> Sighting:
    creature = row.creature
    usual: Side = "party" if creature.classes or row.player else "foes"
    said = (row.warning or "").removeprefix(f"{creature.name}: "), caveat(ruleset, creature)
    warning = " ".join(words[0].upper() + words[1:] for words in said if words)
    held = summarise_creature(namesake, "table") if namesake else None
    return Sighting(
        creature.name,
        row.count,
        row.side or usual,
        summarise_creature(creature),
        warning or None,
        held,
    )


def _recruits(
    ruleset: AnyRuleset, options: Any, row: Listing | Recruit[Any], side: Side
) -> list[Recruit[Any]]:
    if isinstance(row, Recruit):
        return [replace(row, side=side, place=None)]
    entry, casting = entry_for(row, "it"), Casting(ruleset, options, {"it": row.creature}, None)
    return [one for _, one in recruits_of(casting, side, entry, "The file")]
