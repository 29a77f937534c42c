"""Whether a predicate holds."""

from collections.abc import Iterable, Iterator

from fightlog.effects.content.variants import split
from fightlog.effects.game import game_of, length_of
from fightlog.effects.query.loadout import BELOW_MEDIUM, can, loadout, tested_size
from fightlog.effects.query.map import space
from fightlog.effects.query.map.light import light_on
from fightlog.effects.query.scope import Scope, in_hp
from fightlog.effects.state import state_of
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog_schemas.board import SQUARE_FT
from fightlog_schemas.effects.predicates import If, Who
from fightlog_schemas.effects.words import CHOICE, WEAPON
from fightlog_schemas.effects.work import Moment


def holds(test: If | None, scope: Scope) -> bool:
    """A key that is not given costs nothing, and the dearest come last."""
    return test is None or (
        _is_happening(test, scope)
        and (test.self_ is None or fits(test.self_, scope.owner, scope))
        and (test.target is None or fits(test.target, scope.who("target"), scope))
        and (test.actor is None or fits(test.actor, scope.who("actor"), scope))
        and (test.victim is None or fits(test.victim, scope.who("victim"), scope))
        and (test.source is None or fits(test.source, scope.who("source"), scope))
        and _is_placed(test, scope)
        and (
            not (test.anyone or test.as_many_as > 1)
            or _count(test.anyone, scope) >= test.as_many_as
        )
        and (not test.any_ or any(holds(one, scope) for one in test.any_))
        and (test.not_ is None or not holds(test.not_, scope))
    )


def fits(test: Who | None, who: AnyCombatant | None, scope: Scope) -> bool:
    """Nobody fits a test of one who is not there."""
    return test is None or (
        who is not None
        and _is_such(test, who, scope)
        and _fares_so(test, who, scope)
        and _stands_so(test, who, scope)
    )


def _names_of(moment: Moment) -> set[str]:
    """A wand that is tagged `casts fireball` answers to that spell's name too."""
    spells = (tag.removeprefix("casts ") for tag in moment.tags if tag.startswith("casts "))
    grips = [weapon_in(moment.name)] if WEAPON in moment.tags else []
    return {moment.name.casefold(), *spells, *grips}


def weapon_in(name: str) -> str:
    """It is the same one however it is held, as in Spear (thrown)."""
    return split(name)[0].casefold()


def _is_known(test: Who | None, who: AnyCombatant, owner: AnyCombatant) -> bool:
    """One who holds a creature, or is held by it, knows that it is there."""
    is_bound = test is not None and (test.has_from_you or test.gave_you or test.is_source)
    return bool(is_bound) or who.side == owner.side or not who.unseen


def _any_in(wanted: Iterable[str], present: Iterable[str]) -> bool:
    return not {*map(str.casefold, wanted)}.isdisjoint(present)


def _is_happening(test: If, scope: Scope) -> bool:
    moment, tags, least, most = scope.moment, scope.moment.tags, test.at_least, test.at_most
    for some in (test.is_any, test.ability, test.skill, test.damage_type, test.condition):
        if some and not _any_in(some, tags):
            return False
    return (
        (not test.is_ or {*map(str.casefold, test.is_)}.issubset(tags))
        and not (test.is_not and _any_in(test.is_not, tags))
        and (not test.named or _any_in(test.named, _names_of(moment)))
        and (not test.outcome or moment.outcome in test.outcome)
        and (not test.chose or scope.values.get("choice") == test.chose.casefold())
        and (not test.chosen_weapon or _is_with_the_chosen_weapon(scope))
        and (not least or scope.number(least[0]) >= scope.number(least[1]))
        and (not most or scope.number(most[0]) <= scope.number(most[1]))
    )


def _is_with_the_chosen_weapon(scope: Scope) -> bool:
    chosen = scope.values.get(WEAPON) or scope.values.get(CHOICE, "")
    return WEAPON in scope.moment.tags and weapon_in(chosen) == weapon_in(scope.moment.name)


def _is_placed(test: If, scope: Scope) -> bool:
    ally_ft, moved_ft = test.ally_within_ft_of_target, test.moved_at_most_ft
    return (
        (ally_ft is None or any(_allies_by_target(scope, ally_ft)))
        and (not moved_ft or space.moved_ft(scope.fight, scope.owner) <= scope.number(moved_ft))
        and (test.flanking is None or _is_flanking(scope) == test.flanking)
        and (not test.charged_ft or _has_charged(scope, test.charged_ft))
    )


def _has_charged(scope: Scope, feet: int) -> bool:
    target = scope.who("target")
    return target is not None and space.came_nearer_ft(scope.fight, scope.owner, target) >= feet


def _count(test: Who | None, scope: Scope) -> int:
    everyone = scope.fight.combatants.values()
    return sum(_is_known(test, one, scope.owner) and fits(test, one, scope) for one in everyone)


