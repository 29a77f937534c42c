"""A client that keeps what it was told, to be held against the log afterwards."""

from msgspec import Struct, field

from fightlog_clients import Client
from fightlog_schemas import frames
from fightlog_schemas.base import Actor
from fightlog_schemas.refusals import Refusal


class Recording(Struct):
    """`heard` has every snapshot, patch and acknowledgement, in the order of their coming.

    `refused` has the commands that certainly did nothing, as far as the client was told.
    """

    actor: Actor | None = None
    sent: dict[str, frames.Act] = {}
    heard: list[frames.Snapshot | frames.Patch | frames.Accepted] = []
    refused: set[str] = field(default_factory=set)


class RecordingClient(Client):
    def __init__(self, link):
        super().__init__(link, patience_s=None)
        self.recording = Recording()
        self.accepted = self.sockets = 0
        self.refusals, self.losses = [], []

    @property
    def is_waiting(self):
        return bool(self._pending)

    def drop_connection(self):
        self._socket.transport.abort()

    async def _ask(self, request, expected):
        if isinstance(request, frames.Act):
            self.recording.sent[request.id] = request
        try:
            return await super()._ask(request, expected)
        except Refusal as refusal:
            if refusal.reason != "unknown":
                self.recording.refused.add(request.id)
            raise

    def _deliver(self, answer):
        if isinstance(answer, frames.Accepted):
            self.recording.heard.append(answer)
            self.accepted += 1
        elif isinstance(answer, frames.Refused):
            self.refusals.append(answer)
        super()._deliver(answer)

    def _receive(self, frame):
        match frame:
            case frames.Seated():
                self.recording.actor = frame.you
            case frames.Snapshot() | frames.Patch():
                self.recording.heard.append(frame)
                self.sockets += not self.connected
            case frames.Lost():
                self.losses.append(frame)
        return super()._receive(frame)
