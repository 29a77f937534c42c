"""One socket, from its first frame to its last."""

import asyncio
from contextlib import closing, suppress

from msgspec import Struct
from msgspec.json import Decoder, encode
from websockets.exceptions import ConnectionClosed

from fightlog.core.decoding import decode
from fightlog.gateway.clock import now_s
from fightlog.gateway.logs import failures_refused, log
from fightlog.gateway.requests.router import Desk, Seat
from fightlog.gateway.sockets.connection import Wire
from fightlog.gateway.sockets.member import Guest
from fightlog.gateway.sockets.rate_limit import Allowance
from fightlog.gateway.tables.links import bad_link, hashed, matches, table_of
from fightlog.gateway.tables.registry import Hall
from fightlog_schemas import frames
from fightlog_schemas.base import GM, Id
from fightlog_schemas.frames import ClientFrame
from fightlog_schemas.home import DrawUp
from fightlog_schemas.limits import Limits
from fightlog_schemas.reference import FileQuery
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import Draft, Enlist, Prepare, Restore

MOST_ENQUIRIES = 16
"""How many may wait for their turn on one socket."""
LONGEST_REST_S = 1.0


class _Identified(Struct):
    id: Id


class _Typed(Struct):
    type: str


_FRAMES: Decoder[ClientFrame] = Decoder(ClientFrame)
_IDENTIFIED = Decoder(_Identified)
_TYPED = Decoder(_Typed)
_UPLOADS = (frames.UploadFile, frames.UploadLog, frames.UploadPicture)
_BULKY = (frames.Found, frames.Arrange, frames.Consult, *_UPLOADS)
_PAGES = (frames.Collect, *_UPLOADS)
_MAY_BE_HELD = (frames.Export, frames.Enquire, frames.Consult, frames.Arrange)
_OVERTAKING = (
    frames.Act,
    frames.Knock,
    frames.Ping,
    frames.Nudge,
    frames.Pull,
    frames.Recall,
    frames.Collect,
)


def most_read(frame_bytes: int) -> int:
    """A frame somewhat past its limit is still read, so that its refusal can name its id."""
    return 2 * frame_bytes


