"""What if: a new encounter from any commit, with the original untouched."""

from fightlog.verify import verify
from fightlog_schemas.enquiries import ReportFight, WriteStory
from fightlog_schemas.log import FreshDice, PlayOn, Undo
from fightlog_schemas.scene_commands import End, RollFreely
from fightlog_schemas.tables import Fork, Switch
from tests.gateway.sockets import assert_shows, begun, caught_up, folded, punch, refusal_of, soon
from tests.servers import Server
from tests.toy import TOY, Beat


async def go(party, command):
    table = await party.gm.manage(command)
    for client in (party.gm, party.bram):
        await soon(client.until(lambda _, c=client: c.cursor.encounter == table.live))
    await caught_up(party.gm, party.bram)
    return table.live


async def faces(client):
    await client.act(RollFreely("20d20"))
    return [die.face for die in client.lines[-1].sums[0].total.dice]


async def test_every_page_follows_a_fork_and_the_original_is_untouched(server, party):
    original, at = party.table.live, party.gm.cursor.seq
    cards = party.gm.view.cards
    first = await faces(party.bram)
    await party.gm.act(punch(party.gm, "Bram"), [1])
    await party.gm.act(Beat(), [5])
    record = await server.host.export(original)

    fork = await go(party, Fork(original, at))

    assert party.gm.view.cards == cards
    assert await faces(party.bram) != first
    copied = await server.host.export(fork)
    assert copied[:at] == record[:at]
    assert_shows(party.bram, folded(copied))
    await go(party, Switch(original))
    assert await server.host.export(original) == record


async def test_a_fork_keeps_its_dice_over_a_restart(server, party):
    await go(party, Fork(party.table.live, party.gm.cursor.seq))
    first = await faces(party.gm)
    await party.gm.act(Undo())
    await server.stop()
    await server.start()
    assert await faces(party.gm) == first


async def test_a_fork_reveals_the_old_key_only_once_the_original_has_done_with_it(server, party):
    original = party.table.live
    await faces(party.gm)
    at = party.gm.cursor.seq

    async def unchecked_in_a_fork():
        table = await party.gm.manage(Fork(original, at, switch=False))
        verdict = verify(TOY, await server.host.export(table.encounters[-1].id))
        assert verdict.warnings == []
        return verdict.rolls_unchecked

    assert await unchecked_in_a_fork() == 20
    await party.gm.act(FreshDice())
    assert await unchecked_in_a_fork() == 0


async def test_a_fork_in_the_middle_of_a_step_waits_for_the_gm(party):
    await party.gm.act(punch(party.gm, "Bram"), [1])
    before = party.gm.view.cards
    beat = await party.gm.act(Beat(), [5])
    await go(party, Fork(party.table.live, beat))
    assert party.gm.view.cards == before
    await party.gm.act(PlayOn(), [5])
    assert party.gm.view.cards != before


async def test_a_fork_that_cannot_be_made_changes_nothing(server, party):
    other = await server.found()
    for client, command, reason in [
        (party.gm, Fork(party.table.live, 99), "not_found"),
        (party.gm, Fork(party.table.live, 0), "not_found"),
        (party.gm, Fork(other.live, 1), "not_found"),
        (party.bram, Fork(party.table.live, 1), "unauthorised"),
    ]:
        assert (await refusal_of(client.manage(command))).reason == reason
    assert len(await server.store.streams("encounter/")) == 2


async def test_a_full_log_can_be_forked_from_earlier(sqlite_url):
    async with Server(sqlite_url, events=30) as server:
        party = await begun(server)
        at = party.gm.cursor.seq
        while folded(await server.host.export(party.table.live)).head.events < 30:
            await faces(party.gm)
        assert (await refusal_of(faces(party.gm))).reason == "too_large"
        await go(party, Fork(party.table.live, at))
        await faces(party.gm)
        await party.gm.act(End())


async def test_a_forks_story_and_report_bear_its_own_title(party):
    await go(party, Fork(party.table.live, 2, "What if"))
    assert (await party.gm.enquire(WriteStory())).markdown.startswith("# What if\n")
    assert (await party.gm.enquire(ReportFight())).markdown.startswith("# What if")
