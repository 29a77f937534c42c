"""Dice epochs: a pledged key, the players' salts, and the faces that follow from them."""

import hmac
from functools import lru_cache
from hashlib import sha256

from msgspec import Struct

from fightlog.core.notation.tree import faces_of
from fightlog_schemas.log import KeyPledged, KeyRevealed
from fightlog_schemas.terms import Sides

_FIGHTS = 4096
"""For how many the keys are remembered. Every step of every command asks for them."""


class Epoch(Struct, frozen=True):
    """`salts` are those that came before its first roll, and `salted` every seat that sent one."""

    number: int = 0
    pledge: str = ""
    salts: tuple[str, ...] = ()
    salted: frozenset[str] = frozenset()
    rolling: bool = False


@lru_cache(_FIGHTS)
def epoch_key(secret: bytes, number: int) -> bytes:
    """One secret, stored before the first commit, yields every key of an encounter.

    So no key is ever pledged before it is stored, and a revealed key tells nothing of the next.
    """
    return hmac.digest(secret, f"epoch {number}".encode(), "sha256")


def holds_key(secret: bytes, epoch: Epoch) -> bool:
    return _pledge(secret, epoch.number) == epoch.pledge


@lru_cache(_FIGHTS)
def _pledge(secret: bytes, number: int) -> str:
    return sha256(epoch_key(secret, number)).hexdigest()


def turn_epoch(secret: bytes, ending: Epoch) -> list[KeyRevealed | KeyPledged]:
    """Reveal the key in use, unless the log came from another server, and pledge the next."""
    number = ending.number + 1
    pledged = KeyPledged(number, _pledge(secret, number))
    if not holds_key(secret, ending):
        return [pledged]
    return [KeyRevealed(ending.number, epoch_key(secret, ending.number).hex()), pledged]


@lru_cache(_FIGHTS)
def salted_key(key: bytes, salts: tuple[str, ...]) -> bytes:
    return hmac.digest(key, " ".join(salts).encode(), "sha256")


def keyed_face(key: bytes, roller: str, purpose: str, count: int, sides: Sides) -> int:
    """The face of a roller's `count`th die for a purpose.

    The digest is scaled, not reduced, so that a low roll is low on any die: undoing and choosing
    another weapon gains nothing. The sliver left over at the top is drawn again.
    """
    faces = faces_of(sides)
    share = 2**256 // len(faces)
    message = f"{roller}\n{purpose}\n{count}".encode()
    while True:
        message = hmac.digest(key, message, "sha256")
        index = int.from_bytes(message) // share
        if index < len(faces):
            return faces[index]
