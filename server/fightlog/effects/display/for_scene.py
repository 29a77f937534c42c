"""All that the scene's views and lines ask of the engine."""

from collections.abc import Iterator

from msgspec.structs import replace

from fightlog.effects.display import appearance, cards, citations, retelling
from fightlog.effects.game import game_of, round_length
from fightlog.effects.query.map.zones import zones_in
from fightlog.effects.state import SHAPE, is_terrain, state_of
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog.scene.views.effect_display import ZoneInPlay
from fightlog_schemas.effects.definitions import Zone


class Display:
    house_rules = staticmethod(cards.house_rules)
    features = staticmethod(cards.features)
    pool_notes = staticmethod(cards.pool_notes)
    definitions = staticmethod(cards.definitions)
    condition_text = staticmethod(cards.condition_text)
    condition_icon = staticmethod(cards.condition_icon)
    cited_as = staticmethod(citations.cited_as)
    round_length = staticmethod(round_length)
    retell = staticmethod(retelling.retell)
    appearance_of = staticmethod(appearance.appearance_of)
    area_of = staticmethod(appearance.area_of)

    def shape_of(self, who: AnyCombatant) -> str:
        return next((one.name for one in who.conditions if SHAPE in one.tags), "")

    def is_dead(self, fight: AnyFight, who: AnyCombatant) -> bool:
        return game_of(fight).is_dead(who)

    def rules(self, fight: AnyFight) -> object:
        return state_of(fight).book

    def turns_begun(self, fight: AnyFight, combatant: str) -> int:
        return state_of(fight).turns.get(combatant, 0)

    def zones(self, fight: AnyFight) -> Iterator[ZoneInPlay]:
        is_bright = fight.grid is not None and fight.grid.light == "bright"
        for placed in zones_in(fight) if fight.phase != "ended" else ():
            is_idle = is_bright and _only_shines(placed.zone)
            if placed.squares and not is_idle:
                damage_type = appearance.damage_type_of(fight, placed)
                yield ZoneInPlay(placed.source.name, placed.owner, placed.squares, damage_type)


def _only_shines(zone: Zone) -> bool:
    """By day, a torch would tint half the map and tell nobody anything."""
    does_more = zone.gives or is_terrain(replace(zone, light=None))
    return zone.light in ("bright", "dim") and not does_more
