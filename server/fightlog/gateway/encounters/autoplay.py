"""Acting for those who will not: a combatant handed to a bot, or a player who has timed out."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random

from msgspec import Struct
from msgspec.json import encode

from fightlog.core.processor import Submission, ruleset_bugs_refused
from fightlog.core.snapshot import Snapshot, mover
from fightlog.gateway.clock import WakeableSleep, now_s
from fightlog.gateway.encounters.encounter import TRANSIENT, Applied, Encounter
from fightlog.gateway.encounters.writer import RETRY_S
from fightlog.gateway.logs import failures_refused, log
from fightlog.scene.offers.fields import template
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog_clients.choosing import choose, fill
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.log import Cause
from fightlog_schemas.offers import Offer
from fightlog_schemas.prompts import Answer
from fightlog_schemas.refusals import Refusal

BOT_DELAY_S = 0.6
"""Long enough for people to see whose move it is."""


class Wait(Struct, frozen=True):
    """The table waits for a combatant to answer this prompt, or with none to act."""

    combatant: str
    prompt: str | None
    seat: Actor
    by_bot: bool
    delay_s: float


def waits_at(ruleset: AnyRuleset, snapshot: Snapshot[AnyFight]) -> Iterator[Wait]:
    fight = snapshot.state
    bots = [who for who in fight.combatants.values() if who.bot]
    if snapshot.log_state.held or not (fight.timeout_s or bots):
        return
    prompts = sorted(fight.prompts.values(), key=lambda prompt: not prompt.holds)
    awaited = {*ruleset.situation(fight).waiting, *(p.combatant for p in prompts if p.holds)}
    for who in fight.combatants.values():
        asked = next((prompt for prompt in prompts if prompt.combatant == who.id), None)
        seat = Actor("player", who.player) if who.player else GM
        if who.bot and (asked or who.id in awaited):
            yield Wait(who.id, asked.id if asked else None, seat, True, BOT_DELAY_S)
        elif who.player and fight.timeout_s and who.id in awaited:
            prompt = asked.id if asked and asked.holds else None
            yield Wait(who.id, prompt, seat, False, fight.timeout_s)


class BotsAndTimeouts:
    """They play only while somebody is there to see it."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._sleep = WakeableSleep()
        self._random = Random()
        self._due_s: dict[Wait, float] = {}
        self._is_attended = False
        encounter.listeners.append(self._on_commits)

    def set_attended(self, is_attended: bool) -> None:
        if is_attended != self._is_attended:
            self._is_attended = is_attended
            self._reschedule(self._encounter.history.head)

    async def run(self) -> None:
        while True:
            wait = min(self._due_s, key=self._due_s.__getitem__, default=None)
            if wait is None or self._due_s[wait] == math.inf:
                await self._sleep.until()
            elif now_s() < self._due_s[wait]:
                await self._sleep.until(self._due_s[wait])
            else:
                await self._play_for(wait)

    def _on_commits(self, applied: Applied) -> None:
        earlier = set(self._due_s)
        for one in applied:
            earlier &= self._due_s.keys()
            if not earlier and one is not applied[-1]:
                continue  # With no deadline to keep or drop, only the present matters.
            moved = mover(one.commit)
            self._due_s = {
                wait: due_s
                for wait, due_s in self._due_s.items()
                if due_s < math.inf and (wait.by_bot or wait.seat != moved)
            }
            self._reschedule(one.snapshot)

    def _reschedule(self, snapshot: Snapshot[AnyFight]) -> None:
        """A wait that goes on keeps its deadline."""
        encounter, waits = self._encounter, []
        if self._is_attended:
            with (
                suppress(Refusal),
                failures_refused(encounter=encounter.id),
                ruleset_bugs_refused(),
            ):
                waits = list(waits_at(encounter.ruleset, snapshot))
        if waits or self._due_s:
            self._due_s = {w: self._due_s.get(w, now_s() + w.delay_s) for w in waits}
            self._sleep.wake()

    async def _play_for(self, wait: Wait) -> None:
        """One that has no move, or is refused, is not due again until the fight changes."""
        try:
            await self._encounter.submit_from_timer(partial(self._choose, wait))
        except Refusal as refusal:
            if refusal.reason not in TRANSIENT:
                log.warning("stand-in refused", encounter=self._encounter.id, error=refusal.message)
            elif self._due_s.get(wait) == math.inf:
                self._due_s[wait] = now_s() + RETRY_S

    async def _choose(self, wait: Wait) -> Submission | None:
        if self._due_s.get(wait, math.inf) > now_s():
            return None
        self._due_s[wait] = math.inf
        encounter = self._encounter
        view = await encounter.compute(partial(encounter.broadcaster.view_for, wait.seat))
        offers = [offer for offer in view.offers if offer.combatant == wait.combatant]
        offer = self._by_weight(offers) if wait.by_bot else self._default(wait, offers)
        if offer is None:
            return None
        cause: Cause = "bot" if wait.by_bot else "timeout"
        command = encounter.history.decider.read_command(encode(fill(offer)))
        return Submission(wait.seat, None, view.marker, command, cause=cause)

    def _by_weight(self, offers: list[Offer]) -> Offer | None:
        """A question comes first, since the table may be waiting for the answer."""
        replies = [offer for offer in offers if offer.group == "prompt"]
        return choose(replies, self._random) or choose(offers, self._random)

    def _default(self, wait: Wait, offers: list[Offer]) -> Offer | None:
        if prompt := self._encounter.history.head.state.prompts.get(wait.prompt or ""):
            answer = template(Answer, prompt=prompt.id, reply=prompt.default)
            if default := next((offer for offer in offers if offer.command == answer), None):
                return default
        return max((o for o in offers if o.weight > 0), key=lambda o: o.weight, default=None)
