"""Downloading a fight from one server, and loading it on another."""

from hashlib import sha256

import pytest
from playwright.async_api import expect

from fightlog.gateway.http.pictures import fetch_picture
from fightlog_schemas.scene_commands import SetPortrait
from fightlog_schemas.tables import Duplicate
from tests.browser.editors import dialog, press
from tests.browser.table_setup import at_home, button, file, row
from tests.cli.test_saved_logs import PICTURES
from tests.servers import Server

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_log_is_loaded_and_downloaded_with_its_pictures(room, tmp_path):
    async with Server(f"sqlite:///{tmp_path / 'elsewhere.db'}") as elsewhere:
        gm = await elsewhere.join(await elsewhere.found(), "GM")
        for card, picture in zip(gm.view.cards, PICTURES[:2], strict=False):
            await gm.act(SetPortrait(card, await gm.upload_picture(picture)))
        draft = (await gm.manage(Duplicate(gm.table.live, "Next week"))).encounters[-1]
        old, saved = await gm.export(gm.table.live), await gm.download_log(draft.id)

    await room.open("toy")
    home = await at_home(room)
    chooser = home.page.get_by_label("Load a log")
    await chooser.set_input_files(file("old.jsonl", b"\n".join(old).decode()))
    await expect(home.page.get_by_role("alert")).to_contain_text(
        "Loaded. The log lacks 2 portraits"
    )
    room.errors[:] = [error for error in room.errors if "404" not in error]

    screen = await room.screen("GM")
    await screen.tap("Table")
    await press(dialog(screen), "Fights")
    chooser = dialog(screen).get_by_label("Load a log")
    await chooser.set_input_files(file("saved.jsonl", b"\r\n".join([*saved, b""]).decode()))
    await expect(button(row(screen, "Next week"), "Start")).to_be_visible()
    for picture in PICTURES[:2]:
        assert await fetch_picture(room.server.store, sha256(picture).hexdigest()) == picture

    await screen.tap("More for Next week")
    async with screen.page.expect_download() as downloading:
        await screen.tap("Download the log")
    assert (await (await downloading.value).path()).read_bytes().splitlines() == saved
