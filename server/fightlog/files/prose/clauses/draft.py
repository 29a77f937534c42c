"""What an entry's sentences have said so far. Its tables have the keys of a pack's TOML."""

from dataclasses import dataclass, field
from typing import Any, Literal

from fightlog.files.prose.grammar.parsing import Unread
from fightlog.files.prose.grammar.phrasebook import condition
from fightlog.files.prose.grammar.words import Table
from fightlog_schemas.creatures import Damage
from fightlog_schemas.effects.definitions import Definition

Subject = Literal["self", "target"]
Steps = list[Any]
"""Tables, and a `Lasting` wherever a later sentence may yet say more of a condition."""
Routine = list[tuple[str, ...]]
"""For each blow, the actions that will do."""

ANY_SPELL = "spell"

_ADDED_UP = (
    "tags",
    "modifiers",
    "triggers",
    "includes",
    "ends_on",
    "lacks",
    "not_creature_type",
    "can",
    "is",
)


def merge(table: Table, more: Table) -> Table:
    """Both are to hold. Two values for one key are never settled by a guess."""
    for key, value in more.items():
        if key not in table or table[key] == value:
            table[key] = value
        elif isinstance(value, dict) and key not in ("not", "anyone"):
            table[key] = merge(dict(table[key]), value)
        elif key in _ADDED_UP:
            table[key] = [*table[key], *value]
        else:
            raise Unread
    return table


@dataclass
class Repertoire:
    """What the creature can do, for an entry that names it.

    `ways` has the actions that each `@name` stands for, and `aims` the keys that aim each.
    """

    ways: dict[str, tuple[str, ...]] = field(default_factory=dict)
    aims: dict[str, Table] = field(default_factory=dict)
    melee: list[str] = field(default_factory=list)
    ranged: list[str] = field(default_factory=list)
    spell_attacks: list[str] = field(default_factory=list)
    speeds: dict[str, int] = field(default_factory=dict)
    longest_reach_ft: int = 5
    strikes: dict[str, "Strike"] = field(default_factory=dict)
    """The attacks that do no more than hurt and hold."""
    on_the_grappled: list[str] = field(default_factory=list)
    recharging: dict[str, str] = field(default_factory=dict)
    """The pool of each action that has a recharge."""
    attacks: list[str] = field(default_factory=list)
    """All that roll to hit, read yet or not. It is empty if any can be made in several ways."""
    cantrips: list[str] = field(default_factory=list)
    traits: dict[str, str] = field(default_factory=dict)
    spell_levels: dict[str, int] = field(default_factory=dict)
    """Of those that its list raises."""
    is_psionic: bool = False
    """It has said that its psionics are magical."""
    has_a_sequence: bool = False
    has_several_holds: bool = False
    """More than one of its entries can grapple, so each must know whom it holds."""
    form_marks: list[str] = field(default_factory=list)
    """Each bars something that is only for some of its forms, as "Out of bear form" does."""

    def with_actions(self, part: Any) -> Any:
        """A phrase's meaning, with the actions that each `@name` in its tests stands for."""
        if isinstance(part, list):
            return [*map(self.with_actions, part)]
        if not isinstance(part, dict):
            return part
        found = {key: self.with_actions(value) for key, value in part.items()}
        if str(found.get("named")).startswith("@"):
            found["named"] = list(self.ways.get(found["named"], ()))
            if found["named"] in ([], [ANY_SPELL]):
                raise Unread
        if "suppresses" in found:
            found["suppresses"] = [name for one in found["suppresses"] for name in self._own(one)]
        return found

    def pool_of(self, token: str) -> str:
        """The uses that recharge for the action of this name."""
        pools = {self.recharging.get(name) for name in self.ways.get(token, ())}
        if len(pools) != 1 or (pool := pools.pop()) is None:
            raise Unread
        return pool

    def _own(self, token: str) -> tuple[str, ...]:
        names = (self.traits[token],) if token in self.traits else self.ways.get(token, ())
        if not names or ANY_SPELL in names:
            raise Unread
        return names

    def note_aim(self, name: str, rule: Definition) -> None:
        is_pointed = rule.area and rule.area.shape in ("cone", "line")
        range_ft = rule.area.size_ft if rule.area and is_pointed else rule.range_ft
        self.aims[name] = {"aim": rule.aim, "range_ft": rule.long_range_ft or range_ft}
        if rule.recharge:
            self.recharging[name] = rule.pool or name
        if rule.targets.if_ and rule.targets.if_.has_from_you == (condition("grappled"),):
            self.on_the_grappled.append(name)


