"""Who may ask what, and where each request is answered."""

from contextlib import nullcontext
from functools import partial

from msgspec import Struct

from fightlog.core.log_commands import require_gm
from fightlog.gateway.clock import now_s
from fightlog.gateway.http.pictures import keep_picture
from fightlog.gateway.metrics import COMMANDS
from fightlog.gateway.requests import signals
from fightlog.gateway.requests.backup import back_up_at_home
from fightlog.gateway.requests.commands import act
from fightlog.gateway.requests.forecast import Seer
from fightlog.gateway.requests.lookups import consult
from fightlog.gateway.requests.odds import weigh
from fightlog.gateway.requests.setup import answer_errand
from fightlog.gateway.sockets.member import Guest
from fightlog.gateway.tables.registry import Hall
from fightlog.gateway.tables.table import Table
from fightlog.gateway.transfers.replies import HeldReplies
from fightlog.gateway.transfers.restore import Upload
from fightlog.gateway.transfers.spool import Owner
from fightlog.gateway.transfers.uploads import FileUploads, LogUpload, PictureUpload
from fightlog_schemas import frames
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.frames import ClientFrame, Done, Response
from fightlog_schemas.reference import Finding, Query
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import Prepare, Restore, TableView


class Seat(Struct, frozen=True):
    table: Table
    guest: Guest


