"""Settling a dispute: why it happened, putting it right, what if, and taking the fight away."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from fightlog import verify
from fightlog.files.logs import open_log
from fightlog.files.rulesets import installed
from fightlog_schemas.base import GM
from fightlog_schemas.log import Rewind
from fightlog_schemas.scene_commands import End, Narrate, RollFreely, SetGauge
from tests import disputes
from tests.browser.screens import MARKUP, PHONE
from tests.scene.brawls import OGRE, brawl, land_punch

pytestmark = pytest.mark.asyncio(loop_scope="session")

LURKER = {"name": "Zzyzx", "hp": 9, "presence": "hidden"}


async def resume(room, fight):
    room.table = await room.server.host.restore(fight.rehearsal.history.stored)


def panel(screen):
    return screen.page.locator(".history-panel")


def headline(screen):
    return panel(screen).locator(".headline")


def position(screen):
    return screen.page.locator(".scrubber .position")


async def ask_why(screen, text):
    await screen.story.get_by_text(text).last.click()
    await expect(headline(screen)).to_contain_text(text)


async def downloaded(screen, label, path):
    async with screen.page.expect_download() as download:
        await screen.tap(label)
    await (await download.value).save_as(path)
    return Path(path)


@pytest.mark.parametrize("game", installed())
async def test_a_player_goes_from_the_line_to_its_cause_in_three_taps(room, game):
    fight, line, term, rule, cause = getattr(disputes, game)()
    await resume(room, fight)
    bram = await room.screen("Bram")

    async with bram.counting_taps() as counted:
        await bram.tap("Story")
        await ask_why(bram, line)
        await expect(panel(bram).locator(".rules")).to_contain_text(fight.ruleset.rules[rule].text)
        await panel(bram).get_by_role("row").filter(has_text=term).get_by_role("button").click()
        await expect(headline(bram)).to_contain_text(cause)
    assert counted.taps <= 3

    [seq] = (one.seq for one in fight.rehearsal.lines(GM) if one.text.startswith(cause))
    await expect(position(bram)).to_have_text(f"#{seq}")
    await expect(bram.story).not_to_contain_text(line)


async def test_a_phone_says_that_the_gm_has_moved_it_to_the_past(room):
    fight, line, *_ = disputes.candlebre()
    await resume(room, fight)
    gm, bram = await room.screen("GM"), await room.screen("Bram")
    await ask_why(gm, line)
    await gm.tap("Show everyone")
    await expect(headline(bram)).to_contain_text(line)

    banner = bram.page.locator(".banner")
    await expect(banner).to_contain_text(re.compile(f"The GM is showing the past.*#{fight.seq}"))
    # A click fails on anything that the panel covers.
    await banner.get_by_role("button", name="Back to live").click()
    await expect(position(bram)).to_have_text("Live")
    await expect(banner).to_have_count(0)


async def test_the_gm_shows_everyone_why_and_then_corrects_the_line(room):
    fight, line, *_ = disputes.candlebre()
    await resume(room, fight)
    gm, bram, watcher = [await room.screen(seat) for seat in ("GM", "Bram", "Spectators")]

    await ask_why(gm, line)
    await gm.tap("Show everyone")
    for screen in (bram, watcher):
        await expect(headline(screen)).to_contain_text(line)
        await expect(position(screen)).to_have_text(f"#{fight.seq}")
    await expect(panel(bram)).to_contain_text(re.compile(r"15 AC.*17.*\u22122Off-Balance"))
    # What goes into the ogre's attack is the GM's to know.
    await expect(panel(gm)).to_contain_text("Strength")
    await expect(panel(watcher)).not_to_contain_text("Strength")
    await bram.axe()

    await gm.tap("Correct this line")
    await expect(gm.page.get_by_label("Amount")).to_have_value("7")
    await gm.page.keyboard.type(MARKUP)
    await gm.axe()
    await gm.tap("Correct it")
    for said in (MARKUP, "Bram gains 7 HP"):
        await expect(panel(bram).locator(".corrections")).to_contain_text(said)
    await expect(watcher.card("Bram")).to_contain_text("33/40")

    await gm.tap("One step back")
    await expect(gm.page.locator(".looking-back")).to_contain_text(f"The table is at #{fight.seq}")
    await gm.tap("Back to live, everyone")
    await expect(watcher.card("Bram")).to_contain_text("40/40")
    await expect(panel(bram)).to_have_count(0)
    await expect(bram.story.locator("s")).to_have_count(0)

    await watcher.select("Bram")
    await watcher.tap("History")
    await expect(panel(watcher).locator(".state")).to_have_text(
        [re.compile(state) for state in (r"^40 of 40 \+7", "^33 of 40 \u22127", "^40 of 40#1")]
    )
    await panel(watcher).get_by_role("button", name="Off-Balance", exact=True).click()
    await expect(panel(watcher).locator(".gauge-changes")).to_contain_text("Bram fumbles")


async def test_a_spectator_steps_plays_finds_and_links_while_the_fight_goes_on(room):
    fight = brawl(OGRE, LURKER)
    first = land_punch(fight, face=1).seq
    fight.when(RollFreely("d20", secret=True))
    spoken = fight.when(Narrate("Thunder.")).seq
    land_punch(fight, "Ogre", "Wren")
    await resume(room, fight)
    gm, watcher = await room.client("GM"), await room.screen("Spectators")
    keys = watcher.page.keyboard

    await watcher.tap("Pause")
    await watcher.reaches(await gm.act(Narrate("Lightning.")))
    await expect(watcher.story).not_to_contain_text("Lightning")
    await watcher.tap("Back to live")

    await keys.press("f")
    await expect(watcher.page.get_by_label("Words to find")).to_be_focused()
    await watcher.tap("Damage")
    found = panel(watcher).locator(".line p")
    await expect(found).to_contain_text(["Wren loses", "Ogre loses"])
    await watcher.page.get_by_label("Involving").select_option(label="Bram")
    await expect(found).to_contain_text(["Ogre loses 4 HP"])
    await expect(found).to_have_count(1)
    await watcher.axe()
    await found.click()
    await watcher.tap("Go to this moment")
    await expect(position(watcher)).to_have_text(f"#{first}")

    await keys.press("m")
    await keys.press(".")
    await expect(position(watcher)).to_have_text(f"#{spoken}")  # The secret roll is no stop.
    await watcher.page.get_by_label("Speed").select_option("8")
    await watcher.tap("Play from here")
    await expect(position(watcher)).to_have_text("Live")

    await watcher.page.reload()
    await watcher.tap("Look back")
    await watcher.page.get_by_label("Go to beat").fill("0")
    await keys.press("Enter")
    await expect(position(watcher)).to_have_text("#1")
    await watcher.tap(f"#{first}")
    await watcher.tap("Copy link")
    await watcher.page.get_by_label("Go to beat").fill("")
    await keys.press("ControlOrMeta+v")
    link = await watcher.page.get_by_label("Go to beat").input_value()
    assert "#" not in link

    wren = await room.screen("Wren")
    await wren.visit(link)
    await expect(position(wren)).to_have_text(f"#{first}")
    await expect(wren.page.locator(".top-bar")).to_contain_text("Wren")


async def test_the_gm_browses_what_was_undone_as_any_seat_and_asks_what_if(room):
    fight = brawl(OGRE, LURKER)
    before = fight.seq
    hurt = fight.when(SetGauge("Bram", "hp", 3)).seq
    fight.when(Rewind(before, reason=MARKUP)).when(SetGauge("Wren", "hp", 2))
    await resume(room, fight)
    client, gm, bram = await room.client("GM"), await room.screen("GM"), await room.screen("Bram")
    original = client.cursor.encounter

    await gm.tap("Look back")
    await gm.tap("Undone")
    await expect(panel(gm)).to_contain_text(f"The GM rewound to #{before}{MARKUP}")
    await expect(panel(gm).locator("s")).to_contain_text("Bram now has 3")
    await gm.tap("What changed")
    await expect(panel(gm).get_by_role("row").last).to_have_text("HP3 of 2020 of 20")
    await panel(gm).get_by_label("Back", exact=True).click()
    await gm.tap("See it before")
    await expect(gm.card("Bram")).to_contain_text("3/20")

    await gm.tap("Moments")
    await gm.page.get_by_label("See it as").select_option("Wren")
    await expect(gm.card("Zzyzx")).to_have_count(0)
    await expect(gm.card("Bram")).to_contain_text("3/20")
    await gm.page.get_by_label("See it as").select_option("GM")
    await expect(gm.card("Zzyzx")).to_be_visible()
    await gm.axe()

    record = await client.export(original)
    await gm.tap("What if")
    await gm.tap(f"Play on from #{hurt}")
    await expect(bram.page.get_by_role("heading", level=1)).to_contain_text("What if")
    await expect(bram.card("Bram")).to_contain_text("3/20")
    await expect(position(gm)).to_have_text("Live")
    assert await client.export(original) == record

    await bram.tap("Story")
    await bram.tap("Look back")
    await bram.tap("Receipt and downloads")
    await expect(bram.page.locator(".receipts")).to_contain_text(f"to #{len(record)} ")
    await bram.visit(room.link("Bram").replace("#", f"?fight={original}&at={hurt}#"))
    await expect(bram.page.get_by_role("alert")).to_contain_text("a moment of another fight")
    await gm.visit(room.link("GM").replace("#", f"?fight={original}&at={before}#"))
    await expect(gm.page.locator(".banner")).to_contain_text("An earlier fight")
    await expect(position(gm)).to_have_text(f"#{before}")


async def test_a_player_takes_away_the_report_the_proof_and_a_replay_with_no_secret(room, tmp_path):
    fight = brawl(OGRE, LURKER)
    land_punch(fight, face=2).when(RollFreely("d97", secret=True))
    fight.when(Narrate(f"</script>{MARKUP}"))
    await resume(room, fight)
    gm, bram = await room.screen("GM"), await room.screen("Bram")
    await bram.tap("Punch")
    await expect(bram.story.locator(".line", has_text="Bram winds up")).to_have_count(2)
    await (await room.client("GM")).act(End())

    await bram.tap("Story")
    await bram.tap("Report")
    report = bram.page.locator(".report")
    await expect(report.get_by_role("row", name=re.compile("^Bram 5 0"))).to_be_visible()
    await expect(report.get_by_role("img")).to_have_accessible_name(re.compile("Party at 100%"))
    await expect(report.locator(".luck-list")).to_contain_text(re.compile("Bram .*luckier.* 1 die"))
    await bram.axe()
    await bram.page.keyboard.press("Escape")

    await bram.tap("Receipt and downloads")
    await expect(bram.button("The full record")).to_have_count(0)
    await gm.tap("Receipt and downloads")
    await gm.page.get_by_label("Let the players download").click()
    record = await downloaded(bram, "The full record", tmp_path / "record.jsonl")
    receipt = await bram.page.locator(".receipt code").inner_text()
    proved = verify.verify(*open_log(record, room.server.rulesets), [receipt])
    assert proved.receipt_seq == proved.commits

    story = await downloaded(gm, "The story", tmp_path / "story.md")
    replay = await downloaded(gm, "The replay", tmp_path / "replay.html")
    assert "Ogre loses 5 HP" in story.read_text("utf-8")
    for file in (story, replay):
        assert not re.search(r"Zzyzx|\bd97\b", file.read_text("utf-8"))

    offline = await room.blank(PHONE | {"offline": True})
    await offline.page.goto(replay.as_uri())
    await expect(offline.story).not_to_contain_text("punches")
    await offline.page.get_by_label("Speed").select_option("8")
    await offline.tap("Play from here")
    await expect(position(offline)).to_have_text("End")
    await expect(offline.story).to_contain_text(f"</script>{MARKUP}")
    await ask_why(offline, "Ogre loses 5 HP")
    await expect(panel(offline)).to_contain_text("A punch deals d6 + might.")
    await offline.axe()
