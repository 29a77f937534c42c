"""What would run, but not as its author meant: a misspelt name, or a step that can do nothing.

Only what a person has just written is held to these. What was stored must always open.
"""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from fightlog.core.conversion import suggestion
from fightlog.effects.content.checks import branches
from fightlog.effects.content.defences import DAMAGE_TYPES
from fightlog.effects.content.index import COMMON
from fightlog.effects.content.library import Library
from fightlog.effects.content.reading import KINDS
from fightlog.effects.content.variants import split
from fightlog.effects.content.walk import parts
from fightlog.effects.query.features import may_bring
from fightlog.scene.checks import blaming
from fightlog.scene.icons import check_icon
from fightlog_schemas.creatures import ABILITIES, CREATURE_TYPES, SKILLS, StatBlock
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.packs import Pack
from fightlog_schemas.effects.parts import Alteration, Modifier
from fightlog_schemas.effects.predicates import If, Who
from fightlog_schemas.effects.words import CHOICE, Hook, Movement, Sense
from fightlog_schemas.refusals import Refusal

USUAL_TAGS = (
    *("far", "death_save", "initiative"),
    "running",
    *("attack", "save", "check", "melee", "ranged", "close", "area", "reaction", "rerolled"),
    *("proficient", "saved", "action", "redirected", "sole target", "opportunity", "unarmed"),
    *("critical", "advantage", "disadvantage", "weapon", "spell", "magical", "finesse", "thrown"),
    *("silvered", "adamantine", "cast", "harmful", "bonus", "unspoken", "natural"),
    *ABILITIES,
    *SKILLS,
)
_OF_A_SHEET = (*get_args(Sense), "hover", *(f"{way} speed" for way in get_args(Movement)))
_ALIKE = 0.75
_MOST_COMPARISONS = 200_000
"""A pack of thousands of unknown words is not searched to its end for misspellings."""

_BEFORE: tuple[Hook, ...] = ("attack", "attacked", "save", "check")
_THROWN: tuple[Hook, ...] = (
    *("attack_rolled", "would_miss", "would_be_hit"),
    *("save_rolled", "would_fail_save", "check_rolled"),
)
_HIT: tuple[Hook, ...] = ("hit", "critical_hit", "was_hit", "was_attacked")
_LANDING: tuple[Hook, ...] = ("would_take_damage", "would_fall", "damage_rolled")
_WORKS_ON: dict[str, tuple[Hook, ...]] = {
    "add": (*_BEFORE, *_THROWN),
    "advantage": _BEFORE,
    "disadvantage": _BEFORE,
    "reroll": _THROWN,
    "outcome": (*_THROWN, *_BEFORE),
    "add_damage": (*_HIT, *_LANDING, *_BEFORE[:2], *_THROWN[:3]),
    "halve_damage": _LANDING,
    "reduce_damage": _LANDING,
    "reroll_damage": ("damage_rolled",),
    "leave_hp": _LANDING[:2],
    "cancel": (
        *("use", "targeted", "save_failed", "save_passed"),
        *_BEFORE,
        *_THROWN,
        *_HIT,
        *_LANDING,
    ),
    "redirect": ("targeted", "attack", "attacked", "miss", "was_missed", "save", "save_rolled"),
}


class Known(Struct, frozen=True, dict=True):
    """All that a pack may name. `labels` are conditions, and `actions` those that sheets give."""

    libraries: Sequence[Library]
    labels: Sequence[str] = ()
    actions: Sequence[str] = ()
    packs: Sequence[Pack] = ()

    @cached_property
    def definitions(self) -> list[d.Definition]:
        return [*parts(tuple(map(_everything_in, self.packs)), d.Definition)]

    @cached_property
    def vocabularies(self) -> dict[str, dict[str, str]]:
        """Each word by its lower case."""
        written, blocks = self.definitions, [one for pack in self.packs for one in pack.creatures]
        conditions = [*self.labels, *self._shipped("condition")]
        conditions += (one.name for one in written if one.kind == "condition")
        features = self._shipped(*(kind for kind in KINDS if kind != "condition"))
        features += (one.name for one in written if one.kind != "condition")
        actions = [*features, *self.actions, *(name for one in blocks for name in attacks_of(one))]
        own_tags = [tag for one in written for tag in one.tags]
        tags = [*own_tags, *sorted(COMMON.tags)]
        applied = [name for pack in self.packs for name in _applied(_everything_in(pack))]
        shipped = (name for library in self.libraries for name in library.creature_names())
        lists: dict[str, Iterable[str]] = {
            "condition": conditions,
            "feature": features,
            "action": ("melee", "ranged", "spell", "same", CHOICE, *actions),
            "condition or feature": (*conditions, *features, *applied, *_OF_A_SHEET),
            "condition or tag": (
                "this",
                "shape",
                "summoned",
                *conditions,
                *features,
                *applied,
                *tags,
                *USUAL_TAGS,
            ),
            "creature": (CHOICE, *shipped, *(one.name for one in blocks)),
            "damage type": ("all", CHOICE, *DAMAGE_TYPES, *own_tags),
            "tag": (*USUAL_TAGS, *DAMAGE_TYPES, *tags, *conditions, *applied, *features),
            "creature type": (*CREATURE_TYPES, *(one.creature_type for one in blocks)),
            "skill": SKILLS,
            "pool": (*(one.pool or one.name for one in written if one.uses or one.pool), *features),
        }
        return {kind: {word.casefold(): word for word in words} for kind, words in lists.items()}

    def _shipped(self, *kinds: Any) -> list[str]:
        return [name for library in self.libraries for name in library.names(*kinds)]


