"""A request on its way, and what its answers so far prove about it."""

from msgspec.json import encode
from websockets.asyncio.client import ClientConnection

from fightlog_schemas.frames import Refused, Request, Response
from fightlog_schemas.refusals import Refusal


class PendingRequest:
    """One that is `in_doubt` may have been carried out by an attempt that got no clear answer."""

    def __init__(self, request: Request) -> None:
        self.frame = encode(request)
        self.in_doubt = False
        self.sent_on: ClientConnection | None = None
        self.send_number = 0
        self.answer: Response | None = None

    def resolve(self, answer: Response) -> None:
        self.answer, self.sent_on = answer, None
        self.in_doubt |= isinstance(answer, Refused) and answer.reason == "unknown"

    def socket_lost(self) -> None:
        self.in_doubt |= self.sent_on is not None
        self.sent_on = None

    def should_resend(self, refused: Refused) -> bool:
        doubtful = self.in_doubt and refused.reason == "unavailable"
        return doubtful or refused.reason in ("unknown", "too_fast")

    def refusal(self, refused: Refused) -> Refusal:
        """With no id, it was the socket that was refused, which says nothing of this request."""
        if self.in_doubt and (refused.id is None or self.should_resend(refused)):
            return Refusal("unknown", f"That may or may not have been done. {refused.message}")
        return Refusal(refused.reason, refused.message)