@dataclass
class Lasting:
    """Conditions and states that begin and end together. Those `inner` last as long as it does."""

    to: Subject
    conditions: list[str] = field(default_factory=list)
    keys: Table = field(default_factory=dict)
    ending: Table = field(default_factory=dict)
    inner: Steps = field(default_factory=list)
    test: Table = field(default_factory=dict)
    is_inner: bool = False
    again: Table | None = None
    """The trigger of a later save that does more than end it."""
    outlives_its_save: bool = False
    """Nothing says that it ends when that later save fails."""
    is_instead: bool = False
    """It takes the place of what an earlier save brought."""
    outlasts: bool = False
    coinage: str = ""
    is_a_choice: bool = False
    """Only one of its conditions comes."""

    @property
    def is_a_hold(self) -> bool:
        """It ends by rules of its own."""
        return self.conditions[:1] in ([condition("grappled")], [condition("swallowed")])


@dataclass
class Strike:
    """An attack roll. Each of its `others` is a second way to make it, with that damage."""

    bonus: int | None = None
    is_ranged: bool = False
    is_spell: bool = False
    reach_ft: int | None = None
    range_ft: int | None = None
    long_range_ft: int | None = None
    damage: list[Damage] = field(default_factory=list)
    others: dict[str, list[Damage]] = field(default_factory=dict)


