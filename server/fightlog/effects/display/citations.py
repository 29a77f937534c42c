"""The definition behind a rule id that a line cites, and who may read it."""

from collections.abc import Iterable, Mapping, Sequence

from fightlog.core.cache import remembered
from fightlog.effects.content.walk import RULE_PREFIX, parts, rule_of
from fightlog.effects.display.text import text_of
from fightlog.effects.game import game_of
from fightlog.effects.query.loadout import Loadout, loadout
from fightlog.effects.state import Book, state_of
from fightlog.scene.ruleset import Origin, Rule
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog.scene.views.masking import Mask
from fightlog.scene.views.visibility import is_from_the_unseen, may_know
from fightlog_schemas.base import Actor
from fightlog_schemas.effects.definitions import Definition

ByRule = Mapping[str, Definition]

SECRET = f"{RULE_PREFIX}secret"
"""Cited in place of a foe's rule. Its own id is a hash, by which it could be looked up."""
_SECRET_RULE = Rule("A foe's own rule", "Only the GM can read how it works.", ())


def cited_as(fight: AnyFight, actor: Actor, rule: str, involved: Sequence[AnyCombatant]) -> str:
    return rule if may_read(fight, actor, rule, involved) else SECRET


def may_read(fight: AnyFight, actor: Actor, rule: str, involved: Sequence[AnyCombatant]) -> bool:
    """A seat may read the table's rules, its own side's features, and what its side is under."""
    book = state_of(fight).book
    if actor.role == "gm" or not rule.startswith(RULE_PREFIX) or rule in _house_rules(book):
        return True
    is_borne = False
    for who in involved:
        held = loadout(fight, who)
        if rule in _features(held) and rule not in _conditions(book):
            return is_theirs(actor, who)
        for source in held.sources:
            if source.instance and rule in _within(source.definition):
                if is_from_the_unseen(fight, actor, source.instance):
                    return False
                is_borne |= is_theirs(actor, who) and source.instance.source not in fight.disguises
    if condition := _conditions(book).get(rule):
        return Mask(actor, fight)(condition.name) == condition.name
    return is_borne or _is_of_their_side(fight, actor, rule)


def is_theirs(actor: Actor, who: AnyCombatant) -> bool:
    return may_know(actor, "side", who)


def is_published(fight: AnyFight, definition: Definition) -> bool:
    """A condition that ships with the game holds nobody's secret."""
    return game_of(fight).library.find(definition.name, condition=True) == definition


def rule_cited(fight: AnyFight, actor: Actor, rule: str) -> Rule | None:
    """For an id in a line that this seat was sent. A rule that may be a foe's has no DC."""
    if rule == SECRET:
        return _SECRET_RULE
    if not rule.startswith(RULE_PREFIX) or (definition := _find(fight, rule)) is None:
        return None
    is_house = rule in _house_rules(state_of(fight).book)
    is_open = actor.role == "gm" or is_house or is_published(fight, definition)
    is_open = is_open or _is_of_their_side(fight, actor, rule)
    origins: tuple[Origin, ...] = ("house",) if is_house else ()
    mask = Mask(actor, fight)
    return Rule(mask(definition.name), mask(text_of(definition, guarded=not is_open)), origins)


def _is_of_their_side(fight: AnyFight, actor: Actor, rule: str) -> bool:
    return any(
        rule in _features(loadout(fight, who))
        for who in fight.combatants.values()
        if (who.side == "party" or who.player) and is_theirs(actor, who)
    )


def _find(fight: AnyFight, rule: str) -> Definition | None:
    """What a sheet's own keys are short for is not in the log."""
    if found := _logged(state_of(fight).book).get(rule):
        return found
    held = (source for who in fight.combatants.values() for source in loadout(fight, who).sources)
    return _by_rule(source.definition for source in held).get(rule)


def _by_rule(some: Iterable[Definition]) -> ByRule:
    return {rule: one for whole in some for rule, one in _within(whole).items()}


@remembered
def _within(whole: Definition) -> ByRule:
    return {rule_of(one): one for one in parts(whole, Definition)}


@remembered
def _logged(book: Book) -> ByRule:
    return _by_rule(book.definitions.values())


@remembered
def _house_rules(book: Book) -> ByRule:
    return _by_rule(one for one in book.definitions.values() if one.kind == "house_rule")


@remembered
def _conditions(book: Book) -> ByRule:
    return _by_rule(book.definitions[key] for key in book.conditions.values())


@remembered
def _features(held: Loadout) -> ByRule:
    return _by_rule(source.definition for source in held.sources if source.instance is None)
