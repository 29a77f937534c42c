"""Takes the tutorial's pictures of the map: uv run python -m docs.images.stills

It needs Chromium on PATH. The dice are seeded, and `first-fight.md` describes what they bring.
"""

import asyncio
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image
from playwright.async_api import expect

from docs.images.record import studio
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal
from fightlog.rehearsal.simulation import next_move
from fightlog_clients.choosing import fill
from fightlog_schemas.base import GM
from fightlog_schemas.scene_commands import Begin, HandOver
from tests.browser.screens import PHONE, Room

DESK = {"viewport": {"width": 1280, "height": 760}}
HAND = PHONE | {"viewport": {"width": 390, "height": 760}}
SEED = 1


async def take(room, rehearsal, seat, device, name):
    """Bram's player is at the table in every picture."""
    room.table = await room.server.host.restore(rehearsal.history.stored)
    await room.client("Bram")
    screen = await room.blank(device)
    await screen.visit(room.link(seat))
    await expect(screen.page.locator(".chance").first).to_be_visible()
    await expect(screen.page.locator("path[d='']:is(.figure, .game-icon > *)")).to_have_count(0)
    picture = Image.open(BytesIO(await screen.page.screenshot())).convert("RGB")
    few_colours = picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    few_colours.save(Path(__file__).with_name(name), optimize=True)


def play_until_bram_is_asked(rehearsal):
    random = Random(SEED)
    for who in list(rehearsal.fight.combatants.values()):
        if who.player not in (None, "Bram"):
            rehearsal.send(GM, HandOver(who.id, bot=True))
    while (move := next_move(rehearsal, random))[0].seat != "Bram" or move[1].group != "prompt":
        rehearsal.send(move[0], fill(move[1]))


async def main():
    game = installed()["candlebre"]
    async with studio() as (devices, server), Room(devices, server) as room:
        rehearsal = Rehearsal(game, server.opening(game.samples["toll"]), SEED)
        rehearsal.send(GM, Begin())
        await take(room, rehearsal, "GM", DESK, "gm-screen.png")
        await take(room, rehearsal, "Bram", HAND, "player-phone.png")
        play_until_bram_is_asked(rehearsal)
        await take(room, rehearsal, "GM", DESK, "first-blows.png")


if __name__ == "__main__":
    asyncio.run(main())
