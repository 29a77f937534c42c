"""The definition behind a rule id that a line cites, and who may read it."""

from collections.abc import Iterable, Mapping

from fightlog.core.cache import remembered
from fightlog.effects.content.walk import RULE_PREFIX, parts, rule_of
from fightlog.effects.display.text import text_of
from fightlog.effects.query.loadout import Loadout, loadout
from fightlog.effects.state import Book, state_of
from fightlog.scene.ruleset import Origin, Rule
from fightlog.scene.state import AnyFight
from fightlog.scene.views.masking import Mask
from fightlog.scene.views.visibility import may_know
from fightlog_schemas.base import Actor
from fightlog_schemas.effects.definitions import Definition

ByRule = Mapping[str, Definition]


def rule_cited(fight: AnyFight, actor: Actor, key: str) -> Rule | None:
    """For an id in a line that this seat was sent."""
    if not key.startswith(RULE_PREFIX) or (definition := _find(fight, key)) is None:
        return None
    is_known, mask = actor.role == "gm" or _is_of_their_side(fight, actor, key), Mask(actor, fight)
    origins: tuple[Origin, ...] = ("house",) if definition.kind == "house_rule" else ()
    is_guarded = not (is_known or key in _house_rules(state_of(fight).book))
    return Rule(mask(definition.name), mask(text_of(definition, guarded=is_guarded)), origins)


def may_cite(fight: AnyFight, actor: Actor, key: str) -> bool:
    """A foe's own features are the GM's secret. So is the id of one, which is its hash."""
    if actor.role == "gm" or not key.startswith(RULE_PREFIX):
        return True
    book = state_of(fight).book
    if key in _house_rules(book) or _is_of_their_side(fight, actor, key):
        return True
    return key in _conditions(book) and not _is_disguised(fight, actor, _conditions(book)[key])


def _is_disguised(fight: AnyFight, actor: Actor, definition: Definition) -> bool:
    return bool(fight.disguises) and Mask(actor, fight)(definition.name) != definition.name


def _is_of_their_side(fight: AnyFight, actor: Actor, key: str) -> bool:
    """What they can use, and not what a foe has put on them."""
    return any(
        key in _features(loadout(fight, who))
        for who in fight.combatants.values()
        if (who.side == "party" or who.player) and may_know(actor, "side", who)
    )


def _find(fight: AnyFight, key: str) -> Definition | None:
    """What a sheet's own keys are short for is not in the log."""
    if found := _logged(state_of(fight).book).get(key):
        return found
    held = (source for who in fight.combatants.values() for source in loadout(fight, who).sources)
    return _by_rule(source.definition for source in held).get(key)


def _by_rule(some: Iterable[Definition]) -> ByRule:
    return {rule_of(one): one for whole in some for one in parts(whole, Definition)}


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