@dataclass
class Draft:
    """`keys` are its definition's. `whom` tests its targets, and `usable` its use."""

    name: str
    repertoire: Repertoire
    is_chosen: bool
    is_multiattack: bool = False
    is_a_bonus: bool = False
    is_a_reaction: bool = False
    spell_dc: int | None = None
    """If it is a spell that is written out, the DC that its caster's list gives."""

    keys: Table = field(default_factory=dict)
    whom: Table = field(default_factory=dict)
    usable: Table = field(default_factory=dict)
    steps: Steps = field(default_factory=list)
    strike: Strike | None = None
    moment: Table | None = None
    earlier: list["Draft"] = field(default_factory=list)
    routines: list[Routine] = field(default_factory=list)
    save: Table | None = None
    lastings: list[Lasting] = field(default_factory=list)
    dealt: str = ""
    follows_damage: bool = False
    begun: str = ""
    """It has said that the target burns, say, but not yet all that this does."""
    is_second_save: bool = False
    is_repeated: bool = False
    """The save can be made again, so that "on a failure" could now mean either."""
    shapes: list[tuple[list[str], Table]] = field(default_factory=list)
    """The word for each form that it can take, and the condition that it then has."""
    idle: str = ""
    once_a_round: bool = False
    is_aimed: bool = False
    needs_target: bool = False
    helps: bool = False
    harms: bool = False
    is_optional: bool = False
    apart: dict[str, Table] = field(default_factory=dict)
    """Further traits, by name, for what cannot share a definition with the rest."""
    caught: Steps | None = None
    """What is done to a second lot of creatures. Once there is one, the rest is about them."""
    chosen: Table | None = None
    """The test of those "of its choice". They are its foes, unless what comes first is a boon."""

    # Where the sentence has got to.
    subject: Subject = "self"
    into: Steps = field(default_factory=list)
    label: Steps | None = None
    """The outcome of a save that "Failure:" or "Success:" began. It goes on past a full stop."""
    outcome: str = ""
    is_loose: bool = False
    """Words about the target might belong to an earlier save or test, or might not."""
    is_guarded: bool = False
    group: Table | None = None
    within: Lasting | None = None
    open: Lasting | None = None
    prior_ending: Table = field(default_factory=dict)
    is_ending_unused: bool = False
    standing_test: Table = field(default_factory=dict)
    colour: str = ""
    is_inexact: bool = False
    follows_on: bool = False
    is_alternative: bool = False
    has_remarked: bool = False
    is_after_a_moment: bool = False
    is_it_unclear: bool = False
    """Two creatures have just been named, so that "it" could be either."""

    @property
    def base(self) -> Steps:
        return self.steps if self.caught is None else self.caught

    def turn_to(self, caught: Steps) -> None:
        """From here on the target is each whom these steps are done to."""
        is_unfinished = self.save and not (self.save.get("fail") or self.save.get("succeed"))
        if is_unfinished or self.begun or self.dealt or self.within or self.is_multiattack:
            raise Unread
        if self.caught is not None or self.is_second_save:
            raise Unread
        self.caught = self.into = caught
        self.save = self.label = self.open = None
        self.lastings, self.outcome, self.is_loose, self.is_guarded = [], "", False, False
        self.subject, self.colour, self.is_repeated = "target", "", False

    def start_sentence(self) -> None:
        self.into = self.base if self.label is None else self.label
        self.outcome = "" if self.label is None else self.outcome
        self.is_loose = self.label is None and (self.is_loose or self.is_guarded or bool(self.save))
        self.is_guarded = self.is_inexact = self.has_remarked = self.is_ending_unused = False
        self.follows_on = self.is_alternative = self.is_after_a_moment = False
        self.within = self.open = None
        self.prior_ending, self.standing_test, self.colour = {}, {}, ""

    @property
    def is_fresh(self) -> bool:
        """Nothing has happened yet, and nobody has been aimed at."""
        return not (self.steps or self.strike or self.is_aimed or self.routines)

    @property
    def has_acted(self) -> bool:
        """By more than laying its area's ground, or naming a save that has no outcomes yet."""
        return any(
            isinstance(step, Lasting) or not (step.keys() == {"save"} or _is_ground(step))
            for step in self.steps
        )

    @property
    def has_used_another(self) -> bool:
        steps = [step for step in self.steps if isinstance(step, dict)]
        for step in steps:
            steps += (one for one in step.get("do", ()) if isinstance(one, dict))
        return any("use" in step for step in steps)

    @property
    def is_standing(self) -> bool:
        """What it says is always so."""
        return not (self.is_chosen or self.moment)

    def add(self, *steps: Any) -> None:
        self.open = None
        self.into.extend(steps)

    def branch(self, test: Table) -> None:
        """The rest of the sentence is done only where the test holds."""
        if test:
            group: Table = {"do": [], "if": test}
            self.add(group)
            self.into, self.is_guarded, self.group = group["do"], True, group

    def enter(self, outcome: str, *, is_labelled: bool = False) -> None:
        if self.save is None or self.is_guarded_apart:
            raise Unread
        self.into = self.save.setdefault(outcome, [])
        self.label = self.into if is_labelled else None
        self.outcome, self.subject, self.is_loose = outcome, "target", False
        self.within = self.open = None

    def touch_target(self, *, helps: bool) -> None:
        if self.is_loose and not self.within:
            raise Unread
        self.needs_target = True
        self.take_sides(helps=helps)
        if self.caught is None:
            self.helps, self.harms = self.helps or helps, self.harms or not helps

    def take_sides(self, *, helps: bool) -> None:
        if self.chosen is not None and helps and not self.save:
            self.chosen["side"] = "ally"
            self.chosen.pop("other", None)
        self.chosen = None

    @property
    def hold(self) -> str:
        """The condition of one whom this entry has grappled."""
        is_marked = self.repertoire.has_several_holds
        return f"Held by {self.name}"[:120] if is_marked else condition("grappled")

    def bringing(self, word: str) -> Lasting:
        """The last that brought this condition."""
        for lasting in reversed(self.lastings):
            if condition(word) in lasting.conditions:
                return lasting
        raise Unread

    def called(self, word: str) -> Lasting:
        """The state that the text has made up this word for."""
        for lasting in self.lastings:
            if lasting.coinage == word:
                return lasting
        raise Unread

    def last_lasting(self, words: str = "") -> Lasting:
        """The one that these words are about."""
        is_ongoing, may_be_inner = "ongoing " in words, "which " in words or "wakes up" in words
        for lasting in reversed(self.lastings):
            if "triggers" in lasting.keys if is_ongoing else may_be_inner or not lasting.is_inner:
                return lasting
        raise Unread

    @property
    def is_guarded_apart(self) -> bool:
        """The sentence has a test that the save is not under."""
        return self.is_guarded and not self.into and not self.outcome


def _is_ground(step: Table) -> bool:
    return isinstance(step.get("apply"), dict) and "zone" in step["apply"]