class Desk:
    """One socket's. With no `seat` it serves the host, who may do for any table what its GM may."""

    def __init__(self, hall: Hall, seat: Seat | None) -> None:
        self._hall = hall
        self._seat = seat
        self._actor = seat.guest.actor if seat else GM
        self.owner = Owner(seat.table.seating.id if seat else None, self._actor)
        self.replies = HeldReplies(hall.house.spool, self.owner)
        self._files = FileUploads(hall.house, self.owner)
        self._picture = PictureUpload(hall.house, self.owner)
        self._log = LogUpload(hall.house, self.owner)
        self._seer = Seer(hall.house)

    def close(self) -> None:
        self._files.clear()
        for spooled in self._picture, self._log, self.replies:
            spooled.close()

    async def answer(self, frame: ClientFrame) -> Response | bytes:
        hall, seat = self._hall, self._seat
        match frame:
            case frames.Hello() | frames.HostHello():
                raise Refusal("malformed", "A socket says hello once.")
            case frames.Knock():
                return Done(frame.id)
            case frames.Manage():
                return frames.Tables(frame.id, (await self._manage(frame),))
            case frames.Export(request_id, encounter, after):
                self._check_export(encounter)
                return frames.Exported(request_id, await hall.export(encounter, after))
            case frames.Collect():
                return await self.replies.collect(frame)
            case frames.UploadLog():
                require_gm(self._actor)
                return frames.Accepted(frame.id, await self._log.take(frame))
            case frames.UploadFile():
                require_gm(self._actor)
                await self._files.take(frame)
                return Done(frame.id)
            case frames.UploadPicture():
                return await self._take_picture(frame)
            case frames.Arrange(request_id, errand):
                require_gm(self._actor)
                files, table = self._files.paths, self.owner.table
                return frames.Arranged(request_id, await answer_errand(hall, errand, files, table))
            case frames.Consult(request_id, query):
                return frames.Consulted(request_id, await self._consult(query))
            case frames.Found(request_id, name, opening) if not seat:
                founded = await hall.found(request_id, Prepare(opening), Upload(hall.house), name)
                return frames.Tables(request_id, (founded,))
            case frames.ListTables(request_id) if not seat:
                return frames.Tables(request_id, await hall.tables())
            case frames.BackUp(request_id) if not seat:
                return frames.BackedUp(request_id, *await back_up_at_home(hall.house))
        if seat is None:
            raise Refusal("unauthorised", "Only a seat can do that.")
        return await self._answer_seat(seat.table, seat.guest, frame)

    async def _answer_seat(
        self, table: Table, guest: Guest, frame: frames.Request
    ) -> Response | bytes:
        actor = guest.actor
        match frame:
            case frames.Act():
                started_s = now_s()
                with self._hall.house.right_of_way:
                    seq = await act(self._hall.house.store, table, guest, frame)
                COMMANDS.observe(now_s() - started_s)
                return frames.Accepted(frame.id, seq)
            case frames.Recall(request_id, encounter, at, seat):
                followed = await table.followed(guest, encounter)
                recall = partial(followed.stage.recall, request_id, _eyes(table, guest, seat), at)
                return await followed.compute(recall)
            case frames.Enquire(request_id, encounter, enquiry, seat):
                followed = await table.followed(guest, encounter)
                listed = table.seating.encounters.get(encounter)
                eyes, title = _eyes(table, guest, seat), listed.title if listed else None
                return frames.Answered(request_id, await followed.enquire(enquiry, eyes, title))
            case frames.Weigh():
                return await weigh(table, guest, frame, self._hall.house.limits)
            case frames.Foresee(request_id, wish):
                return frames.Foreseen(request_id, await self._seer.grant(table, guest, wish))
            case frames.Watch(_, vantage):
                await table.watch(guest, vantage)
            case frames.Nudge(_, seat):
                signals.nudge(table.room, actor, seat)
            case frames.Ping(_, encounter, place):
                await signals.ping(table.room, actor, await table.followed(guest, encounter), place)
            case frames.Pull():
                await table.show(guest, frame)
            case _:
                raise Refusal("unauthorised", "Only the host can do that.")
        return Done(frame.id)

    async def _manage(self, frame: frames.Manage) -> TableView:
        require_gm(self._actor)
        table, by = frame.table, None
        if self._seat:
            table, by = self._seat.table.seating.id, self._actor
            if frame.table not in (None, table):
                raise Refusal("unauthorised", "A GM can manage only their own table.")
        if isinstance(frame.command, Restore):
            return await self._restore(table, by, frame.id, frame.command)
        if table is None:
            raise Refusal("malformed", "The host must name the table.")
        return await self._hall.manage(table, by, frame.id, frame.command, Upload(self._hall.house))

    async def _restore(
        self, table: str | None, by: Actor | None, request_id: str, command: Restore
    ) -> TableView:
        """The log stays on disk until it is restored, so that a restore can be tried again."""
        house, reached = self._hall.house, 0
        is_large = self._log.size > house.limits.cached_log_bytes
        async with house.large_restore if is_large else nullcontext():
            upload = Upload(house)
            async for commits in self._log.pages():
                reached = await upload.take(reached, commits)
            if table:
                restored = await self._hall.manage(table, by, request_id, command, upload)
            else:
                restored = await self._hall.found(request_id, command, upload)
        self._log.close()
        return restored

    async def _consult(self, query: Query) -> Finding:
        if self._seat is None:
            return await consult(self._hall, self._files.paths, query, None)
        if (encounter := self._seat.guest.encounter) is None or self._actor.role == "spectator":
            raise Refusal("unauthorised", "Spectators can only watch.")
        seating = self._seat.table.seating
        sitting = seating.as_spelt_in(encounter.id, self._actor), encounter
        return await consult(self._hall, self._files.paths, query, sitting, seating.id)

    def _check_export(self, encounter: str) -> None:
        if self._seat is None:
            return
        seating = self._seat.table.seating
        if self._actor == GM:
            seating.listed(encounter)
        elif self._actor.role != "player" or encounter not in seating.open_records:
            raise Refusal("unauthorised", "That is for the GM, and for players if the GM opens it.")

    async def _take_picture(self, page: frames.UploadPicture) -> Response:
        house, actor = self._hall.house, self._actor
        if actor.role == "spectator":
            raise Refusal("unauthorised", "Spectators can only watch.")
        most = house.sizes(actor.role).picture_bytes
        if (picture := await self._picture.take(page, most)) is None:
            return Done(page.id)
        if self._seat and actor.role == "player":
            self._seat.table.count_portrait(actor)
        return frames.Uploaded(page.id, await keep_picture(house.store, picture, most))


def _eyes(table: Table, guest: Guest, seat: str | None) -> Actor:
    """A GM who is viewing as a player also looks back as them, unless they name a seat."""
    if seat and guest.encounter:
        seating = table.seating
        return seating.as_spelt_in(guest.encounter.id, seating.seen_by(guest.actor, seat))
    return guest.eyes
