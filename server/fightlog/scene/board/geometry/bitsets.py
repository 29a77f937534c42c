"""Sets kept as the bits of one integer, so that one operation handles every member."""

from collections.abc import Iterable, Iterator


def pack(members: Iterable[int], bound: int) -> int:
    """The set of these numbers, each of which is less than `bound`."""
    octets = bytearray(bound // 8 + 1)
    for member in members:
        octets[member >> 3] |= 1 << (member & 7)
    return int.from_bytes(octets, "little")


def unpack(bits: int) -> Iterator[int]:
    """The members, from the highest down."""
    while bits:
        highest = bits.bit_length() - 1
        yield highest
        bits ^= 1 << highest


def without(bits: int, unwanted: int) -> int:
    """`bits & ~unwanted`, with no negative number: Python is slow with those."""
    return bits ^ (bits & unwanted)
