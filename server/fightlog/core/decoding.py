"""The one way in for JSON that somebody else wrote."""

from typing import Any, Protocol, TypeVar

import msgspec

from fightlog_schemas.refusals import Refusal

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Decodes(Protocol[T_co]):
    def decode(self, data: Any, /) -> T_co: ...


def decode(decoder: Decodes[T], data: bytes | str | msgspec.Raw, what: str) -> T:
    try:
        return decoder.decode(data)
    except RecursionError:
        raise Refusal("malformed", f"{what} is nested too deeply.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("malformed", f"{what} cannot be read: {explain(error)}") from None


def explain(error: Exception) -> str:
    """msgspec's complaint, without our text patterns, which tell a person nothing."""
    complaint = str(error)
    if "matching regex '^[^" in complaint:
        _, at, where = complaint.rpartition(" - at ")
        return f"Text may not hold control characters{at}{where if at else ''}"
    return complaint[:300]
