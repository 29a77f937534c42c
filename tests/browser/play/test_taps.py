"""Quicker than paper: how many taps the common things take."""

import json
from random import Random

import pytest
from playwright.async_api import expect

from fightlog_clients.choosing import choose
from fightlog_schemas.scene_commands import Begin, Remove, SetGauge
from fightlog_schemas.tables import AllowPhysicalDice

pytestmark = pytest.mark.asyncio(loop_scope="session")

# The attack is never the first on offer, nor its target the default where there is a choice.
ATTACKS = {
    "afternext": ("Attack: Handaxe", "Toll ogre"),
    "candlebre": ("Javelin (thrown)", "Toll troll"),
    "fudge6e": ("Halberd", "Dragon"),
    "notdnd": ("Longbow", "The ringer"),
}


def may_take(attack):
    def is_so(view):
        awaited = any(view.cards[one].yours for one in view.waiting)
        asked = view.prompts or any(offer.group == "request" for offer in view.offers)
        return awaited and not asked and any(offer.label == attack for offer in view.offers)

    return is_so


async def play_until(gm, hero, is_so):
    """The two play as bots would until the hero's view is so, with nobody left hurt for long."""
    random = Random(1)
    while True:
        for client in (gm, hero):
            await client.recall(1)
        if is_so(hero.view):
            return
        client, offer = next(
            (client, offer)
            for client in (hero, gm)
            if (offer := choose(client.view.offers, random))
        )
        await client.take(offer)
        for card in gm.view.cards.values():
            for meter in card.meters:
                if meter.vital and meter.value < meter.maximum:
                    await gm.act(SetGauge(card.id, meter.key, meter.maximum))


async def last_command(gm, seat):
    commits = [json.loads(commit) for commit in await gm.export(gm.cursor.encounter)]
    return [commit["command"] for commit in commits if (commit["by"] or {}).get("seat") == seat][-1]


@pytest.mark.parametrize("name", ATTACKS)
async def test_a_new_attack_takes_three_taps_and_repeating_it_takes_one(room, name):
    attack, foe = ATTACKS[name]
    await room.open(name)
    seat = room.players[0]
    gm, hero, phone = await room.client("GM"), await room.client(seat), await room.screen(seat)
    ids = {card.name: card.id for card in gm.view.cards.values()}
    decoy = next(card.name for card in gm.view.cards.values() if card.side == "foes")
    for other in ids.keys() - {seat, foe, decoy}:
        await gm.act(Remove(ids[other]))

    await play_until(gm, hero, may_take(attack))
    await phone.reaches(hero.view.seq)
    async with phone.counting_taps() as new:
        await phone.tap(f"Change: {attack}")
        await phone.pick(foe)
        await phone.send()
    first = await last_command(gm, seat)
    assert ids[foe] in first.values()

    await play_until(gm, hero, may_take(attack))
    await phone.reaches(before := hero.view.seq)
    again = phone.page.locator(".again .send")
    await expect(again).to_be_in_viewport(ratio=1)
    async with phone.counting_taps() as repeat:
        await again.click()
        await phone.moves_past(before)
    second = await last_command(gm, seat)
    assert second.items() >= {key: first[key] for key in first.keys() - {"spend"}}.items()
    assert (new.taps, repeat.taps) == (3, 1)


async def test_a_prompt_shows_on_any_tab_and_takes_one_tap_and_so_does_undo(room):
    await room.open("toy")
    client, gm, bram = await room.client("GM"), await room.screen("GM"), await room.screen("Bram")
    await bram.tap("Roster")
    await client.act(Begin())
    await client.take(next(one for one in client.view.offers if one.label == "Punch"), faces=[1])
    await client.act({"type": "beat"}, faces=[6])

    await expect(bram.page.get_by_role("heading", name="A six! What now?")).to_be_in_viewport()
    async with bram.counting_taps() as answer:
        await bram.tap("Press Ogre")
        await expect(bram.line("Ogre loses 2 HP")).to_be_attached()
    await expect(bram.page.locator(".prompt")).to_have_count(0)

    await expect(gm.line("Ogre loses 2 HP")).to_be_visible()
    async with gm.counting_taps() as undo:
        await gm.tap("Undo")
        await expect(bram.page.get_by_role("heading", name="A six! What now?")).to_be_in_viewport()
    assert (answer.taps, undo.taps) == (1, 1)


async def test_a_player_whose_policy_is_their_own_dice_types_a_face_and_sends_it(room):
    await room.open("candlebre")
    await room.server.host.manage(room.table.id, AllowPhysicalDice(True))
    gm, hero, phone = await room.client("GM"), await room.client("Bram"), await room.screen("Bram")
    for card in gm.view.cards.values():
        if card.name not in ("Bram", "Deserter 1"):
            await gm.act(Remove(card.id))
    await phone.tap("Roll my own dice")
    await expect(phone.button("Roll my own dice")).to_have_count(0)

    await play_until(gm, hero, lambda view: any(offer.label == "Roll" for offer in view.offers))
    async with phone.counting_taps() as entering:
        await phone.page.get_by_label("Questions").get_by_role("textbox").click()
        await phone.page.keyboard.type("2\n")
        await expect(phone.line("Entered dice").first).to_be_attached()
    assert entering.taps == 1


async def test_a_notdnd_call_takes_four_taps_and_its_roll_one(room):
    await room.open("notdnd")
    gm, wick = await room.screen("GM"), await room.screen("Wick")
    await gm.tap("Begin the fight")
    async with gm.counting_taps() as call:
        await gm.tap("Call for Wisdom")
        await gm.pick("Wick")
        await gm.pick("19")
        await gm.send()
    await expect(wick.line("Wick must roll Wisdom, DC 19")).to_be_visible()

    async with wick.counting_taps() as roll:
        await wick.tap("Roll Wisdom")
        await expect(gm.line("against DC 19")).to_be_visible()
    assert (call.taps, roll.taps) == (4, 1)