class Visit:
    """Requests are answered one at a time, in order.

    Enquiries and odds queue apart, and play does not wait while a file is read or written.
    """

    def __init__(self, hall: Hall, wire: Wire) -> None:
        self._hall = hall
        self._wire = wire
        self._limits = hall.house.limits
        self._seat: Seat | None = None
        self._allowance: Allowance | None = None
        self._where: dict[str, str] = {}
        self._enquiries: set[asyncio.Task[None]] = set()
        self._enquiring = asyncio.Lock()
        self._file_work: asyncio.Task[float] | None = None

    async def run(self) -> None:
        desk = None
        try:
            hello = await self._first_frame()
            with self._wire.working():
                await self._greet(hello)
            desk = Desk(self._hall, self._seat)
            self._wire.owner = desk.owner
            while self._wire.is_open:
                await self._serve(desk, await self._wire.read())
        except Refusal as refusal:
            # Before a seat is known, the message may quote a frame that was meant to hold a token.
            log.info(
                "turned away", why=refusal.message if self._seat else refusal.reason, **self._where
            )
            self._wire.turn_away(refusal)
        except ConnectionClosed:
            pass
        finally:
            for enquiry in self._enquiries:
                enquiry.cancel()
            if self._seat:
                self._seat.table.room.dismiss(self._seat.guest)
            if desk:
                with closing(desk):
                    await self._finish_file_work()
        self._wire.hang_up()
        await self._wire.wait_closed()

    async def _first_frame(self) -> ClientFrame:
        try:
            async with asyncio.timeout(self._limits.hello_ms / 1000):
                return self._read(await self._wire.read())
        except TimeoutError:
            raise Refusal("unavailable", "No hello came in time.") from None

    async def _greet(self, frame: ClientFrame) -> None:
        self._wire.is_paced = isinstance(frame, frames.Hello | frames.HostHello) and frame.paced
        with failures_refused():
            match frame:
                case frames.Hello(token, cursor, vantage):
                    if (table := await self._hall.table(table_of(token))) is None:
                        raise bad_link()
                    actor = await table.recognise(token)
                    if actor.role == "spectator" and self._wire.door.is_crowded:
                        raise Refusal("unavailable", "This server has no room for more spectators.")
                    self._seat = Seat(table, Guest(self._wire, actor, cursor))
                    self._allowance = table.allowance(actor)
                    self._where = {"table": table.seating.id, "seat": actor.seat}
                    if actor == GM:
                        self._allow_openings()
                    await table.admit(self._seat.guest, token, vantage)
                    if actor.role != "spectator":
                        log.info("joined", **self._where)
                case frames.HostHello(key):
                    if not matches(key, hashed(self._hall.house.host_key)):
                        raise Refusal("unauthorised", "That is not this server's host key.")
                    self._allow_openings()
                    self._wire.post(frames.Welcomed(self._hall.house.sizes("gm")))
                case _:
                    raise Refusal("malformed", "The first frame must be hello or host_hello.")

    def _allow_openings(self) -> None:
        limits = self._limits
        most = most_read(max(limits.frame_bytes, limits.opening_bytes))
        self._wire.protocol.max_message_size = most

    async def _serve(self, desk: Desk, data: bytes) -> None:
        if not self._wire.is_open:
            return
        rest_s = 0.0
        try:
            if self._allowance and not self._allowance.spend():
                # Reading more slowly pushes a flood back on whoever sends it.
                rate = self._limits.commands_per_second
                rest_s = 1 / rate
                raise Refusal("too_fast", f"A seat may send at most {rate} requests a second.")
            with failures_refused(**self._where):
                frame = self._read(data)
            if isinstance(frame, frames.Enquire | frames.Weigh):
                self._queue(desk, frame)
            else:
                if not isinstance(frame, _OVERTAKING):
                    await self._finish_file_work()
                if _is_file_work(frame):
                    self._file_work = asyncio.create_task(self._answer(desk, frame))
                else:
                    rest_s = await self._answer(desk, frame)
            if isinstance(frame, _PAGES) and self._allowance:
                # Pages keep to the rate by resting, and leave the allowance to the seat's play.
                self._allowance.refund()
                rest_s = 1 / self._limits.commands_per_second
        except Refusal as refusal:
            self._wire.refuse(_id_of(data), refusal)
        await asyncio.sleep(rest_s)

    async def _answer(self, desk: Desk, frame: ClientFrame) -> float:
        """Returns how long to rest, so that what is costly to repeat gets a share of our time."""
        started_s = now_s()
        try:
            with failures_refused(**self._where), self._wire.working():
                answer = await desk.answer(frame)
                if self._wire.is_paced and isinstance(frame, _MAY_BE_HELD):
                    whole = answer if isinstance(answer, bytes) else encode(answer)
                    answer = await desk.replies.hold(frame.id, whole)
                self._wire.post(answer)
        except Refusal as refusal:
            self._wire.refuse(frame.id if isinstance(frame, frames.Request) else None, refusal)
            if refusal.reason == "too_large":
                return min(4 * (now_s() - started_s), LONGEST_REST_S)
        # A recall folds part of the log again.
        return 2 * (now_s() - started_s) if isinstance(frame, frames.Recall) else 0.0

    async def _finish_file_work(self) -> None:
        if self._file_work:
            await self._file_work
            self._file_work = None

    def _queue(self, desk: Desk, frame: frames.Enquire | frames.Weigh) -> None:
        async def in_turn() -> None:
            async with self._enquiring:
                await self._answer(desk, frame)

        if len(self._enquiries) >= MOST_ENQUIRIES:
            raise Refusal("too_fast", f"At most {MOST_ENQUIRIES} enquiries can wait at once.")
        task = asyncio.create_task(in_turn())
        self._enquiries.add(task)
        task.add_done_callback(self._enquiries.discard)

    def _read(self, data: bytes) -> ClientFrame:
        # Decoding cannot be interrupted, and its cost goes by values more than by bytes.
        if (values := data.count(b",")) > (most := self._limits.frame_values) and not _is_log(data):
            raise Refusal("too_large", f"That frame has {values:,} values: at most {most:,} fit.")
        frame = decode(_FRAMES, data, "The frame")
        is_guest = self._seat is not None and self._seat.guest.actor != GM
        most = self._limits.frame_bytes if is_guest else _limit_for(frame, self._limits)
        if len(data) > most:
            raise Refusal("too_large", f"That frame is {len(data):,} bytes: at most {most:,} fit.")
        return frame


def _limit_for(frame: ClientFrame, limits: Limits) -> int:
    opens = isinstance(frame, frames.Manage) and isinstance(frame.command, Prepare | Draft | Enlist)
    return limits.opening_bytes if opens or isinstance(frame, _BULKY) else limits.frame_bytes


def _is_log(data: bytes) -> bool:
    """Its commas are inside strings."""
    return decode(_TYPED, data, "The frame").type == "upload_log"


def _is_file_work(frame: ClientFrame) -> bool:
    match frame:
        case frames.Consult(_, query):
            return isinstance(query, FileQuery)
        case frames.Arrange(_, DrawUp()) | frames.Manage(_, Restore()):
            return True
    return False


def _id_of(data: bytes) -> str | None:
    with suppress(Refusal):
        return decode(_IDENTIFIED, data, "The frame").id
    return None
