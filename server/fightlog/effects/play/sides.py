"""Fighting for the other side: while controlled, or once a summoner has lost control."""

from fightlog.effects.game import Tasks, game_of
from fightlog.effects.query.lookup import names_in
from fightlog.effects.state import state_of
from fightlog.scene.rules.actions import end_instance
from fightlog.scene.state import AnyCombatant, AnyDraft, opposite
from fightlog_schemas.combatants import Condition
from fightlog_schemas.effects.definitions import Gm
from fightlog_schemas.effects.events import SideChanged
from fightlog_schemas.effects.work import Asking, Use


def take_over(draft: AnyDraft, who: AnyCombatant, instance: Condition) -> Tasks:
    """If the condition `controls`. It ends any earlier control."""
    definition = names_in(draft.state).of_instance(instance)
    master = draft.state.combatants.get(instance.source or "")
    if not (definition and definition.controls and master and instance in who.conditions):
        return []
    if not game_of(draft.state).sides_are_alike:
        return _for_the_gm(who, instance, "It now obeys whoever did this.")
    release(draft, who.id)
    draft.record(SideChanged(who.id, master.side, master.player, master.bot, instance.id))
    return []


def release(draft: AnyDraft, key: str) -> None:
    """End whatever controls it. One who is about to fall does so on its own side."""
    if true := state_of(draft.state).sides.get(key):
        draft.record(true.restored)
        for instance in draft.state.combatants[key].conditions:
            if instance.id == true.instance:
                end_instance(draft, key, instance)


def turn_hostile(draft: AnyDraft, who: AnyCombatant, instance: Condition) -> Tasks:
    if not game_of(draft.state).sides_are_alike:
        return _for_the_gm(who, instance, "It turns on its summoner.")
    draft.record(SideChanged(who.id, opposite(who.side), None, False))
    return []


def _for_the_gm(who: AnyCombatant, instance: Condition, what: str) -> Tasks:
    return [Asking(Use(instance.name, who.id, None), Gm(what))]
