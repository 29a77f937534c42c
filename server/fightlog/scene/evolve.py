"""Applying events to the scene."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from fightlog.scene.board import scenery
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyCombatant, AnyFight, Fight
from fightlog.scene.stays import note_stay
from fightlog.scene.type_tests import any_of
from fightlog.scene.views.aliases import disguises_after
from fightlog.scene.views.fog import fitted, painted
from fightlog.scene.views.preparation import note_arranging
from fightlog.scene.views.sightings import note_sightings
from fightlog_schemas import map_events as map_ev
from fightlog_schemas import scene_events as ev
from fightlog_schemas.actions import ActionMarked
from fightlog_schemas.base import Event
from fightlog_schemas.board import Fog, Grid
from fightlog_schemas.combatants import Condition, Gauge
from fightlog_schemas.prompts import PromptClosed, Prompted

T = TypeVar("T")

is_scene_event = any_of(
    *get_args(ev.SceneEvent), ev.Change, ev.Joined, ev.Opened, ev.WaveHeld, Prompted, PromptClosed
)
"""Most events are a ruleset's, and one look-up spares them every case of the scene's."""
_is_routine = any_of(
    ev.GaugeChanged,
    ev.ConditionAdded,
    ev.ConditionEnded,
    ev.Moved,
    ev.TimePassed,
    ev.Ruled,
    Prompted,
    PromptClosed,
)
"""The commonest of those that change nobody's stay, number or being seen."""


def blank_fight(ruleset: AnyRuleset, options: Any) -> AnyFight:
    effects = ruleset.effects.blank if ruleset.effects else None
    return Fight(options, ruleset.start(options), effects=effects, ruleset=ruleset)


def evolve(ruleset: AnyRuleset, fight: AnyFight, event: Event, seq: int) -> AnyFight:
    if is_scene_event(kind := type(event)):
        if kind is ActionMarked:
            return fight
        is_routine = fight.phase != "preparing" and _is_routine(kind)
        if isinstance(event, ev.Change):
            changed = _change(fight.combatants[event.combatant], event, seq)
            fight = replace(fight, combatants={**fight.combatants, changed.id: changed})
        elif isinstance(event, ev.Opened):
            blank = blank_fight(ruleset, event.options)
            return replace(blank, title=event.title, board=event.board)
        else:
            fight = _evolve_scene(fight if is_routine else note_stay(fight, event, seq), event)
        if not is_routine:
            fight = note_sightings(note_arranging(fight, event, seq), event, seq)
        disguises = disguises_after(fight, event)
        if disguises is not fight.disguises:
            fight = replace(fight, disguises=disguises)
    if ruleset.effects:
        fight = ruleset.effects.evolve(fight, event)
    rules = ruleset.evolve(fight.rules, event, seq)
    return fight if rules is fight.rules else replace(fight, rules=rules)


def is_down(gauges: Mapping[str, Gauge]) -> bool:
    return any(gauge.vital and gauge.value == 0 for gauge in gauges.values())


def _evolve_scene(fight: AnyFight, event: Event) -> AnyFight:
    match event:
        case ev.TimePassed(now):
            return replace(fight, now=now)
        case ev.Moved(places):
            moved = {who: replace(fight.combatants[who], place=to) for who, to in places.items()}
            return replace(fight, combatants={**fight.combatants, **moved})
        case Prompted(prompt):
            return replace(fight, prompts={**fight.prompts, prompt.id: prompt})
        case PromptClosed(closed):
            return replace(fight, prompts=without(fight.prompts, closed))
        case ev.Joined(combatant):
            joined = sharing_a_sheet(combatant, fight)
            return replace(fight, combatants={**fight.combatants, joined.id: joined})
        case ev.Left(who):
            return replace(fight, combatants=without(fight.combatants, who))
        case ev.DoorUsed(index, is_open) if isinstance(fight.board, Grid):
            doors = list(fight.board.doors)
            doors[index] = replace(doors[index], open=is_open)
            return replace(fight, board=replace(fight.board, doors=tuple(doors)))
        case ev.SidesDown(sides):
            return replace(fight, sides_down=sides)
        case ev.TimeoutSet(seconds):
            return replace(fight, timeout_s=seconds)
        case ev.Began():
            return replace(fight, phase="fighting")
        case ev.Ended():
            return replace(fight, phase="ended")
        case map_ev.MapChange():
            return _evolve_map(fight, event)
        case ev.NotesSet(text):
            return replace(fight, notes=text)
        case ev.WaveHeld(wave):
            recruits = (*fight.waves.get(wave.name, ()), *wave.recruits)
            return replace(fight, waves={**fight.waves, wave.name: recruits})
        case ev.WaveReleased(name):
            return replace(fight, waves=without(fight.waves, name))
    return fight


def sharing_a_sheet(who: AnyCombatant, fight: AnyFight) -> AnyCombatant:
    """Creatures of a kind join together. With one sheet between them, it is worked out once."""
    last = [who, *fight.combatants.values()][-1]
    return replace(
        who,
        sheet=last.sheet if who.sheet == last.sheet else who.sheet,
        secrecy=last.secrecy if who.secrecy == last.secrecy else who.secrecy,
    )