def attacks_of(block: StatBlock) -> tuple[str, ...]:
    """The names of the actions that a game makes of a stat block."""
    own = (one.name for some in (block.attacks, block.save_abilities) for one in some)
    return *own, *block.weapons, *block.spells


def check_pack(pack: Pack, known: Known, where: str) -> None:
    """Refuse the first mistake, with its place and the likely fix."""
    names = _NameCheck(replace(known, packs=(*known.packs, pack)))
    tested = {name.casefold() for who in parts(_everything_in(pack), Who) for name in _had(who)}
    places = [(f"{where}, {one.kind} {one.name}", one) for one in pack.definitions]
    for block in pack.creatures:
        place = f"{where}, creature {block.name}"
        places += ((f"{place}, {one.kind} {one.name}", one) for one in block.definitions)
        with blaming(place):
            check_icon(block.icon)
        for problem in names.must_be_features("features", block.features):
            raise Refusal("not_found", f"{place}: {problem}")
    for place, definition in places:
        with blaming(place):
            for part in parts(definition, d.Definition):
                check_icon(part.icon)
        for problem in (*_idle_parts(definition, tested), *names.problems(definition)):
            raise Refusal("malformed", f"{place}: {problem}")


class _NameCheck:
    """A word of the table's own is welcome, unless it is very like one that means something."""

    def __init__(self, known: Known) -> None:
        self._words = known.vocabularies
        self._compared: set[tuple[str, str]] = set()
        self._comparisons = 0

    def problems(self, whole: d.Definition) -> Iterator[str]:
        for part in parts(whole, object):
            if isinstance(part, d.Definition):
                yield from self.must_be_features("brings", may_bring(part))
            for key, kind, is_closed in _NAMING.get(type(part), ()):
                value = getattr(part, key)
                words = value if isinstance(value, tuple) else (value,)
                check = self.must_be if is_closed else self._not_nearly
                yield from check(key.rstrip("_"), [w for w in words if isinstance(w, str)], kind)

    def must_be_features(self, key: str, names: Iterable[str]) -> Iterator[str]:
        """One may have a choice or a level in brackets."""
        known = self._words["feature"]
        stems = (name if name.casefold() in known else split(name)[0] for name in names)
        return self.must_be(key, stems, "feature")

    def must_be(self, key: str, words: Iterable[str], kind: str) -> Iterator[str]:
        known = self._words[kind]
        for word in words:
            if word.casefold() not in known:
                hint = self._close(word, kind, 0.6)
                fix = f"Did you mean `{hint}`? If not, define" if hint else "Define"
                yield f"{key}: no {kind} is called `{word}`. {fix} it under [[{kind}]]."
                return

    def _not_nearly(self, key: str, words: Iterable[str], kind: str) -> Iterator[str]:
        for word in words:
            is_new = (word, kind) not in self._compared
            self._compared.add((word, kind))
            is_unknown = is_new and word.casefold() not in self._words[kind]
            if is_unknown and (meant := self._close(word, kind, _ALIKE)):
                way_out = _OWN_WORD.get(kind, "")
                yield f"{key}: no {kind} is called `{word}`. Did you mean `{meant}`?{way_out}"

    def _close(self, word: str, kind: str, alike: float) -> str | None:
        known = self._words[kind]
        self._comparisons += len(known)
        if self._comparisons > _MOST_COMPARISONS:
            return None
        return next(
            (known[one] for one in get_close_matches(word.casefold(), known, 1, alike)), None
        )


