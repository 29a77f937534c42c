"""What each of a table's commands comes to."""

from functools import partial
from typing import assert_never

from msgspec import Raw
from msgspec.json import Decoder, encode
from msgspec.structs import replace

from fightlog.core.decoding import decode
from fightlog.core.epochs import holds_key
from fightlog.core.processor import Submission
from fightlog.files.rulesets import Rulesets, of_opening
from fightlog.gateway.context import House
from fightlog.gateway.encounters.encounter import Encounter
from fightlog.gateway.tables.commit_draft import Minutes
from fightlog.gateway.tables.drafts import Opening, as_arranged, joined_by, latest_party
from fightlog.gateway.tables.forks import fork
from fightlog.gateway.tables.open_encounters import Repertory
from fightlog.gateway.tables.opening_size import check_opening_size
from fightlog.gateway.tables.player_names import as_seated
from fightlog.gateway.threads import WorkQueue
from fightlog.gateway.transfers.restore import Upload
from fightlog.scene.commands.roster import with_party
from fightlog.scene.decider import opening_type
from fightlog_schemas import tables
from fightlog_schemas.base import GM
from fightlog_schemas.log import FreshDice
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Add, Open

LONGEST_TITLE = 120


class Agenda:
    """Decides one command into `minutes`. `upcoming` is then the encounter to go live, if any.

    `created` are the encounters that it has stored, which are of use only if `minutes` are too.
    """

    def __init__(self, house: House, minutes: Minutes, repertory: Repertory) -> None:
        self.upcoming: Encounter | None = None
        self.created: list[str] = []
        self._house = house
        self._minutes = minutes
        self._repertory = repertory

    async def decide(
        self, request_id: str, command: tables.TableCommand | tables.Show, upload: Upload
    ) -> None:
        minutes, listed = self._minutes, self._minutes.seating.listed
        match command:
            case tables.Invite(seat):
                minutes.invite(seat)
            case tables.Revoke(seat):
                minutes.revoke(seat)
            case tables.Unseat(seat):
                minutes.unseat(seat)
            case tables.AllowPhysicalDice(allowed):
                minutes.record(tables.PhysicalDiceAllowed(allowed))
            case tables.DelaySpectators(seconds):
                minutes.record(tables.SpectatorsDelayed(seconds))
            case tables.Rename(title, encounter):
                minutes.rename(title, encounter)
            case tables.PutAway(encounter, away):
                minutes.put_away(encounter, away)
            case tables.Delete(encounter, last_hash):
                await self._delete(listed(encounter), last_hash)
            case tables.OpenRecord(encounter, is_open):
                minutes.record(tables.RecordOpened(self._played(encounter).id, is_open))
            case tables.Switch(encounter):
                await self._switch(listed(encounter))
            case tables.Prepare():
                await self._prepare(command)
            case tables.Draft(opening, keep_party):
                await self._draft_anew(await self._read(opening), keep_party)
            case tables.Duplicate(encounter, title):
                await self._duplicate(listed(encounter), title)
            case tables.Fork(encounter, at, title, switch):
                original = self._played(encounter)
                copy = await fork(self._house, await self._repertory.read(encounter), at)
                self.created.append(copy.id)
                title = title or _marked(original.title, f"from #{at}")
                self._list(copy, title, switch, minutes.seating.spellings[encounter])
            case tables.Restore():
                await self._restore(command, upload)
            case tables.Enlist():
                await self._enlist(request_id, command)
            case tables.RevealKey(encounter):
                await self._reveal_key(listed(encounter))
            case tables.Show():
                await self._show(command)
            case _:
                assert_never(command)

    async def _switch(self, listed: tables.EncounterView) -> None:
        if not listed.draft:
            self._go_live(await self._repertory.ready(listed.id))
            return
        if listed.away:
            why = f"{listed.title} has been started or put away. Bring it back to start it again."
            raise Refusal("stale", why)
        opening = await as_arranged(await self._repertory.read(listed.id))
        opening = replace(opening, title=listed.title)
        if listed.keep_party:
            party = await latest_party(self._minutes.seating, self._repertory, listed.ruleset)
            opening = joined_by(opening, party)
        self._list(await self._open(opening), listed.title, switch=True)
        self._minutes.put_away(listed.id, True)

    async def _restore(self, command: tables.Restore, upload: Upload) -> None:
        minutes, title = self._minutes, command.title or upload.title
        if is_first := not minutes.seating.name:
            minutes.found(title)
        restored, spellings = await upload.restore(command.commits, minutes)
        self.created.append(restored.id)
        if not command.draft:
            self._list(restored, title, command.switch or is_first, spellings)
            return
        ruleset, fight = restored.ruleset.id, restored.history.head.state
        if fight.phase != "preparing":
            raise Refusal("illegal", f"{title} has begun, so it cannot be a draft.")
        minutes.record(tables.Drafted(restored.id, title, ruleset, command.keep_party))
        if is_first:  # A table always has a live fight.
            empty: Opening = Open(ruleset, "A new fight", restored.ruleset.options())
            self._list(await self._open(empty), empty.title, switch=True)

    async def _enlist(self, request_id: str, command: tables.Enlist) -> None:
        """The fight is asked last, and a request that is decided again adds nobody twice."""
        minutes = self._minutes
        encounter = await self._repertory.read(
            minutes.seating.taking_commands(command.encounter).id
        )
        add = decode(encounter.history.decider.commands, command.command, "The command")
        if not isinstance(add, Add):
            raise Refusal("malformed", "The command to enlist with must be an `add`.")
        minutes.seat(recruit.player for recruit in add.recruits)
        seated = encode(as_seated(minutes.seating, encounter.id, add))
        await encounter.submit(Submission(GM, request_id, command.marker, seated))

    async def _reveal_key(self, listed: tables.EncounterView) -> None:
        encounter = await self._repertory.read(listed.id)
        log_state = encounter.history.head.log_state
        if log_state.epoch.rolling and holds_key(encounter.loop.secret, log_state.epoch):
            await encounter.submit(Submission(GM, None, log_state.marker, encode(FreshDice())))

    async def _show(self, show: tables.Show) -> None:
        if (live := self._repertory.playing(show.encounter)) is None:
            raise Refusal("illegal", "Only the live fight can be shown to everyone.")
        if (at := show.at) is not None:
            await live.compute(partial(live.history.at, at))
        self._minutes.record(tables.MomentShown(live.id, at, show.line, show.seat))

    async def _delete(self, listed: tables.EncounterView, last_hash: str) -> None:
        self._minutes.put_away(listed.id, True)
        if (await self._repertory.read(listed.id)).history.head.hash != last_hash:
            raise Refusal("stale", f"{listed.title} has changed since it was saved. Save it again.")
        self._minutes.record(tables.Deleted(listed.id, last_hash))

    async def _prepare(self, command: tables.Prepare) -> None:
        opening, seating = await self._read(command.opening), self._minutes.seating
        if command.keep_party:
            played = [seating.listed(spell.encounter).ruleset for spell in seating.spells]
            if opening.ruleset not in played:
                games = f"from {played[-1]} to {opening.ruleset}"
                raise Refusal("illegal", f"A party cannot be carried over {games}.")
            opening = await self._with_party(opening)
        self._list(await self._open(opening), opening.title, command.switch)

    async def _draft_anew(self, opening: Opening, keep_party: bool) -> None:
        """The party of today stands in for itself, so that the GM can give it its places."""
        await self._draft(await self._with_party(opening) if keep_party else opening, keep_party)

    async def _with_party(self, opening: Opening) -> Opening:
        party = await latest_party(self._minutes.seating, self._repertory, opening.ruleset)
        return with_party(opening, party) if party else opening

    async def _duplicate(self, listed: tables.EncounterView, title: str | None) -> None:
        opening = await as_arranged(await self._repertory.read(listed.id))
        opening = replace(opening, title=title or _marked(listed.title, "copy"))
        await self._draft(opening, listed.keep_party or not listed.draft)

    async def _draft(self, opening: Opening, keep_party: bool) -> None:
        draft = await self._open(opening)
        self._minutes.record(tables.Drafted(draft.id, opening.title, opening.ruleset, keep_party))

    async def _read(self, opening: Raw) -> Opening:
        await WorkQueue().run(partial(check_opening_size, opening, self._house.limits))
        return await WorkQueue().run(partial(_decoded, self._house.rulesets, opening))

    async def _open(self, opening: Opening) -> Encounter:
        opened = await Encounter.open(self._house, self._minutes.seat_players(opening))
        self.created.append(opened.id)
        return opened

    def _list(
        self, encounter: Encounter, title: str, switch: bool, spellings: tuple[str, ...] = ()
    ) -> None:
        self._minutes.record(tables.Prepared(encounter.id, title, encounter.ruleset.id, spellings))
        if switch:
            self._go_live(encounter)

    def _go_live(self, encounter: Encounter) -> None:
        self._minutes.record(tables.Switched(encounter.id))
        self.upcoming = encounter

    def _played(self, encounter: str) -> tables.EncounterView:
        if (listed := self._minutes.seating.listed(encounter)).draft:
            raise Refusal("illegal", f"{listed.title} is a draft, and has yet to be played.")
        return listed


def _decoded(rulesets: Rulesets, opening: Raw) -> Opening:
    ruleset = of_opening(rulesets, opening)
    typed: Opening = decode(Decoder(opening_type(ruleset)), opening, "The encounter")
    return typed


def _marked(title: str, mark: str) -> str:
    ending = f" ({mark})"
    return title[: LONGEST_TITLE - len(ending)] + ending
