"""Throwing, judging and recording a roll: a die, its roller's numbers, and what modifiers add."""

from typing import Any, Final, Literal, NamedTuple, TypeVar

from msgspec.structs import asdict, replace

from fightlog import effects, scene
from fightlog.d20.combat.dying import DEATH_SAVE, count_death_save
from fightlog.d20.events import Attacked, Tested
from fightlog.d20.game import rule_ids
from fightlog.d20.sheet.sheet import ability_term, save_terms, skill_terms
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.base import Count, Id
from fightlog_schemas.creatures import ABILITIES, SKILLS
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.words import Outcome, RollName
from fightlog_schemas.effects.work import Moment, Roll, Use
from fightlog_schemas.terms import Term, Total

SAVES = {f"{ability} save": ability for ability in ABILITIES}
INITIATIVE: Final = "initiative"
TESTS = (*sorted(SKILLS), *ABILITIES, *SAVES)
Deed = Literal["shove", "grapple", "escape", "hide", "search"]
R = TypeVar("R", bound=Roll)


class D20Roll(Roll, frozen=True, tag="d20_roll", kw_only=True):
    """A check may be for a `deed`, against an `other`, or add `own_terms` in place of its skill.

    One with a `label` is told by that name, under its use's rule.
    """

    sides: Count = 20
    deed: Literal[Deed, "resist"] | None = None
    resists: Deed = "shove"
    other: Id | None = None
    own_terms: tuple[Term, ...] | None = None
    label: str = ""
    secret: bool = False

    @property
    def is_secret(self) -> bool:
        return self.secret

    @property
    def total_seen_by(self) -> Literal["public", "side"]:
        return "side" if self.deed == "hide" else "public"


class Prospect(NamedTuple):
    """All that is settled before the die is thrown."""

    roller: AnyCombatant
    die: str
    terms: tuple[Term, ...]
    modified: effects.Modified

    @property
    def dice(self) -> tuple[str, ...]:
        """Its own die, and then any that are added to it."""
        return self.die, *(extra.dice for extra in self.modified.dice)


def recast(roll: Roll, kind: type[R], **more: Any) -> R:
    return kind(**asdict(roll) | more)


def as_d20(roll: Roll) -> D20Roll:
    return roll if isinstance(roll, D20Roll) else recast(roll, D20Roll)


def in_words(test: str) -> str:
    return test.capitalize() if test in SAVES else f"{test.capitalize()} check"


def called_roll(who: AnyCombatant, test: str, dc: Total, rule: str, **more: Any) -> D20Roll:
    """One of `TESTS`, which no definition has brought about."""
    use = Use(in_words(test), who.id, None, rule=rule)
    if test in SAVES:
        return recast(effects.save_roll(use, d.Save(SAVES[test]), who.id, dc), D20Roll, **more)
    return recast(effects.check_roll(use, d.Check(test), who.id, dc), D20Roll, **more)


def initiative_roll(who: AnyCombatant, rule: str) -> D20Roll:
    """A Dexterity check with no DC, which the game settles."""
    roll = called_roll(who, "dexterity", Total.of(), rule)
    moment = replace(roll.moment, name="Initiative", tags=("check", "dexterity", INITIATIVE))
    return replace(roll, moment=moment)


def prospect_of(fight: AnyFight, roll: D20Roll) -> Prospect:
    step, moment = roll.step, roll.moment
    who = fight.combatants[(moment.victim if isinstance(step, d.Save) else moment.actor) or ""]
    if DEATH_SAVE in moment.tags:
        modified = _also_as(fight, who, DEATH_SAVE, moment)
        return Prospect(who, modified.notation(roll.sides), (), modified)
    if roll.own_terms is not None:
        terms = roll.own_terms
    elif isinstance(step, d.Attack):
        terms = roll.use.attack
    elif isinstance(step, d.Save):
        terms = save_terms(who.sheet, step.save)
    elif step.check in SKILLS:
        terms = skill_terms(who.sheet, step.check)
    else:
        terms = tuple(ability_term(who.sheet, one) for one in ABILITIES if one == step.check)
    if INITIATIVE in moment.tags:
        modified = _also_as(fight, who, INITIATIVE, moment)
    else:
        modified = effects.on_roll(fight, replace(moment, tags=(*moment.tags, *_training(terms))))
    return Prospect(who, modified.notation(roll.sides), terms, modified)


