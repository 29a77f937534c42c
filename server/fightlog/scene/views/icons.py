"""The icons in a view. Each follows from the words that the seat is sent, or from what it may see.

So an icon that was chosen for a sheet or a definition is held back by an alias, as a portrait is.
"""

from msgspec.structs import replace

from fightlog.scene import icons
from fightlog.scene.lines.types import Happening
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog.scene.views.effect_display import Appearance, display_of
from fightlog.scene.views.masking import condition_name_for
from fightlog.scene.views.visibility import controls
from fightlog_schemas.base import Actor
from fightlog_schemas.combatants import Condition
from fightlog_schemas.offers import Offer

_DRAWN = frozenset({"action", "downtime", "prompt"})


def card_icon(fight: AnyFight, actor: Actor, who: AnyCombatant) -> str:
    """Any game's sheet may have an `icon`, a `character_class` and a `creature_type`.

    A character's name is only a name: one who is called Raven is no bird.
    """
    if who.secrecy.alias and not controls(actor, who):
        return icons.creature_icon(who.secrecy.alias) or icons.fallback_icon("alias")
    display = display_of(fight)
    role, kind = (getattr(who.sheet, key, "") or "" for key in ("character_class", "creature_type"))
    return (
        icons.chosen_icon(icons.icon_on(who.sheet))
        or icons.creature_icon(display.shape_of(who) if display else "")
        or (icons.class_icon(role) if who.side == "party" else "")
        or icons.creature_icon(who.name, role, kind)
        or icons.fallback_icon(who.side)
    )


def condition_icon(fight: AnyFight, actor: Actor, who: AnyCombatant, instance: Condition) -> str:
    display, name = display_of(fight), condition_name_for(fight, actor, instance)
    is_disguised = who.id in fight.disguises or instance.source in fight.disguises
    is_open = actor.role == "gm" or (name == instance.name and not is_disguised)
    chosen = display.condition_icon(fight, instance) if display and is_open else ""
    return icons.chosen_icon(chosen) or tag_icon(name)


def tag_icon(label: str) -> str:
    return icons.rule_icon(label) or icons.fallback_icon("condition")


def deed_icon(name: str, looks: Appearance | None) -> str:
    """By its definition's choice, its name, its damage or its kind."""
    if looks is None:
        return icons.rule_icon(name) or icons.fallback_icon("action")
    return (
        icons.chosen_icon(looks.definition.icon)
        or icons.rule_icon(name)
        or icons.rule_icon(looks.damage_type)
        or icons.fallback_icon(looks.delivery or looks.definition.kind)
    )


def with_icon(offer: Offer, known: AnyFight) -> Offer:
    """Its words must be masked already. A seat has them only for its own combatants."""
    return replace(offer, icon=_offer_icon(offer, known)) if offer.group in _DRAWN else offer


def _offer_icon(offer: Offer, known: AnyFight) -> str:
    if offer.icon or offer.group == "prompt":
        return offer.icon or icons.rule_icon(offer.label)
    display, who = display_of(known), known.combatants.get(offer.combatant or "")
    use = Happening("use", name=offer.label)
    looks = display.appearance_of(known, who, use) if display and who else None
    return deed_icon(offer.label, looks)