def _is_such(test: Who, who: AnyCombatant, scope: Scope) -> bool:
    owner, held = scope.owner, loadout(scope.fight, who)
    profile, most, names = held.profile, test.challenge_at_most, held.names
    if "size" in held.modifiers:
        size = tested_size(scope.fight, who)
        names = names - {*BELOW_MEDIUM} | {word for word, it in BELOW_MEDIUM.items() if it == size}
    return (
        (test.side is None or (who.side == owner.side) == (test.side == "ally"))
        and not (test.other and who.id == owner.id)
        and (not test.is_source or who.id == scope.source)
        and (not test.has or _any_in(test.has, names))
        and not (test.lacks and _any_in(test.lacks, names))
        and (not test.has_from_you or _gave(owner, who, test.has_from_you))
        and not (test.lacks_from_you and _gave(owner, who, test.lacks_from_you))
        and (not test.gave_you or _gave(who, owner, test.gave_you))
        and (not test.creature_type or _any_in(test.creature_type, held.types))
        and not (test.not_creature_type and _any_in(test.not_creature_type, held.types))
        and (test.size_at_most is None or who.size <= test.size_at_most)
        and (most is None or (profile.challenge is not None and profile.challenge <= most))
        and (not test.immune_to or _any_in(test.immune_to, _immunities(who, scope)))
        and (
            not test.score_at_most
            or all(profile.scores.score(one) <= top for one, top in test.score_at_most.items())
        )
    )


def _gave(giver: AnyCombatant, bearer: AnyCombatant, names: Iterable[str]) -> bool:
    given = [one.name.casefold() for one in bearer.conditions if one.source == giver.id]
    return _any_in(names, given)


def _fares_so(test: Who, who: AnyCombatant, scope: Scope) -> bool:
    fight, most, least = scope.fight, test.hp_at_most, test.hp_at_least
    health = None if (most, least, test.hurt) == (None, None, None) else in_hp(fight, who)
    return (
        test.down in (None, who.down)
        and (test.dead is None or game_of(fight).is_dead(who) == test.dead)
        and (not test.dead_within or _died_within(fight, who, test.dead_within))
        and (health is None or most is None or health.value <= scope.number(most))
        and (health is None or least is None or health.value >= scope.number(least))
        and (health is None or test.hurt in (None, health.missing > 0))
        and (not test.can or all(can(fight, who, what) for what in test.can))
    )


def _died_within(fight: AnyFight, who: AnyCombatant, lasts: str) -> bool:
    ago = fight.now - state_of(fight).died_at.get(who.id, fight.now)
    return game_of(fight).is_dead(who) and ago <= length_of(fight, lasts)


def _stands_so(test: Who, who: AnyCombatant, scope: Scope) -> bool:
    fight, owner, gap_ft, zone_ft = scope.fight, scope.owner, test.gap_at_most_ft, test.near_zone_ft
    return (
        (test.within_ft is None or space.near(fight, owner, who, test.within_ft))
        and (gap_ft is None or space.gap_ft(owner, who) <= gap_ft)
        and (gap_ft is None or space.share_a_plane(fight, owner, who))
        and (zone_ft is None or space.near_aim(fight, who, scope.held(), zone_ft))
        and (test.in_a_wall is None or space.is_in_a_wall(fight, who) == test.in_a_wall)
        and (test.seen is None or space.sees(fight, owner, who) == test.seen)
        and (test.sees_you is None or space.sees(fight, who, owner) == test.sees_you)
        and (not test.light or light_on(fight, who) in test.light)
        and not (test.beyond_ft and space.near(fight, owner, who, scope.number(test.beyond_ft)))
    )


def _immunities(who: AnyCombatant, scope: Scope) -> Iterator[str]:
    """Only those that always hold, since their own tests could lead back to this one."""
    modifiers = loadout(scope.fight, who).modifiers
    for _, modifier in (*modifiers.get("immune_to", ()), *modifiers.get("defences", ())):
        if modifier.if_ is None:
            yield from map(str.casefold, (*modifier.immune_to, *modifier.immune))


def _allies_by_target(scope: Scope, feet: int) -> Iterator[AnyCombatant]:
    fight, owner, target = scope.fight, scope.owner, scope.who("target")
    for ally in fight.standing(owner.side) if target else ():
        is_another = target and ally.id not in (owner.id, target.id)
        if (
            target
            and is_another
            and space.near(fight, ally, target, feet)
            and can(fight, ally, "act")
        ):
            yield ally


def _is_flanking(scope: Scope) -> bool:
    owner, target = scope.owner, scope.who("target")
    if target is None or not space.near(scope.fight, owner, target, SQUARE_FT):
        return False
    return any(space.flanks(owner, ally, target) for ally in _allies_by_target(scope, SQUARE_FT))