def _also_as(
    fight: AnyFight, who: AnyCombatant, name: RollName, moment: Moment
) -> effects.Modified:
    """A save or a check that has modifiers of its own too. A rule that names both counts once."""
    own, usual = effects.modified(fight, who, name, moment), effects.on_roll(fight, moment)
    named = {term.label for term in own.flat} | {one.why.label for one in own.dice}
    return effects.Modified(
        own.flat + [term for term in usual.flat if term.label not in named],
        own.dice + [one for one in usual.dice if one.why.label not in named],
        own.advantage or usual.advantage,
        own.disadvantage or usual.disadvantage,
    )


def _training(terms: tuple[Term, ...]) -> tuple[str, ...]:
    for term in terms:
        if term.label in ("proficiency", "expertise"):
            return ("proficient",)
    return ()


def throw(draft: AnyDraft, roll: D20Roll, prospect: Prospect | None = None) -> D20Roll:
    moment = roll.moment
    who, die, terms, modified = prospect or prospect_of(draft.state, roll)
    if modified.fails:
        return replace(roll, moment=replace(moment, forced="failure"))
    # A secret roll must not shift the faces that the player will see later.
    kind = INITIATIVE if INITIATIVE in moment.tags else moment.tags[0]
    purpose, extras = ("secret", "secret") if roll.secret else (kind, "bonus")
    total = scene.roll(draft, who.id, purpose, die, *terms, *modified.reasons)
    total = total.plus(*effects.added_terms(draft, who.id, modified, extras))
    edge = modified.tags
    tags = (*(tag for tag in moment.tags if tag not in edge), *edge) if edge else moment.tags
    tags = tuple(dict.fromkeys((*tags, *_training(terms)))) if moment.tags[0] != "attack" else tags
    return replace(roll, moment=replace(moment, total=total, tags=tags))


def total_against(draft: AnyDraft, roll: D20Roll, other: AnyCombatant) -> Total:
    """A check that was thrown for everyone, as the modifiers that turn on one creature make it.

    Any second die is secret, since to throw it openly would show that the creature is there.
    """
    moment, total = roll.moment, roll.moment.total or Total.of()
    usual, own = (effects.on_roll(draft.state, replace(moment, victim=k)) for k in (None, other.id))
    more = sum(term.value for term in own.flat) - sum(term.value for term in usual.flat)
    if own.edge != usual.edge and total.dice:
        faces = [die.face for die in next(term.dice for term in total.terms if term.dice)]
        if own.edge and len(faces) == 1:
            faces.append(draft.dice.roll(f"1d{roll.sides}", moment.actor or "", "secret").value)
        more += {1: max(faces), -1: min(faces), 0: faces[0]}[own.edge] - total.natural
    return total.plus(Term(other.name, more)) if more else total


def passes(fight: AnyFight, total: Total | None, dc: int) -> bool:
    return total is not None and scene.meets(total.value, dc, fight.options.ties_succeed)


def judge_test(fight: AnyFight, roll: D20Roll) -> tuple[Total, Outcome]:
    """A save or a check. Whoever resists in a contest wins a tie."""
    total, dc = roll.moment.total, roll.moment.against or Total.of()
    if roll.deed == "resist":
        return dc, "success" if total and total.value >= dc.value else "failure"
    return dc, "success" if passes(fight, total, dc.value) else "failure"


def record(draft: AnyDraft, roll: D20Roll) -> None:
    """A check for a deed or for initiative is recorded as that is settled."""
    step, use, moment = roll.step, roll.use, roll.moment
    total, dc, outcome = moment.total, moment.against or Total.of(), moment.outcome or "miss"
    if isinstance(step, d.Attack):
        actor, victim = moment.actor or "", moment.victim or ""
        draft.record(Attacked(actor, victim, outcome, use.name, total or Total.of(), dc))
    elif DEATH_SAVE in moment.tags:
        count_death_save(draft, use.owner, total or Total.of())
    elif roll.deed is None and INITIATIVE not in moment.tags:
        is_save = isinstance(step, d.Save)
        who, setter = roll.tested, effects.dc_setter(draft.state, roll)
        test = in_words(f"{step.save} save" if isinstance(step, d.Save) else step.check)
        # No action just before it explains what a condition or a hazard calls for.
        is_unexplained = use.instance or (is_save and not use.user and use.name != test)
        test = roll.label or (f"{test} for {use.name[:90]}" if is_unexplained else test)
        rule, passed = use.rule or rule_ids(draft.state).base, outcome == "success"
        is_spared = passed and isinstance(step, d.Save) and not step.half
        terms = [t for harm in use.rolled if is_spared and harm.total for t in harm.total.terms]
        avoided, against = Total.of(*terms) if terms else None, roll.other or setter
        draft.record(
            Tested(who or "", test, passed, total, dc, rule, against, roll.secret, avoided)
        )
