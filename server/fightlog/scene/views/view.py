"""The view for one seat, built up from what that seat is allowed.

Only two are built whole, the GM's and the public's. A player's is the public's, overlaid.
"""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from fightlog.core.cache import latest
from fightlog.core.snapshot import Snapshot
from fightlog.scene.lines.describe import side_is_down
from fightlog.scene.lines.describe_log import asks_to_undo
from fightlog.scene.lines.types import Situation
from fightlog.scene.offers.seat import fight_offers, log_offers
from fightlog.scene.rules.prompts import prompts_for
from fightlog.scene.state import AnyFight
from fightlog.scene.views.card_cache import CardCache, Roster, VisibleCombatants
from fightlog.scene.views.masking import in_words
from fightlog.scene.views.offer_cache import OfferCache
from fightlog.scene.views.preparation import as_recalled, as_shown
from fightlog.scene.views.tiles import tiles_for
from fightlog.scene.views.timeline import better_informed_players, timeline_for
from fightlog.scene.views.visibility import fight_as_known, may_know
from fightlog.scene.views.zones import zones_for, zones_in_play
from fightlog_schemas.base import SPECTATOR, Actor
from fightlog_schemas.views import Epoch, Notice, Question, Reserve, View, ZoneOnMap

_SETTING_THE_SCENE = Notice(
    None, "The GM is setting the scene. The map and foes show when it is ready."
)
_NOBODY: dict[str, tuple[str, ...]] = {}
# The same object while it holds, so that no patch need look inside.
_epoch = lru_cache(4096)(Epoch)


class _State:
    """`seen` has each seat's fight as known, and its view with nothing of the log's in it."""

    def __init__(self, fight: AnyFight) -> None:
        self.fight, self.roster, self.zones = fight, Roster(fight), zones_in_play(fight)
        self.situation: Situation = fight.ruleset.situation(fight)
        self.better_informed = better_informed_players(fight, self.situation)
        self.seen: dict[Actor, tuple[AnyFight, View]] = {}


class Views:
    """Makes one fight's views for any seat, and works nothing out twice for one state."""

    def __init__(self) -> None:
        self._cards, self._state = CardCache(), latest(_State)
        self._offers: dict[Actor, OfferCache] = {}

    def view(self, snapshot: Snapshot[AnyFight], actor: Actor, is_past: bool = False) -> View:
        """What the log adds is cheap, so a commit that leaves the fight alone costs little."""
        fight = as_recalled(snapshot.state, actor) if is_past else as_shown(snapshot, actor)
        (known, view), log_state = self._seen(self._state(fight), actor), snapshot.log_state
        if log_state.period_ms:
            view = replace(view, timeline=replace(view.timeline, period_ms=log_state.period_ms))
        if log_state.undo_requests:
            asked = (Notice(None, asks_to_undo(seat)) for seat in log_state.undo_requests)
            view = replace(view, notices=(*asked, *view.notices))
        if fight is not snapshot.state:
            view = replace(view, notices=(_SETTING_THE_SCENE, *view.notices))
        epoch = log_state.epoch
        wants_salt = actor.role == "player" and actor.seat not in epoch.salted
        return replace(
            view,
            seq=snapshot.seq,
            marker=log_state.marker,
            undone=log_state.undone,
            offers=view.offers + log_offers(fight.ruleset, snapshot, known, actor),
            dice=_epoch(epoch.number, epoch.pledge, wants_salt),
        )

    def _seen(self, state: _State, actor: Actor) -> tuple[AnyFight, View]:
        if (seen := state.seen.get(actor)) is None:
            visible = self._cards.visible(state.roster, actor)
            known = fight_as_known(state.fight, actor, visible.known)
            if actor.role == "player":
                view = _overlaid(self._seen(state, SPECTATOR)[1], state, actor, visible, known)
            else:
                view = _whole(state, actor, visible, known)
            if actor.role != "spectator":
                cache = self._offers.setdefault(actor, OfferCache(actor))
                made = fight_offers(known.ruleset, known, actor)
                view = replace(view, offers=cache.as_sent(made, state.fight, known))
            seen = state.seen[actor] = known, view
        return seen


def _whole(state: _State, actor: Actor, visible: VisibleCombatants, known: AnyFight) -> View:
    fight, ruleset = state.fight, state.fight.ruleset
    return View(
        seq=0,
        marker=0,
        undone=(),
        title=fight.title,
        ruleset=ruleset.id,
        phase=fight.phase,
        roster=tuple(visible.cards),
        cards=visible.cards,
        board=known.board,
        timeline=timeline_for(actor, fight, visible.known, visible.clearances, state.situation),
        waiting=_waiting(state, visible),
        notices=tuple(_notices(state, actor, visible)),
        prompts=_questions(fight, actor) if fight.prompts else (),
        offers=(),
        dice=_epoch(0, "", False),
        fog=fight.fog,
        notes=known.notes,
        reserves=_reserves(known) if known.waves else (),
        tiles=tiles_for(fight, actor),
        seen_as=fight.seen_as if actor.role == "gm" else _NOBODY,
        zones=_zones(state, actor, known),
        house_rules=ruleset.effects.display.house_rules(fight) if ruleset.effects else (),
        plays_on_zones=ruleset.plays_on_zones,
    )


def _overlaid(
    view: View, state: _State, actor: Actor, visible: VisibleCombatants, known: AnyFight
) -> View:
    """A part that is left out here is the public's, which errs only towards telling less."""
    fight, situation = state.fight, state.situation
    if actor.seat in state.better_informed:
        timeline = timeline_for(actor, fight, visible.known, visible.clearances, situation)
        view = replace(view, timeline=timeline, waiting=_waiting(state, visible))
    return replace(
        view,
        roster=tuple(visible.cards),
        cards=visible.cards,
        notices=tuple(_notices(state, actor, visible)) if situation.notices else (),
        prompts=_questions(fight, actor) if fight.prompts else (),
        zones=_zones(state, actor, known),
    )


def _zones(state: _State, actor: Actor, known: AnyFight) -> tuple[ZoneOnMap, ...]:
    zones = zones_for(state.fight, actor, state.zones) if state.fight.board else ()
    highlights = known.ruleset.highlights
    return (*zones, *highlights(known, actor)) if highlights else zones


def _waiting(state: _State, visible: VisibleCombatants) -> tuple[str, ...]:
    asked = [p.combatant for p in state.fight.prompts.values() if p.holds and p.combatant]
    awaited = dict.fromkeys([*state.situation.waiting, *asked])
    return tuple([who for who in awaited if "side" in visible.clearances.get(who, ())])


def _notices(state: _State, actor: Actor, visible: VisibleCombatants) -> Iterator[Notice]:
    fight = state.fight
    if actor.role == "gm" and fight.phase == "fighting":
        yield from (Notice(None, side_is_down(side)) for side in fight.sides_down)
    for one in state.situation.notices:
        if (
            may_know(actor, one.audience, None)
            if one.about is None
            else one.audience in visible.clearances.get(one.about, ())
        ):
            yield Notice(one.about, in_words(one.text, actor, fight, about=one.about), one.stakes)


def _questions(fight: AnyFight, actor: Actor) -> tuple[Question, ...]:
    return tuple(
        Question(
            p.id,
            p.combatant,
            in_words(p.question, actor, fight, about=p.combatant),
            p.default,
            p.rule,
            p.holds,
        )
        for p in prompts_for(fight, actor)
    )


def _reserves(fight: AnyFight) -> tuple[Reserve, ...]:
    return tuple(
        Reserve(name, tuple(recruit.name for recruit in recruits))
        for name, recruits in fight.waves.items()
    )
