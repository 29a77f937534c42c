"""What a Redis URL says: where to find the primaries, and how many replicas to wait for."""

import re
from contextlib import suppress
from typing import Literal
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from msgspec import Struct

from fightlog.store.contract import StoreError

Kind = Literal["single", "sentinel", "cluster"]

_FORMS: dict[Kind, tuple[str, str]] = {
    "single": ("redis://USER:PASSWORD@HOST:PORT/DATABASE", r"()(/\d*)?/?"),
    "sentinel": (
        "redis+sentinel://USER:PASSWORD@HOST:PORT,HOST:PORT/SERVICE/DATABASE",
        r"/([^/]+)(/\d*)?/?",
    ),
    "cluster": ("redis+cluster://USER:PASSWORD@HOST:PORT,HOST:PORT", r"()(/0?)?"),
}

_FOR_OTHER_PROGRAMS = {"decode_responses", "encoding", "encoding_errors", "legacy_responses"}
"""A shared URL may have these options, which would change what we store or how we read it."""


class RedisAddress(Struct, frozen=True):
    """`seeds` are the URLs to ask first. A primary's is `before`, its address, then `after`.

    With no number of `replicas`, a commit waits for one for as long as its primary has any.
    With `allow_loss`, the host accepts a Redis that can forget commits which it has acknowledged.
    """

    kind: Kind
    seeds: tuple[str, ...]
    service: str
    before: str
    after: str
    replicas: int | None
    replica_wait_ms: int
    allow_loss: bool

    def url_of(self, host: str, port: int) -> str:
        return f"{self.before}{f'[{host}]' if ':' in host else host}:{port}{self.after}"


def bad_url(kind: Kind = "single") -> StoreError:
    """The URL is not repeated: there is no telling which part of a mistyped one is a password."""
    return StoreError(
        f"The Redis URL should read {_FORMS[kind][0]}, with only options"
        " that redis-py knows. Percent-encode any / ? # or @ in the password."
    )


def parse_url(url: str) -> RedisAddress:
    scheme, _, suffix = url.partition("://")[0].lower().partition("+")
    kind: Kind = next((kind for kind in _FORMS if kind == suffix), "single")
    with suppress(ValueError):
        return _read(url, scheme, kind)
    raise bad_url(kind)


def _read(url: str, scheme: str, kind: Kind) -> RedisAddress:
    # The hosts are cut out first, since a list of them is more than `urlsplit` can take.
    authority, rest = re.split(r"(?=[/?#]|$)", url.partition("://")[2], maxsplit=1)
    parts, (login, at, hosts) = urlsplit(f"//-{rest}"), authority.rpartition("@")
    path = re.fullmatch("()(.*)" if scheme == "unix" else _FORMS[kind][1], parts.path)
    # redis-py would take a mistyped database for 0, and half a password for a host.
    if not path or parts.fragment or "@" in parts.query or (kind == "single" and "," in hosts):
        raise ValueError
    options = {k: value for k, value in parse_qsl(parts.query) if k not in _FOR_OTHER_PROGRAMS}
    given = options.pop("replicas", "0" if kind == "single" else None)
    replicas = None if given is None else int(given)
    wait_ms = int(options.pop("replica_wait_ms", 1000))
    loss = options.pop("allow_loss", "false").lower()
    if (replicas or 0) < 0 or wait_ms < 1 or loss not in ("true", "false"):
        raise ValueError
    user, password = (options.pop(f"sentinel_{key}", "") for key in ("username", "password"))
    query = f"?{urlencode(options)}"
    before, after = f"{scheme}://{login}{at}", f"{path[2] or ''}{query}"
    if kind == "sentinel":
        sentinel = f"{scheme}://{quote(user, '')}:{quote(password, '')}@"
        seeds = (f"{sentinel}{host}{query}" for host in hosts.split(","))
    else:
        seeds = (f"{before}{host}{after}" for host in hosts.split(","))
    return RedisAddress(
        kind, tuple(seeds), unquote(path[1]), before, after, replicas, wait_ms, loss == "true"
    )
