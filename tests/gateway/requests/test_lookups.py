"""Looking up forms, sheets and creatures over a socket, and who may."""

import json

import pytest
from msgspec.structs import replace

from fightlog.d20.sheet.short_forms import Action
from fightlog.files.creatures import packaged
from fightlog.files.rulesets import installed
from fightlog.scene.checks import NO_CHANGE
from fightlog_clients.channel import new_id
from fightlog_schemas.creatures import StatBlock
from tests.gateway.libraries import stock
from tests.gateway.sockets import Bare, id_of
from tests.servers import HOST_KEY, Server
from tests.toy import TOY


@pytest.fixture
async def server(sqlite_url):
    async with Server(sqlite_url, [TOY, *installed().values()]) as running:
        yield running


async def consult(bare, kind, **query):
    """The finding, or the refusal."""
    frame = await bare.ask({"type": "consult", "id": new_id(), "query": {"type": kind, **query}})
    return frame.get("answer", frame)


async def as_host(server):
    bare = await Bare.open(server)
    await bare.send({"type": "host_hello", "key": HOST_KEY})
    await bare.next()
    return bare


def names(glances):
    return [creature["name"] for creature in glances["creatures"]]


async def test_each_seat_may_ask_only_what_is_its_business(server):
    table = await server.found()
    gm = await server.join(table, "GM")
    bram, ogre = id_of(gm, "Bram"), id_of(gm, "Ogre")
    askers = {seat: await Bare.seated(server, table, seat) for seat in ("GM", "Bram", "Spectators")}
    askers["host"] = await as_host(server)
    written = (await consult(askers["GM"], "get_sheet", combatant=bram))["sheet"]
    for kind, query, allowed in [
        ("get_forms", {}, {"GM", "Bram"}),
        ("get_sheet", {"combatant": bram}, {"GM", "Bram"}),
        ("get_sheet", {"combatant": ogre}, {"GM"}),
        ("fill_in", {"written": written}, {"GM", "Bram"}),
        ("search_bestiary", {}, {"GM", "host"}),
        ("adopt_creature", {"name": "Wolf"}, {"GM"}),
        ("unshelve", {"name": "Mimic"}, {"GM", "host"}),
    ]:
        for who, bare in askers.items():
            for library in None, table.id:
                await stock(server.store, [StatBlock("Mimic", 30, 12)], library)
            reason = (await consult(bare, kind, **query)).get("reason")
            assert reason == (None if who in allowed else "unauthorised"), (kind, who)


async def test_asking_for_a_hidden_sheet_is_like_asking_for_nobodys(server):
    table = await server.found()
    gm = await server.join(table, "GM")
    ogre = id_of(gm, "Ogre")
    await gm.act({"type": "set_secrecy", "combatant": ogre, "presence": "hidden"})
    bram = await Bare.seated(server, table, "Bram")
    hidden, nobody = [await consult(bram, "get_sheet", combatant=one) for one in (ogre, "c0")]
    assert hidden["reason"] == nobody["reason"] == "not_found"
    assert hidden["message"].replace(ogre, "c0") == nobody["message"]


async def test_a_spell_written_into_the_options_is_the_gms_secret(server):
    opening = server.opening("candlebre")
    spell = Action("Doomfire", "spell", damage="9d6")
    table = await server.found(replace(opening, options=replace(opening.options, spells=(spell,))))
    seat = next(seat.name for seat in table.seats if seat.role == "player")
    gm, player = await Bare.seated(server, table, "GM"), await Bare.seated(server, table, seat)
    for bare in gm, player:
        forms = await consult(bare, "get_forms")
        guess = await consult(bare, "fill_in", written={"hp": 9, "ac": 9, "spells": ["doomfir"]})
        assert ("Doomfire" in json.dumps(forms)) is (bare is gm)
        assert ("doomfire" in guess["message"]) is (bare is gm)
        guess = await consult(bare, "fill_in", written={"hp": 9, "ac": 9, "spells": ["doomfire"]})
        assert ("9d6" in json.dumps(guess)) is (bare is gm)


async def test_a_bad_written_sheet_is_refused_with_its_place(server):
    gm = await Bare.seated(server, await server.found(server.opening("notdnd")), "GM")
    written = {"hp": 9, "attacks": [{"name": "Club"}]}
    refused = await consult(gm, "fill_in", written=written)
    assert refused["reason"] == "malformed"
    assert refused["message"].endswith("`damage` - at `$.attacks[0]`")


