"""What the views of one state have in common."""

from collections import defaultdict

from fightlog.core.cache import once
from fightlog.scene.lines.types import Situation
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog.scene.views.timeline import confidants_of, timeline_for
from fightlog.scene.views.visible_combatants import Cast, Casting
from fightlog_schemas.base import SPECTATOR, Actor
from fightlog_schemas.views import Timeline


class ViewCache:
    """The viewers of a fight share one, so that each further seat costs little."""

    def __init__(self, ruleset: AnyRuleset) -> None:
        self._ruleset = ruleset
        self._tableau: Tableau | None = None

    def at(self, fight: AnyFight) -> "Tableau":
        last = self._tableau
        if last is None or last.fight is not fight:
            last = self._tableau = Tableau(self._ruleset, fight, last.public if last else Cast())
        return last


Gallery = ViewCache


class Tableau:
    """One state. A player is given the public's copy of whatever they know no better."""

    def __init__(self, ruleset: AnyRuleset, fight: AnyFight, public: Cast) -> None:
        self.fight = fight
        self.public = public
        """The public's cast: this state's once it has been asked for."""
        self._ruleset = ruleset
        self._casting = Casting(ruleset, fight)
        self._played: defaultdict[str | None, list[AnyCombatant]] = defaultdict(list)
        for who in fight.combatants.values():
            if who.player:
                self._played[who.player].append(who)

    @once
    def situation(self) -> Situation:
        return self._ruleset.situation(self.fight)

    @once
    def awaited(self) -> tuple[str, ...]:
        asked = [p.combatant for p in self.fight.prompts.values() if p.holds and p.combatant]
        return tuple(dict.fromkeys([*self.situation.waiting, *asked]))

    def cast(self, actor: Actor, last: Cast) -> Cast:
        """`last` is an earlier cast of the same seat."""
        if actor.role == "gm":
            return self._casting.anew(actor, last)
        if actor.role == "spectator":
            return self._public
        return self._casting.over(self._public, actor, self._played.get(actor.seat, ()), last)

    def timeline(self, actor: Actor, cast: Cast) -> Timeline:
        if actor.role == "gm" or actor.seat in self._confidants:
            return timeline_for(actor, self.fight, cast, self.situation)
        return self._public_timeline

    @once
    def _public(self) -> Cast:
        self.public = self._casting.anew(SPECTATOR, self.public)
        return self.public

    @once
    def _public_timeline(self) -> Timeline:
        return timeline_for(SPECTATOR, self.fight, self._public, self.situation)

    @once
    def _confidants(self) -> set[str | None]:
        played = [who for own in self._played.values() for who in own]
        return confidants_of(played, self.situation)