def _change(who: AnyCombatant, event: ev.Change, seq: int) -> AnyCombatant:
    match event:
        case ev.GaugeChanged(gauge=key, value=value):
            return _with_gauge(who, key, replace(who.gauges[key], value=value))
        case ev.GaugeSet(gauge=key, to=gauge):
            return _with_gauge(who, key, gauge)
        case ev.ConditionAdded(condition=condition):
            others = _other_conditions(who, condition.name, condition.id)
            return replace(who, conditions=(*others, condition))
        case ev.ConditionEnded(name=name, id=instance):
            return replace(who, conditions=_other_conditions(who, name, instance))
        case ev.SightChanged(in_sight=in_sight):
            return replace(who, in_sight=in_sight)
        case ev.Placed(place=place):
            return replace(who, place=place)
        case ev.SecrecyChanged(secrecy=secrecy):
            return replace(who, secrecy=secrecy)
        case ev.SheetChanged(sheet=sheet):
            return replace(who, sheet=sheet, revision=seq)
        case ev.Renamed(name=name):
            return replace(who, name=name)
        case ev.PortraitSet(portrait=portrait):
            return replace(who, portrait=portrait)
        case ev.BonusGranted(bonus=bonus):
            return replace(who, bonuses=(*who.bonuses, bonus))
        case ev.BonusesSpent(purpose=purpose):
            return replace(who, bonuses=tuple(b for b in who.bonuses if b.purpose != purpose))
        case ev.HandedOver(player=player, bot=bot):
            return replace(who, player=player, bot=bot)
    return who


def _with_gauge(who: AnyCombatant, key: str, gauge: Gauge) -> AnyCombatant:
    gauges = {**who.gauges, key: gauge}
    is_healed = gauge.vital and gauge.value > who.gauges.get(key, gauge).value
    lingers = who.lingers and not is_healed
    return replace(who, gauges=gauges, down=is_down(gauges) and not lingers, lingers=lingers)


def _other_conditions(who: AnyCombatant, name: str, instance: str | None) -> tuple[Condition, ...]:
    name = name.casefold()
    return tuple(
        one
        for one in who.conditions
        if one.name.casefold() != name or instance not in (None, one.id)
    )


def without(mapping: Mapping[str, T], key: str) -> dict[str, T]:
    """A copy that lacks one key."""
    rest = dict(mapping)
    rest.pop(key, None)
    return rest


def _evolve_map(fight: AnyFight, event: map_ev.MapChange) -> AnyFight:
    grid, fog = fight.grid, fight.fog
    match event:
        case map_ev.BoardSet(board, places, wave_places):
            everyone = {k: replace(who, place=places.get(k)) for k, who in fight.combatants.items()}
            fog = fitted(Fog(fog.sight_ft), board) if fog and isinstance(board, Grid) else None
            waves = dict(fight.waves)
            for name, new in wave_places.items():
                held = zip(waves[name], new, strict=True)
                waves[name] = tuple(replace(recruit, place=place) for recruit, place in held)
            return replace(fight, board=board, combatants=everyone, fog=fog, waves=waves)
        case map_ev.GridResized(width, height) if grid:
            kept = scenery.cropped(grid.scenery, width, height)
            grid = replace(grid, width=width, height=height, scenery=kept)
            fog = fog and fitted(fog, grid)
        case map_ev.GridEdited(drawn, erased) if grid:
            grid = replace(
                grid,
                walls=_redrawn(grid.walls, erased.walls, drawn.walls),
                doors=_redrawn(grid.doors, erased.doors, drawn.doors),
                windows=_redrawn(grid.windows, erased.windows, drawn.windows),
                difficult=_redrawn(grid.difficult, erased.difficult, drawn.difficult),
                lights=_redrawn(grid.lights, erased.lights, drawn.lights),
            )
        case map_ev.BackdropSet(backdrop) if grid:
            grid = replace(grid, backdrop=backdrop)
        case map_ev.LightSet(light) if grid:
            grid = replace(grid, light=light)
        case map_ev.ThemeSet(theme) if grid:
            grid = replace(grid, theme=theme)
        case map_ev.SceneryPainted(kind, boxes) if grid:
            grid = replace(grid, scenery=scenery.painted(grid, kind, boxes))
        case map_ev.FogSet(on, sight_ft) if grid:
            fog = fitted(Fog(sight_ft, fog.rows if fog else ()), grid) if on else None
        case map_ev.FogPainted(covered, boxes) if fog:
            fog = painted(fog, boxes, covered)
        case map_ev.Explored(boxes) if fog:
            fog = painted(fog, boxes, covered=False)
    return replace(fight, board=grid, fog=fog)


def _redrawn(were: tuple[T, ...], erased: tuple[T, ...], drawn: tuple[T, ...]) -> tuple[T, ...]:
    gone = set(erased)
    return (*(one for one in were if one not in gone), *drawn) if gone or drawn else were
