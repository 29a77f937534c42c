"""The requests that a seat and the host have in common."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from fightlog_clients.channel import Channel, new_id
from fightlog_clients.pacing import Pacer
from fightlog_schemas import frames
from fightlog_schemas.home import Arrangement, Errand
from fightlog_schemas.reference import Finding, Query
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.tables import TableCommand, TableView

T = TypeVar("T")
OnProgress = Callable[[float], None]
"""Told how much of an upload has gone, from 0 to 1."""

ENVELOPE_BYTES = 2048
"""Room for everything in a frame but its page."""
MOST_RESTARTS = 3


class CommonRequests(Channel):
    sizes: frames.Sizes

    async def export(self, encounter: str) -> list[bytes]:
        """An encounter's commits, exactly as they are stored."""
        commits: list[bytes] = []
        while True:
            request = frames.Export(new_id(), encounter, len(commits))
            page = await self._ask(request, frames.Exported)
            if not page.commits:
                return commits
            commits += (commit.encode() for commit in page.commits)

    async def consult(self, query: Query) -> Finding:
        return (await self._ask(frames.Consult(new_id(), query), frames.Consulted)).answer

    async def arrange(self, errand: Errand) -> Arrangement:
        return (await self._ask(frames.Arrange(new_id(), errand), frames.Arranged)).answer

    async def upload_picture(self, picture: bytes, progressed: OnProgress | None = None) -> str:
        """Store a picture, and return the id by which commands name it."""
        if len(picture) > (most := self.sizes.picture_bytes) > 0:
            # The server would only find out at the last page, which on a slow link is a long wait.
            raise Refusal("too_large", f"That picture is too large: at most {most:,} bytes fit.")

        async def send_page(offset: int, page: bytes) -> frames.Response:
            more = offset + len(page) < len(picture)
            request = frames.UploadPicture(new_id(), page, offset, more)
            return await self._ask(request, frames.Done if more else frames.Uploaded)

        uploaded = await self._in_pages(picture, send_page, progressed)
        assert isinstance(uploaded, frames.Uploaded)
        return uploaded.picture

    async def upload_file(
        self, name: str, content: bytes, progressed: OnProgress | None = None
    ) -> None:
        """Send a file ahead of the request that names it. It lasts as long as the socket."""

        async def send_page(offset: int, page: bytes) -> frames.Done:
            request = frames.UploadFile(new_id(), name, len(content), page, offset)
            return await self._ask(request, frames.Done)

        await self._in_pages(content, send_page, progressed)

    async def _manage(
        self, table: str | None, command: TableCommand, request_id: str | None = None
    ) -> TableView:
        request = frames.Manage(request_id or new_id(), command, table)
        return (await self._ask(request, frames.Tables)).tables[0]

    async def _on_one_socket(self, send: Callable[[], Awaitable[T]]) -> T:
        """The server forgets an upload with its socket, and then refuses the rest as stale."""
        for _ in range(MOST_RESTARTS):
            try:
                return await send()
            except Refusal as refusal:
                if refusal.reason != "stale":
                    raise
        return await send()

    @property
    def _page_bytes(self) -> int:
        most = min(self.sizes.opening_bytes or self.sizes.frame_bytes, frames.LARGEST_PAGE_BYTES)
        return max(most - ENVELOPE_BYTES, most // 2)

    async def _in_pages(
        self,
        whole: bytes,
        send_page: Callable[[int, bytes], Awaitable[T]],
        progressed: OnProgress | None,
    ) -> T:
        """Returns the answer to the last page."""
        pacer = Pacer(self._page_bytes * 3 // 4)  # Base64 makes four bytes of three.

        async def send() -> T:
            offset = 0
            while True:
                page = whole[offset : offset + pacer.page_bytes]
                answer = await pacer.timed(send_page(offset, page))
                offset += len(page)
                if progressed:
                    progressed(offset / len(whole) if whole else 1)
                if offset == len(whole):
                    return answer

        return await self._on_one_socket(send)
