"""The hash chain that binds each commit to the stored bytes of the one before."""

from hashlib import sha256
from typing import Any, TypeVar

from fightlog.core.decoding import Decodes, decode
from fightlog.core.migrations import VERSIONED
from fightlog_schemas.log import FORMAT, Commit
from fightlog_schemas.refusals import Refusal

E = TypeVar("E")


class BrokenLog(Refusal):
    def __init__(self, seq: int, why: str) -> None:
        super().__init__("malformed", f"The log is broken at seq {seq}: {why}")
        self.seq = seq


class BrokenLink(BrokenLog):
    """A commit names another hash than that of the one before. Either may have been changed."""

    def __init__(self, seq: int, named: str) -> None:
        super().__init__(seq, f"it does not follow from commit {seq - 1}.")
        self.named = named


def digest(stored: bytes) -> str:
    return sha256(stored).hexdigest()


def next_commit(
    decoder: Decodes[Commit[E]], stored: bytes, last_seq: int, last_hash: str
) -> Commit[E]:
    """Read a stored commit, which must be the one that follows `last_seq`."""
    seq = last_seq + 1
    try:
        commit = _read(decoder, stored)
    except Refusal as refusal:
        raise BrokenLog(seq, refusal.message) from None
    if commit.seq != seq:
        raise BrokenLog(seq, f"commit {commit.seq} stands in its place.")
    if commit.previous != last_hash:
        raise BrokenLink(seq, commit.previous)
    return commit


def blame(link: BrokenLink, last_hash: str, stored: bytes, following: bytes) -> BrokenLog:
    """Which end of a broken link was changed. `following` is the line after `stored`, if any."""
    mended = stored.replace(link.named.encode(), last_hash.encode())
    if link.seq == 1 or digest(mended).encode() in following:
        return link
    why = f"it was changed or reformatted, since commit {link.seq} does not follow from it."
    return BrokenLog(link.seq - 1, why)


def _read(decoder: Decodes[Commit[Any]], stored: bytes) -> Commit[Any]:
    try:
        commit = decode(decoder, stored, "the commit")
    except Refusal:
        # A newer format is the likelier cause, and the more useful thing to say.
        _check_format(decode(VERSIONED, stored, "the commit").format)
        raise
    _check_format(commit.format)
    return commit


def _check_format(version: int) -> None:
    if version > FORMAT:
        raise Refusal("malformed", f"it is in format {version}, which needs a newer Fightlog.")
