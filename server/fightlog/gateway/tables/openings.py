"""Decoding an opening, unless the lengths of its lists refuse it before that costly step.

Decoding holds the GIL from start to end, so no thread can keep it from stalling the node.
"""

from functools import partial
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import Decoder

from fightlog.core.decoding import decode
from fightlog.files.rulesets import of_opening
from fightlog.gateway.context import ServerContext
from fightlog.gateway.threads import WorkQueue
from fightlog.scene.decider import opening_type
from fightlog_schemas.limits import LIMITS, Limits
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Open

Opening = Open[Any, Any]

MOST_FOG_ROWS = 10_000
"""As many as any grid can have, whatever the limit on maps."""


class _Wave(Struct):
    recruits: list[Raw] = []


class _Fog(Struct):
    rows: list[Raw] = []


class _Lists(Struct):
    recruits: list[Raw] = []
    waves: list[_Wave] = []
    fog: _Fog | None = None


_LISTS = Decoder(_Lists)


async def decode_opening(context: ServerContext, opening: Raw) -> Opening:
    def typed() -> Opening:
        decoder: Decoder[Opening] = Decoder(opening_type(of_opening(context.rulesets, opening)))
        return decode(decoder, opening, "The encounter")

    await WorkQueue().run(partial(_check_size, opening, context.limits))
    return await WorkQueue().run(typed)


def _check_size(opening: Raw, limits: Limits) -> None:
    lists = decode(_LISTS, opening, "The encounter")
    # A wave has somebody in it.
    in_reserve = sum(len(wave.recruits) or 1 for wave in lists.waves)
    # A few too many are cheap to decode, and the rules refuse them after any plainer fault.
    if len(lists.recruits) + in_reserve > max(limits.combatants, LIMITS.combatants):
        raise Refusal("too_large", f"A fight holds at most {limits.combatants} combatants.")
    if lists.fog and len(lists.fog.rows) > MOST_FOG_ROWS:
        raise Refusal("too_large", f"Fog has at most {MOST_FOG_ROWS:,} rows.")
