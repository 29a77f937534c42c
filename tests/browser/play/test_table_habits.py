"""What a page says and offers follows from how its table is set up."""

import pytest
from playwright.async_api import expect

from fightlog.files.rulesets import installed
from fightlog_clients.terminal.menu import Menu
from fightlog_schemas.scene_commands import Begin, HandOver, Remove
from fightlog_schemas.tables import AllowPhysicalDice
from tests.browser.table_setup import at_home

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.mark.parametrize("game", ["candlebre", "srd5"])
async def test_own_dice_are_offered_only_while_the_table_allows_them(room, game):
    await room.open(game)
    phone, player = await room.screen(room.players[0]), await room.client(room.players[0])
    await expect(phone.page.get_by_text("Standing policies")).to_be_visible()
    await expect(phone.button("Roll my own dice")).to_have_count(0)
    for allowed in False, True:
        listed = "\n".join(Menu().rows(player.view, everything=True, physical_dice=allowed))
        assert ("Roll my own dice" in listed) == allowed

    await room.server.host.manage(room.table.id, AllowPhysicalDice(True))
    await phone.tap("Roll my own dice")
    await expect(phone.button("Let the server roll")).to_be_visible()
    await room.server.host.manage(room.table.id, AllowPhysicalDice(False))
    await phone.tap("Let the server roll")
    await expect(phone.button("Let the server roll")).to_have_count(0)
    await expect(phone.button("Roll my own dice")).to_have_count(0)


async def test_a_character_that_a_bot_plays_is_never_said_to_be_away(room):
    await room.open("candlebre")
    gm, screen = await room.client("GM"), await room.blank()
    await gm.act(Begin())

    def stopping_before_the_bot_moves(page):
        told = []

        def pass_on(frame):
            if not any("a bot is playing it" in str(one) for one in told):
                told.append(frame)
                page.send(frame)

        page.connect_to_server().on_message(pass_on)

    await screen.page.route_web_socket("**", stopping_before_the_bot_moves)
    await screen.visit(room.link("GM"))
    status = screen.page.locator(".now").get_by_role("status")
    await expect(status).to_contain_text("Bram (away)")
    for card in list(gm.view.cards.values()):
        if card.player and card.name != "Bram":
            await gm.act(Remove(card.id))
    await gm.act(HandOver(gm.view.waiting[0], bot=True))
    await expect(status).to_have_text("Waiting for Bram")


async def test_why_comes_up_beside_its_line_and_covers_none_of_it(room):
    await room.open("candlebre")
    gm, screen = await room.client("GM"), await room.screen("GM")
    await gm.act(Begin())
    await expect(screen.line("plans").first).to_be_attached()
    line = screen.line("The fight begins")
    await line.hover()
    await expect(line.locator(".why")).to_have_css("opacity", "1")
    why, words = await line.locator(".why").bounding_box(), await line.locator("p").bounding_box()
    story = await screen.story.bounding_box()
    assert story["x"] <= why["x"] < why["x"] + why["width"] <= words["x"] + 0.5


async def test_a_first_table_starts_with_fifth_edition(room):
    home = await at_home(room)
    await home.tap("Set up my table")
    title = installed()["srd5"].title
    await expect(home.page.get_by_role("radio", name=title)).to_be_checked()
