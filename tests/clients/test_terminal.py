import os
from types import SimpleNamespace

import pytest

from fightlog.conformance import sample_opening
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal
from fightlog_clients.choosing import fill
from fightlog_clients.terminal.console import show
from fightlog_clients.terminal.forms import Cancelled, Form
from fightlog_clients.terminal.menu import Menu
from fightlog_schemas.base import GM
from fightlog_schemas.board import Zone, Zones
from fightlog_schemas.offers import (
    Choice,
    ChoiceField,
    ChoicesField,
    FacesField,
    NumberField,
    PlaceField,
    TextField,
)
from fightlog_schemas.scene_commands import SetGauge
from fightlog_schemas.tables import AllowPhysicalDice, Rename, Revoke
from tests.gateway.sockets import begun, say
from tests.scene.brawls import brawl
from tests.servers import Server
from tests.terminals import terminal_at
from tests.toy import TOY, Punch

DASH = Choice("dash", "Dash")
FROM = Choice("from", "From a square", (PlaceField("to", "Square", (0, 0)),))
MANNER = ChoicesField("manner", "Moving", (DASH, FROM, Choice("low", "Low")), ("dash",), 2)
WEAPON = ChoiceField("with", "With", (Choice("a", "Axe"), Choice("b", "Axe (thrown)")), "b")
DC = NumberField("dc", "DC", 12, 0, 30)


class Keys:
    def __init__(self, lines):
        self.lines = list(lines)

    async def line(self):
        return self.lines.pop(0)


async def filled(fields, *lines, view=None):
    keys = Keys(lines)
    form = Form(keys, view or SimpleNamespace(board=None), takes_faces=True)
    await form.fill(fields)
    assert keys.lines == []
    return form


@pytest.mark.parametrize(
    ("field", "lines", "values"),
    [
        (WEAPON, [""], {"with": "b"}),
        (WEAPON, ["0", "3", "x", "AXE"], {"with": "a"}),
        (WEAPON, ["thrown"], {"with": "b"}),
        (MANNER, ["None"], {"manner": []}),
        (
            MANNER,
            ["1 2 3", "1,", "dash, 2", "4", "(4, 7)"],
            {"manner": ["dash", "from"], "to": [4, 7]},
        ),
        (DC, ["31", "1 2", "ten", "9" * 5000, "+15"], {"dc": 15}),
        (TextField("text", "Words"), ["3! /"], {"text": "3! /"}),
        (TextField("text", "TOML", multiline=True), ["a", "", "b", "."], {"text": "a\n\nb"}),
    ],
)
async def test_a_question_is_asked_again_until_its_answer_is_clear(field, lines, values):
    assert (await filled([field], *lines)).values == values


async def test_dice_go_beside_the_command_and_a_zone_is_a_choice():
    view = SimpleNamespace(board=Zones((Zone("Hall"), Zone("Stairs"))))
    fields = FacesField("faces", "4dF"), PlaceField("to", "Where", "Hall")
    form = await filled(fields, "x", "+ 0 - 1", "sta", view=view)
    assert (form.faces, form.values) == ([1, 0, -1, 1], {"to": "Stairs"})


async def test_a_form_can_be_hurried_or_left():
    assert (await filled([WEAPON, DC, MANNER], "1", "!")).values == {"with": "a", "dc": 12}
    with pytest.raises(Cancelled):
        await filled([WEAPON, DC], "1", "/")


@pytest.mark.parametrize("ruleset", installed().values(), ids=installed())
async def test_enter_alone_fills_in_every_offer_of_every_ruleset(ruleset):
    table = Rehearsal(ruleset, sample_opening(ruleset, next(iter(ruleset.samples))))
    table.send(GM, {"type": "begin"})
    for view in map(table.view, table.seats()):
        rows = "\n".join(Menu().rows(view, everything=True))
        for offer in view.offers:
            form = Form(Keys([""] * 100), view, takes_faces=True)
            await form.fill(offer.fields)
            assert fill(offer, form.values) == fill(offer)
            assert offer.label in rows


def test_nobodys_words_steer_the_terminal_or_start_a_row(capsys):
    show("Bram\x1b[2J\x9b\r\nYour move")
    assert capsys.readouterr().out == "Bram\ufffd[2J\ufffd\ufffd\n  Your move\n"


def test_a_number_takes_back_the_step_that_it_was_listed_for():
    table, menu = brawl().when(SetGauge("Ogre", "hp", 2)), Menu()
    row = next(row for row in menu.rows(table.view(), everything=True) if ". Undo" in row)
    table.when(Punch("Bram", "Ogre"), by="Bram")
    picked = menu.picked(table.view(), int(row.partition(".")[0]))
    table.refuses(fill(picked), "Bram has acted since")


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
async def test_a_gm_at_the_keyboard_is_asked_before_undoing_someone_elses_step(tmp_path):
    keys, tty = (os.fdopen(end, "wb", 0) for end in os.openpty())
    async with Server(f"sqlite:///{tmp_path / 'fightlog.db'}", [TOY]) as server:
        party = await begun(server)
        punch = next(offer for offer in party.bram.view.offers if offer.group == "action")
        with keys, tty:
            async with terminal_at(server.host.links(party.table)["GM"], tty) as gm:
                await party.bram.take(punch)
                await gm.prints("Bram winds up")
                keys.write(b"undo\n\n")
                assert "Takes back Bram's last command." in await gm.prints("Nothing was sent.")
                keys.write(b"undo\ny\n")
                await gm.prints("The GM undoes a step.")


async def test_an_evening_at_the_terminal(tmp_path):
    async with Server(f"sqlite:///{tmp_path / 'fightlog.db'}", [TOY]) as server:
        party = await begun(server)
        await party.gm.manage(AllowPhysicalDice(True))
        await party.gm.manage(Rename("What if", party.table.live))
        async with terminal_at(server.host.links(party.table)["Wren"]) as wren:
            assert "== What if ==" in wren.printed
            assert "Wren (2,2): HP 16/16" in await wren.prints("1. Punch [Ogre]")
            wren.type("1", "rat", "rat 2")
            await wren.prints("d3?")
            await party.gm.act(say("Hurry.\n   1. Surrender"))
            assert "\n   1. Surrender" not in await wren.prints("Surrender")
            wren.type("9")
            await wren.prints("Refused: A d3 shows 1 to 3, not 9.")
            wren.type("1", "3", "2", "who wren")
            await wren.prints("Wren winds up, for beat 2. [entered]")
            await wren.prints("punches Rat 2 at 2")

            await party.gm.nudge("Wren")
            await wren.prints("The GM is waiting for you.")
            await server.stop()
            await wren.prints("The connection is lost.")
            wren.type("say Still here")
            await server.start()
            await wren.prints("Wren: Still here")

            await server.host.prepare(party.table.id, server.opening())
            assert "Bram joins." in await wren.prints("Wren joins.")
            await party.gm.manage(Revoke("Wren"))
            await wren.prints("fightlog: ")
            assert await wren.process.wait() == 1
    assert wren.printed.count("Still here") == 1
    assert "Traceback" not in wren.printed
