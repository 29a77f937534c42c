"""A fight's replay data, as the element that is added to the end of the offline player."""

from collections.abc import Iterable, Mapping

from msgspec.json import encode

from fightlog_schemas.enquiries import Reel


def replay_as_html(parts: Iterable[Reel], pictures: Mapping[str, str] = {}) -> str:
    """With no `<` left in it, nothing that anyone typed can close the element."""
    data = encode({"parts": list(parts), "pictures": pictures}).decode().replace("<", r"\u003c")
    return f'<script type="application/json" id="reel">{data}</script>\n'