_TAGGED = " If it is a word of your own, add it to the entry's `tags`."
_OWN_WORD = {
    "condition": " If it is one of your own, define it under [[condition]].",
    "damage type": _TAGGED,
    "tag": _TAGGED,
}
_HELD = "condition or feature"
_NAMING: dict[type, tuple[tuple[str, str, bool], ...]] = {
    d.Definition: (
        ("includes", "condition", True),
        ("suppresses", "condition or tag", False),
        ("rides_on", "action", False),
    ),
    Alteration: (("named", "action", False),),
    d.Summon: (("summon", "creature", True),),
    d.Transform: (("transform", "creature", True),),
    d.PickKind: (("pick_kind", "creature type", False), ("usually", "creature", True)),
    d.UseAction: (("use", "action", True),),
    d.Apply: (("apply", "condition", False),),
    d.Zone: (("gives", "condition", False),),
    d.End: (("end", "condition or tag", False),),
    d.Damage: (("type", "damage type", False),),
    d.Change: (("type", "damage type", False),),
    d.Spend: (("spend", "pool", False),),
    d.Regain: (("regain", "pool", False),),
    Modifier: (
        *((key, "damage type", False) for key in ("type", "resist", "immune", "vulnerable")),
        ("immune_to", _HELD, False),
    ),
    If: (
        *((key, "tag", False) for key in ("is_", "is_any", "is_not")),
        ("named", "action", False),
        ("skill", "skill", False),
        ("damage_type", "damage type", False),
        ("condition", _HELD, False),
    ),
    Who: (
        *(
            (key, _HELD, False)
            for key in ("has", "has_from_you", "gave_you", "lacks", "lacks_from_you")
        ),
        *((key, "creature type", False) for key in ("creature_type", "not_creature_type")),
    ),
}
"""Each key that holds names, what they name, and whether any that is unknown is a mistake."""


def named_kinds() -> Iterator[tuple[str, str, str]]:
    """For an editor: each type and key that holds names, and the vocabulary that they are from."""
    for part, keys in _NAMING.items():
        yield from ((part.__name__, key.rstrip("_"), kind) for key, kind, _ in keys)


def _everything_in(pack: Pack) -> tuple[d.Definition, ...]:
    return *pack.definitions, *(one for block in pack.creatures for one in block.definitions)


def _applied(whole: object) -> Iterator[str]:
    return (step.apply for step in parts(whole, d.Apply) if isinstance(step.apply, str))


def _had(who: Who) -> tuple[str, ...]:
    return *who.has, *who.has_from_you, *who.lacks, *who.lacks_from_you


def _idle_parts(whole: d.Definition, tested: set[str]) -> Iterator[str]:
    has_rules = (
        whole.modifiers
        or whole.triggers
        or whole.do
        or whole.zone
        or whole.grants
        or whole.rides_on
        or whole.inside
    )
    is_a_state = whole.plane or whole.controls
    is_needed = whole.includes or whole.suppresses or whole.pool or whole.name.casefold() in tested
    gives = whole.brings or whole.picks or whole.slots or whole.alters or whole.one_of
    if not (has_rules or is_a_state or is_needed or gives or whole.no_effect):
        yield (
            'it does nothing. Give it `modifiers`, `triggers` or `do`; or `do = [{ gm = "..." }]` '
            "to leave it to the GM; or say why it has no effect on a fight, in `no_effect`."
        )
    for one in parts(whole, d.Definition):
        if one.if_ and not (one.do or one.rides_on):
            yield "this `if` says when its `do` can be used. Move it into a modifier or a trigger."
        if one.lasts and not (one.do or one.triggers or one.no_effect):
            yield "`lasts` does nothing here. Put it in the step that applies the condition."
        yield from _misplaced((*one.do, *(step for way in one.choices for step in way.do)), ())
        for trigger in one.triggers:
            if not trigger.do:
                yield "a trigger's `do` is empty. Give it a step."
            yield from _misplaced(trigger.do, trigger.on)
    for modifier in parts(whole, Modifier):
        if replace(modifier, roll=(), stat=None, type=None, if_=None) == Modifier():
            yield "a modifier changes nothing. Say how, such as `add = 2` or `advantage = true`."
    choices = [way.name.casefold() for way in parts(whole, d.Choice)]
    for test in parts(whole, If):
        if test.chose and choices and test.chose.casefold() not in choices:
            hint = suggestion(test.chose.casefold(), choices)
            yield f"chose: `{test.chose}` is none of its `choices`. {hint}"


def _misplaced(steps: Sequence[d.Step], on: Sequence[Hook], in_save: bool = False) -> Iterator[str]:
    """`on` is empty for an action's steps."""
    rerolls = any(isinstance(step, d.Change) and step.change == "reroll" for step in steps)
    for step in steps:
        match step:
            case d.Apply() if step.save_ends and not in_save:
                yield "`save_ends` repeats a save, so put this step in the `fail` of a `save` step."
            case d.Attack(hit=(), miss=()):
                yield "this attack does nothing. Put its damage inside it, in `hit = [...]`."
            case d.Save(fail=(), succeed=()) | d.Check(fail=(), succeed=()):
                yield "nothing comes of this roll. Put what follows inside it, in `fail = [...]`."
            case d.Save(half=True) if not any(isinstance(one, d.Damage) for one in step.fail):
                yield "`half` halves the `damage` in a save's `fail`, and there is none."
            case d.Change() if not on:
                yield "`change` alters what set off a trigger, so it belongs in a trigger's `do`."
            case d.Change(change=what) if not (rerolls and "advantage" in what):
                if not set(on) & set(_WORKS_ON[what]):
                    hooks = ", ".join(_WORKS_ON[what])
                    yield f'change = "{what}" can do nothing on `{on[0]}`. It works on: {hooks}.'
        for inner in branches(step):
            yield from _misplaced(inner, on, in_save or isinstance(step, d.Save))
