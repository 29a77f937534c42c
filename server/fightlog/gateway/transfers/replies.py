"""Long answers, kept on disk for a client to collect in parts between its commands."""

from contextlib import suppress

from msgspec.json import encode

from fightlog.gateway.transfers.spool import Owner, Spool, SpoolFile
from fightlog_schemas.frames import Collect, Collected, Held
from fightlog_schemas.refusals import Refusal

LONG_BYTES = 64 * 1024
MOST_HELD = 16


class HeldReplies:
    """One socket's."""

    def __init__(self, spool: Spool, owner: Owner) -> None:
        self._spool = spool
        self._owner = owner
        self._files: dict[str, SpoolFile] = {}

    async def hold(self, request_id: str, reply: bytes) -> bytes:
        """Returns what to send in its place: itself, if it is short or there is no room."""
        self._forget(request_id)
        if len(reply) > LONG_BYTES and len(self._files) < MOST_HELD:
            with suppress(Refusal):
                file = SpoolFile(self._spool, self._owner, len(reply))
                await file.append(reply)
                self._forget(request_id)
                self._files[request_id] = file
                return encode(Held(request_id, file.size))
        return reply

    async def collect(self, request: Collect) -> Collected:
        file = self._files.get(request.answer)
        if file is None or request.offset >= file.size:
            raise Refusal("stale", "That answer is no longer held. Ask again.")
        # A character that is cut in two is left for the next part.
        text = (await file.read(request.offset, request.most_bytes)).decode(errors="ignore")
        if (reached := request.offset + len(text.encode())) >= file.size:
            self._forget(request.answer)
        return Collected(request.id, text, reached)

    def close(self) -> None:
        for request_id in list(self._files):
            self._forget(request_id)

    def _forget(self, request_id: str) -> None:
        if file := self._files.pop(request_id, None):
            file.delete()