@pytest.mark.parametrize("ruleset", installed())
async def test_every_packaged_creature_can_join_and_be_edited(server, ruleset):
    table = await server.found(replace(server.opening(ruleset), board=None, recruits=()))
    gm = await Bare.seated(server, table, "GM")
    assert len(packaged()) >= 334
    # All of them take too long over a socket. The tests of the content try every one.
    for creature in [*packaged().values()][::12]:
        fresh = await consult(gm, "adopt_creature", name=creature.name.upper())
        assert fresh["card"]["sections"]
        assert fresh["card"]["size"] == creature.size
        recruit = {"name": creature.name, "side": "foes", "sheet": fresh["sheet"]}
        recruit["definitions"] = fresh.get("definitions", [])
        added = await gm.ask(gm.act({"type": "add", "recruits": [recruit]}))
        assert added["type"] == "accepted", added
    client = await server.join(table, "GM")
    for combatant in client.view.cards:
        current = await consult(gm, "get_sheet", combatant=combatant)
        edited = await gm.ask(gm.act(current | {"type": "edit_sheet", "combatant": combatant}))
        assert edited["message"] == NO_CHANGE, "The sheet passed every check, and was complete."


async def test_a_search_puts_the_likeliest_first_whatever_the_case_or_accents(server):
    shelved = ["Pirate", "Rât king", "Plague rat"]
    await stock(server.store, (StatBlock(name, 5, 10) for name in shelved))
    host = await as_host(server)
    found = await consult(host, "search_bestiary", text="  RAT ")
    in_order = ["Rat", "Rât king", "Plague rat", "Sewer rat", "Pirate", "Wererat"]
    assert [name for name in names(found) if name in in_order] == in_order
    assert names(await consult(host, "search_bestiary", text="rat sewer")) == ["Sewer rat"]
    assert (await consult(host, "search_bestiary", text=".*"))["total"] == 0


async def test_a_search_can_be_narrowed_by_challenge_type_and_size(server):
    await stock(server.store, [StatBlock("Bone hound", 5, 10, creature_type="Undead", size=2)])
    host = await as_host(server)
    only = {"creature_type": "undead", "size": "large"}
    found = await consult(host, "search_bestiary", only=only)
    assert names(found) == ["Bone hound", "Minotaur Skeleton", "Ogre Zombie", "Warhorse Skeleton"]
    found = await consult(host, "search_bestiary", only=only | {"most_challenge": 0.5})
    assert [one["kind"] for one in found["creatures"]] == ["Large undead, challenge 1/2"]


async def test_a_large_library_comes_a_page_at_a_time(server):
    await stock(server.store, (StatBlock(f"Imp {n:04}", 5, 10) for n in range(3000)))
    host = await as_host(server)
    first = await consult(host, "search_bestiary")
    assert (len(first["creatures"]), first["total"]) == (50, 3000 + len(packaged()))
    last = await consult(host, "search_bestiary", text="imp", skip=2999)
    assert names(last) == ["Imp 2998", "Imp 2999"]
    assert (await consult(host, "search_bestiary", most=201))["reason"] == "malformed"


async def test_the_library_comes_before_a_packaged_namesake(server):
    table = await server.found()
    await stock(server.store, [StatBlock("WOLF", 80, 10, current_hp=40)], table.id)
    gm = await Bare.seated(server, table, "GM")

    async def wolves():
        found = await consult(gm, "search_bestiary", text="wolf")
        wolves = (one for one in found["creatures"] if one["name"].casefold() == "wolf")
        return [(one["name"], one["hp"], one["shelved"]) for one in wolves]

    assert await wolves() == [("WOLF", 80, True)]
    assert (await consult(gm, "adopt_creature", name="wolf"))["gauges"]["hp"]["value"] == 40
    await consult(gm, "unshelve", name="Wolf")
    assert await wolves() == [("Wolf", 11, False)]
    assert (await consult(gm, "unshelve", name="Wolf"))["reason"] == "not_found"
    assert (await consult(gm, "adopt_creature", name="Wulf"))["reason"] == "not_found"
