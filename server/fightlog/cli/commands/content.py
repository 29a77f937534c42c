"""`fightlog content`"""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict, replace

from fightlog.cli.options import AsJson, LimitSettings, limits_from
from fightlog.cli.printing import print_json, print_note, print_text
from fightlog.core.conversion import spelling, suggestion
from fightlog.effects import COMMON_PACKS, Engine, Library
from fightlog.effects.content.index import COMMON
from fightlog.effects.content.optional_packs import optional_pack, optional_pack_names
from fightlog.effects.content.reading import HEADINGS, KINDS
from fightlog.files.coverage import coverage_of
from fightlog.files.creatures import is_wanted, packaged
from fightlog.files.packs import documents_at, entries_of, pack_in, self_contained
from fightlog.files.rulesets import installed, named
from fightlog.scene.ruleset import AnyRuleset
from fightlog_schemas.creatures import CREATURE_TYPES, SQUARES, StatBlock
from fightlog_schemas.effects.packs import Pack
from fightlog_schemas.effects.words import Kind
from fightlog_schemas.limits import Limits
from fightlog_schemas.reference import CreatureFilter, PackEntry
from fightlog_schemas.refusals import Refusal

_WIDTH = 100
_NOTES = {"rules": "", "part": " (runs in part)", "gm": " (the GM settles it)"}


def content(
    ruleset: Annotated[
        str | None, typer.Option(metavar="ID", help="As this game has it, with the game's own.")
    ] = None,
    pack: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Only this pack: a file, a folder, or one of ours."),
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option("--kind", metavar="KIND", help=f"Only one of: {', '.join(HEADINGS)}."),
    ] = None,
    challenge: Annotated[
        str | None,
        typer.Option(metavar="RANGE", help="Only creatures of this challenge: 5, or 1/4-2."),
    ] = None,
    creature_type: Annotated[
        str | None,
        typer.Option("--type", metavar="TYPE", help="Only creatures of this type, such as undead."),
    ] = None,
    size: Annotated[
        str | None,
        typer.Option("--size", metavar="SIZE", help="Only creatures of this size, such as large."),
    ] = None,
    limit: LimitSettings = None,
    as_json: AsJson = False,
) -> None:
    """List the rules and creatures that come with Fightlog, or check a pack and list its own."""
    if kind is not None and (kind := spelling(kind)) not in HEADINGS:
        raise Refusal("malformed", f"--kind: `{kind}` is not known. {suggestion(kind, HEADINGS)}")
    game = named(installed(), ruleset) if ruleset else None
    if game and not game.effects and pack:
        raise Refusal("illegal", f"{game.title} has no effects, so it takes no packs.")
    wanted = _filter(challenge, creature_type, size)
    is_filtered = wanted != CreatureFilter()
    if pack is None:
        packs = [*_shipped(game, () if is_filtered else KINDS)]
    else:
        packs = [_checked(pack, game, limits_from(limit))]
    if is_filtered:
        blocks = tuple(block for one in packs for block in one.creatures)
        packs, kind = [Pack("Found", creatures=_those(blocks, wanted))], kind or "creature"
    every = (entry for one in packs for entry in entries_of(one))
    filed = every if pack else map(_under_its_heading, every)
    found = (entry for entry in filed if kind in (None, entry.kind))
    # An optional pack may have its own version of an entry, and ours is the one in force.
    once = {(one.kind, one.name): one for one in reversed([*found])}
    entries = sorted(once.values(), key=lambda one: (HEADINGS.index(one.kind), one.name.casefold()))
    if as_json:
        print_json(asdict(coverage_of(packs, entries)) | {"entries": entries})
    elif entries:
        print_text(*entry_lines(entries))
        if pack is None and kind in (None, "house_rule"):
            print_note(f"\nHouse rules come in optional packs: {', '.join(optional_pack_names())}.")
    else:
        print_note("There is nothing of that kind.")


def entry_lines(entries: Iterable[PackEntry]) -> list[str]:
    lines: list[str] = []
    for kind, some in groupby(entries, key=lambda one: one.kind):
        lines += ("", f"{kind.replace('_', ' ').capitalize()}{'es' if kind.endswith('s') else 's'}")
        for one in some:
            text = f"{one.name}{_NOTES.get(one.runs, ' (no effect on a fight)')}: {one.text}"
            lines += textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="    ")
    return lines[1:]


def _under_its_heading(entry: PackEntry) -> PackEntry:
    """A wand or an invocation that is `like` a spell is cast as one, but not counted as one."""
    written = COMMON.find("spell", entry.name) if entry.kind == "spell" else None
    return replace(entry, kind=written.heading) if written else entry


def _filter(challenge: str | None, creature_type: str | None, size: str | None) -> CreatureFilter:
    sizes = (name for name in SQUARES if name == spelling(size or ""))
    if (size_name := next(sizes, None)) is None and size is not None:
        raise Refusal("malformed", f"--size: `{size}` is not known. {suggestion(size, SQUARES)}")
    least, most = (None, None) if challenge is None else _challenges(challenge)
    return CreatureFilter(least, most, (creature_type or "").strip(), size_name)


def _challenges(text: str) -> tuple[float, float]:
    try:
        least, most = sorted(float(Fraction(end)) for end in (text.split("-", 1) * 2)[:2])
    except (ValueError, ArithmeticError):
        why = f"--challenge: `{text}` is no challenge. Give one, such as 5, or a range: 1/4-2."
        raise Refusal("malformed", why) from None
    return least, most


def _those(blocks: Sequence[StatBlock], wanted: CreatureFilter) -> tuple[StatBlock, ...]:
    types = dict.fromkeys(("", *CREATURE_TYPES, *(one.creature_type.casefold() for one in blocks)))
    if (name := wanted.creature_type.casefold()) not in types:
        hint = suggestion(name, filter(None, types))
        raise Refusal("malformed", f"--type: `{name}` is not known. {hint}")
    return tuple(block for block in blocks if is_wanted(block, wanted))


def _checked(source: str, game: AnyRuleset | None, limits: Limits) -> Pack:
    if (ours := optional_pack(source)) and not Path(source).exists():
        return ours
    pack = pack_in(documents_at(Path(source), limits), source, limits)
    self_contained(pack, source, [game] if game else installed().values())
    return pack


def _shipped(game: AnyRuleset | None, kinds: Sequence[Kind]) -> Iterator[Pack]:
    """With every creature, and our definitions of these kinds."""
    engine = game.effects if game else None
    if game is None or isinstance(engine, Engine):
        library = engine.game.library if isinstance(engine, Engine) else Library(*COMMON_PACKS)
        listed = ((name, kind == "condition") for kind in kinds for name in library.names(kind))
        definitions = [library.find(name, condition=is_condition) for name, is_condition in listed]
        blocks = library.creature_names()
        yield Pack(
            "Ours",
            "",
            (*filter(None, definitions),),
            (*filter(None, map(library.creature, blocks)),),
        )
        yield from filter(None, map(optional_pack, optional_pack_names()))
    else:
        yield Pack("The bestiary", creatures=(*packaged().values(),))
