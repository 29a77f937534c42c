"""That a ruleset's fights can be stored, rewound, streamed and played from its offers."""

from collections.abc import Iterable
from typing import Any

import jsonpatch
import msgspec
from msgspec.json import Decoder, decode, encode
from msgspec.structs import replace

from fightlog.conformance.random_play import COMMANDS, Move, Nonconformance, play, require
from fightlog.conformance.shared_play import Commits, Watcher, watch
from fightlog.conformance.terms_check import NumbersExplainThemselves
from fightlog.core.dice import Counts
from fightlog.core.patches import diff
from fightlog.core.snapshot import AppliedCommit, Snapshot
from fightlog.rehearsal import Rehearsal, Unfinished, simulate
from fightlog.scene.lines.build import describe_commits, lines_for
from fightlog.scene.offers.seat import worthwhile_for
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog.scene.views.view import Views
from fightlog.scene.views.visibility import fight_seen_by
from fightlog_clients.choosing import fill
from fightlog_schemas.base import GM, SPECTATOR, Actor
from fightlog_schemas.log import Rewind
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Open
from fightlog_schemas.views import Line, View

_AS_A_CLIENT = Decoder(tuple[View, list[Line]])
_OUTLASTING: dict[str, Any] = dict.fromkeys(("notes", "seen_as"))
"""The parts of a fight that no rewind touches."""


class RestartingChangesNothing(Watcher):
    """A fight rebuilt from its log after every command goes just as one that never stopped."""

    def at_the_start(self) -> None:
        self._restarted = Rehearsal(self.rehearsal.ruleset, self.opening, self.seed)

    def after(self, move: Move, commits: Commits) -> None:
        steady, restarted = self.rehearsal, self._restarted
        play(restarted, move)
        restarted.restart()
        head = steady.history.head
        require(restarted.history.head == head, f"The log folds to another fight at {head.seq}.")
        for actor in (move[0], SPECTATOR):
            same = restarted.view(actor) == steady.view(actor)
            require(same, f"A restart changes {actor.seat}'s view at {head.seq}.")


class RewindingIsExact(Watcher):
    """A rewind to any commit gives the fight as it was then, dice included, and stops there."""

    def at_the_start(self) -> None:
        # Copied, so that a rule which changes an old state in place cannot change the record too.
        self._kept: list[tuple[Snapshot[AnyFight], bytes, Counts]] = []
        self._keep(self.rehearsal.history.replay(1, self.rehearsal.history.head.seq))

    def after(self, move: Move, commits: Commits) -> None:
        self._keep(commits)

    def at_the_end(self) -> None:
        # A rewind may fold its way there afresh, or may be given the very state that was kept.
        for snapshot, was, _ in self._kept:
            same = _encoded(snapshot.state) == was
            require(same, f"After {snapshot.seq}, a rule changed that commit's fight in place.")
        for snapshot, _, counts in self._kept:
            seq, commits = snapshot.seq, self.rehearsal.send(GM, Rewind(snapshot.seq))
            require(len(commits) == 1, f"The fight went on by itself after a rewind to {seq}.")
            now, then = (
                _encoded(replace(fight, **_OUTLASTING))
                for fight in (self.rehearsal.fight, snapshot.state)
            )
            same = now == then or decode(now) == decode(then)
            require(same, f"A rewind to {seq} does not give that commit's fight.")
            same = self.rehearsal.history.head.undoable.counts == counts
            require(same, f"A rewind to {seq} does not give that commit's dice.")

    def _keep(self, commits: Iterable[AppliedCommit[AnyFight]]) -> None:
        for snapshot in (applied.snapshot for applied in commits):
            self._kept.append((snapshot, _encoded(snapshot.state), {**snapshot.undoable.counts}))


