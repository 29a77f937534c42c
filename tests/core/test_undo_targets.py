"""An offer to take something back takes back what it named, or nothing."""

import pytest

from fightlog_clients.choosing import fill
from fightlog_schemas.enquiries import ListRewinds
from fightlog_schemas.log import Rewind, Undo
from fightlog_schemas.scene_commands import Narrate, SetGauge
from tests.core.test_undo import pressed
from tests.history.asking import enquire
from tests.scene.brawls import brawl
from tests.toy import Punch


def slipped():
    return brawl().when(SetGauge("Ogre", "hp", 2))


def asked():
    return brawl().when(Punch("Bram", "Ogre"), by="Bram").when(Undo(), by="Bram")


def test_the_gms_undo_is_stale_when_a_players_move_lands_first():
    table = slipped()
    undo = fill(table.offer("undo"))
    table.when(Punch("Bram", "Ogre"), by="Bram")
    assert table.refuses(undo, "Bram has acted since").reason == "stale"


def test_talk_that_lands_first_leaves_the_offer_good():
    table = slipped()
    undo = fill(table.offer("undo"))
    assert table.when(Narrate("Two?"), by="Bram").when(undo).gauge("Ogre") == 24


def test_the_offer_says_whose_step_it_takes_back():
    table = slipped()
    own = table.offer("undo")
    assert (own.label, own.hint) == ("Undo", "Takes back your last command.")
    theirs = table.when(Punch("Bram", "Ogre"), by="Bram").offer("undo")
    assert (theirs.label, theirs.hint) == ("Undo Bram", "Takes back Bram's last command.")


def test_a_players_undo_is_stale_after_a_move_from_their_other_screen():
    table = pressed()
    undo = fill(table.offer("undo", by="Bram"))
    table.when(Punch("Bram", "Ogre"), by="Bram")
    assert table.refuses(undo, "Bram has acted since", by="Bram").reason == "stale"


@pytest.mark.parametrize("mover", ["Wren", "Bram"])
def test_granting_a_request_is_stale_when_a_move_lands_first(mover):
    table = asked()
    agree = fill(table.offer("agree/Bram"))
    table.when(Punch(mover, "Ogre"), by=mover)
    assert table.refuses(agree, f"{mover} has acted since").reason == "stale"


def test_a_redo_never_takes_back_a_move_that_lands_first():
    table = slipped().when(Undo())
    redo = fill(table.offer("redo"))
    table.when(Punch("Bram", "Ogre"), by="Bram").refuses(redo, "nothing to redo")


def test_an_undo_that_names_no_step_takes_back_the_last():
    table = slipped().when(Punch("Bram", "Ogre"), by="Bram").when({"type": "undo"})
    assert (table.gauge("Ogre"), table.view().timeline.entries) == (2, ())


@pytest.mark.parametrize("key", ["agree/Bram", "undo"])
def test_a_granted_undo_says_whose_request_it_was(key):
    table = asked().take(key)
    assert table.story("spectator") == ["The GM grants Bram's request to undo."]
    assert enquire(table, ListRewinds()).retractions[0].asked_by == "Bram"


def test_a_rewind_to_elsewhere_grants_nobodys_request():
    assert asked().when(Rewind(1)).story("spectator") == ["The GM rewinds the fight."]
