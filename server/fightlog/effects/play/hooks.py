"""Finding the triggers that something sets off.

They fire in this order: those that ask nobody before those that do, and within each the subject's
own before those of others, who go in order of joining.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from fightlog.effects.game import is_dying
from fightlog.effects.query.loadout import Source, can, loadout
from fightlog.effects.query.map import space
from fightlog.effects.query.pools import is_spent
from fightlog.effects.query.predicates import holds
from fightlog.effects.query.scope import Scope, scope_of_source
from fightlog.effects.state import CASTING, state_of
from fightlog.scene.state import AnyCombatant, AnyDraft, AnyFight
from fightlog_schemas.effects.definitions import Trigger
from fightlog_schemas.effects.events import LimitLifted
from fightlog_schemas.effects.words import Hook
from fightlog_schemas.effects.work import Announce, Moment, Task, Triggered

_EVEN_WHEN_DOWN = ("falls", "ends", "rest", "long_rest")


def is_heard(fight: AnyFight, hook: Hook, who: AnyCombatant) -> bool:
    """Whether any trigger waits for that to happen to this creature. Most often none does."""
    return hook in loadout(fight, who).triggers or _is_watched(fight, hook)


def triggered(fight: AnyFight, hook: Hook, subject: str | None, moment: Moment) -> list[Task]:
    if (who := fight.combatants.get(subject or "")) is None:
        return []
    own, is_watched = loadout(fight, who).triggers.get(hook, ()), _is_watched(fight, hook)
    if not (own or is_watched):
        return []
    found = [*_set_off(fight, hook, who, who, moment, own)]
    for owner in fight.combatants.values() if is_watched else ():
        held = loadout(fight, owner).triggers.get(hook)
        if held and owner is not who and space.locates(owner, who):
            found += _set_off(fight, hook, owner, who, moment, held)
    found.sort(key=lambda one: is_optional(one.trigger))
    return [*found]


def triggered_among(
    fight: AnyFight, hook: Hook, who: AnyCombatant, held: Iterable[tuple[Source, Trigger]]
) -> list[Task]:
    """Of some of a creature's own triggers, such as those of one instance."""
    return [*_set_off(fight, hook, who, who, Moment(who.id), held)]


def announce(draft: AnyDraft, task: Announce) -> list[Task]:
    return triggered(draft.state, task.hook, task.subject, task.moment)


def begin_casting(draft: AnyDraft, caster: str) -> None:
    """Its triggers that are once a casting can fire again."""
    limits = state_of(draft.state).limits.get(caster, ())
    draft.record(*(LimitLifted(caster, what) for what in limits if what.startswith(CASTING)))


def is_optional(trigger: Trigger) -> bool:
    return trigger.optional or trigger.reaction or trigger.bonus


def scope_for(
    fight: AnyFight, owner: AnyCombatant, source: Source, subject: str, moment: Moment
) -> Scope:
    return scope_of_source(fight, owner, source, moment, None if subject == owner.id else subject)


def may_fire(scope: Scope, hook: Hook, trigger: Trigger) -> bool:
    owner = scope.owner
    if owner.down and not (trigger.while_down or hook in _EVEN_WHEN_DOWN or _goes_on(scope)):
        return False
    if trigger.bonus and (
        is_spent(scope.fight, owner, "bonus") or not can(scope.fight, owner, "act")
    ):
        return False
    return (not trigger.reaction or can(scope.fight, owner, "react")) and holds(trigger.if_, scope)


def _goes_on(scope: Scope) -> bool:
    """What others have put on the dying goes on, as a fire does. What they keep up does not."""
    is_put_on = scope.instance is not None and scope.source != scope.owner.id
    return is_put_on and is_dying(scope.fight, scope.owner)


def owed_to(scope: Scope, trigger: Trigger, subject: str) -> str | None:
    """An unseen creature without which it would not fire, and whom it would so give away."""
    fight, owner = scope.fight, scope.owner
    if owner.unseen or not (unseen := [k for k, one in fight.combatants.items() if one.unseen]):
        return None
    if subject in unseen:
        return subject
    if owner.side == "party" or trigger.if_ is None:
        return None
    seen = {key: one for key, one in fight.combatants.items() if not one.unseen}
    is_due_anyway = holds(trigger.if_, replace(scope, fight=replace(fight, combatants=seen)))
    return None if is_due_anyway else unseen[0]


def _is_watched(fight: AnyFight, hook: Hook) -> bool:
    return hook in fight.effects.book.watched


def _set_off(
    fight: AnyFight,
    hook: Hook,
    owner: AnyCombatant,
    subject: AnyCombatant,
    moment: Moment,
    held: Iterable[tuple[Source, Trigger]],
) -> Iterator[Triggered]:
    relation = "self" if owner is subject else "ally" if owner.side == subject.side else "foe"
    for source, trigger in held:
        if trigger.of in (relation, "anyone") and may_fire(
            scope_for(fight, owner, source, subject.id, moment), hook, trigger
        ):
            # Its own triggers and steps would only make the log longer.
            definition = replace(source.definition, rule=source.rule, triggers=(), do=(), grants=())
            yield Triggered(
                definition, trigger, hook, owner.id, subject.id, moment, source.instance
            )