class PatchesRebuildTheView(Watcher):
    """Each seat's snapshot, patched, is the view made afresh, and clients can read it."""

    def at_the_start(self) -> None:
        seats = *self.rehearsal.seats()[:3], SPECTATOR
        self._views = {actor: self.rehearsal.view(actor) for actor in seats}
        self._held = {actor: decode(encode(view)) for actor, view in self._views.items()}

    def after(self, move: Move, commits: Commits) -> None:
        views, held, head = self._views, self._held, self.rehearsal.history.head
        prepared = describe_commits(self.rehearsal.ruleset, commits)
        for actor, old in views.items():
            views[actor] = self.rehearsal.view(actor)
            patch = decode(encode(diff(old, views[actor])))
            held[actor] = jsonpatch.apply_patch(held[actor], patch, in_place=True)
            sent = encode((Views().view(head, actor), lines_for(actor, prepared)))
            afresh, _ = decode(sent)
            require(held[actor] == afresh, f"{actor.seat}'s patches go astray at {head.seq}.")
            try:
                _AS_A_CLIENT.decode(sent)
            except msgspec.ValidationError as error:
                raise Nonconformance(f"A client cannot read {head.seq}: {error}") from error
            require(b"\\u001f" not in sent, "A mention stands where it is never put in words.")


class OffersAreAccepted(Watcher):
    """Every offer that any seat is shown is accepted with its defaults, and forecasts agree.

    That is hundreds of commands for each move, so it covers half of the play, and its end.
    """

    def at_the_start(self) -> None:
        self._moves = 0
        self._try_all()

    def after(self, move: Move, commits: Commits) -> None:
        self._moves += 1
        if self._moves < COMMANDS // 2:
            self._try_all()

    def at_the_end(self) -> None:
        self._try_all()

    def _try_all(self) -> None:
        rehearsal = self.rehearsal
        for actor in rehearsal.seats():
            offers = rehearsal.view(actor).offers
            require(len({offer.key for offer in offers}) == len(offers), "Two offers share a key.")
            if rehearsal.ruleset.worthwhile:
                _require_same_weights(rehearsal, actor)
            for offer in offers:
                try:
                    rehearsal.propose(actor, fill(offer))
                except Refusal as refusal:
                    where = f"{actor.seat}'s offer {offer.key} at {rehearsal.history.head.seq}"
                    raise Nonconformance(f"{where} is refused: {refusal}") from refusal


def random_play_is_sound(ruleset: AnyRuleset, opening: Open[Any, Any], seed: int) -> None:
    """Patches, restarts, offers and sums, all checked in one play. Then it is rewound."""
    each_move = PatchesRebuildTheView, RestartingChangesNothing, OffersAreAccepted
    watch(ruleset, opening, seed, (*each_move, NumbersExplainThemselves, RewindingIsExact))


def bots_finish_the_fight(ruleset: AnyRuleset, opening: Open[Any, Any], seed: int) -> None:
    """Offers' weights alone carry a fight to its end."""
    try:
        simulate(ruleset, opening, seed)
    except Unfinished as unfinished:
        raise Nonconformance(unfinished.message) from unfinished


def _require_same_weights(rehearsal: Rehearsal, actor: Actor) -> None:
    quick, fight = rehearsal.ruleset, rehearsal.fight
    if fight.phase == "fighting" and not fight.sides_down:
        known = fight_seen_by(fight, actor)
        games = quick, replace(quick, worthwhile=None)
        found, due = (worthwhile_for(game, known, actor) for game in games)
        differs = f"`worthwhile` differs from {actor.seat}'s weighted `offers`"
        require(
            [(o.key, o.weight) for o in found] == [(o.key, o.weight) for o in due], f"{differs}."
        )
        for ours, theirs in zip(found, due, strict=True):
            if (sent := fill(ours)) != (usual := fill(theirs)):
                is_alike = _events_of(rehearsal, actor, sent) == _events_of(rehearsal, actor, usual)
                require(is_alike, f"{differs} in what {ours.key} does.")


def _events_of(rehearsal: Rehearsal, actor: Actor, command: dict[str, Any]) -> object:
    try:
        return [applied.commit.events for applied in rehearsal.propose(actor, command)]
    except Refusal as refusal:
        return refusal.message


def _encoded(fight: AnyFight) -> bytes:
    """A fight's ruleset is code, and no part of its state."""
    return encode(replace(fight, ruleset=None))
