from fightlog.files.rulesets import installed
from fightlog_clients.choosing import fill
from fightlog_schemas.scene_commands import Begin
from tests.gateway.sockets import refusal_of
from tests.servers import Server


async def test_each_seat_gets_the_odds_that_it_may_know_and_nothing_is_logged(sqlite_url):
    async with Server(sqlite_url, installed().values()) as server:
        table = await server.found(server.opening("notdnd"))
        name = next(seat.name for seat in table.seats if seat.role == "player")
        gm, player, watcher = [await server.join(table, one) for one in ("GM", name, "Spectators")]
        await gm.act(Begin())
        view = await player.until(
            lambda view: view.phase == "fighting" and not view.dice.wants_salt
        )
        attack = next(fill(one) for one in view.offers if one.command["type"] == "attack")

        (guess,), unreadable, rollless = await player.weigh(attack, {"type": "?"}, {"type": "undo"})
        ((truth,),) = await gm.weigh(attack)

        assert [case.taken for case in guess.cases] == [False] * 5
        assert [case.taken for case in truth.cases] == [True]
        assert unreadable == rollless == ()
        assert (await refusal_of(watcher.weigh(attack))).reason == "unauthorised"
        assert (await refusal_of(player.weigh(*[attack] * 41))).reason == "malformed"
        assert player.view.seq == view.seq
