import pytest
from msgspec.structs import replace

from fightlog.conformance import random_play
from fightlog.files.encounters.reading import read_encounter
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal
from fightlog.scene.lines.build import _line_if_allowed, describe_commit, lines_for
from fightlog.scene.views.cards import card_for
from fightlog.scene.views.timeline import timeline_for
from fightlog.scene.views.view import Views
from fightlog.scene.views.visibility import as_known, clearance, sees
from fightlog_schemas.base import GM, SPECTATOR
from fightlog_schemas.offers import Offer
from fightlog_schemas.scene_commands import (
    AddCondition,
    HandOver,
    Narrate,
    Put,
    SetGauge,
    SetSecrecy,
)
from tests.scene.brawls import BRAM, OGRE, WREN, brawl
from tests.table import Table, seat
from tests.toy import TOY

SEATS = "GM", "Bram", "Wren", "spectator"


def test_each_seat_gets_the_cards_that_would_be_made_for_it_alone():
    table = brawl(OGRE, {"name": "Imp", "hp": 9}, grid={"width": 9, "height": 9})
    for command in (
        Put("Ogre", (0, 0)),
        SetSecrecy("Imp", alias="A shadow"),
        HandOver("Imp", player="Wren"),
        AddCondition("Bram", "Cursed", "until_acts", until_acts="Imp"),
        AddCondition("Ogre", "Cursed", "until_acts", until_acts="Imp"),
        SetSecrecy("Imp", presence="hidden"),
        Put("Imp", (1, 1)),
        SetSecrecy("Ogre", presence="unlocated"),
        Put("Ogre", (2, 2)),
        SetGauge("Ogre", "hp", 3),
        HandOver("Imp", player="Bram"),
        SetSecrecy("Ogre", presence="hidden"),
    ):
        table.when(command)
        for at in (table.seq, 2, table.seq):
            fight = table.rehearsal.history.at(at).state
            for by in SEATS:
                seen = [who for who in fight.combatants.values() if sees(seat(by), who)]
                alone = [card_for(TOY, fight, seat(by), w, as_known(seat(by), w)) for w in seen]
                assert list(table.view(by, at).cards.values()) == alone


@pytest.mark.parametrize("ruleset", installed().values(), ids=installed())
def test_the_publics_lines_and_timeline_go_only_to_those_who_know_no_better(ruleset):
    rehearsal = Rehearsal(ruleset, read_encounter(ruleset.id, installed()))
    player = rehearsal.seats()[1].seat
    spy, friend = rehearsal.fight.standing("foes")[0].id, rehearsal.fight.standing("party")[-1].id
    rehearsal.send(GM, HandOver(spy, player=player))
    rehearsal.send(GM, SetSecrecy(friend, alias="A stranger"))
    private = 0
    for move in random_play.moves(rehearsal, seed=1, commands=80):
        prepared = [
            one
            for applied in random_play.play(rehearsal, move)
            for one in describe_commit(ruleset, applied)
        ]
        fight = rehearsal.fight
        for actor in rehearsal.seats()[1:]:
            alone = [line for one in prepared if (line := _line_if_allowed(actor, one))]
            assert lines_for(actor, prepared) == alone
            private += alone != lines_for(SPECTATOR, prepared)
            seen = {key: who for key, who in fight.combatants.items() if sees(actor, who)}
            known = {key: as_known(actor, who) for key, who in seen.items()}
            cleared = {key: clearance(actor, who) for key, who in seen.items()}
            timeline = replace(rehearsal.view(actor).timeline, period_ms=None)
            assert timeline == timeline_for(actor, fight, known, cleared, ruleset.situation(fight))
    assert private


def test_what_seats_have_in_common_is_worked_out_once():
    asked = []
    counting = replace(TOY, situation=lambda fight: asked.append(fight) or TOY.situation(fight))
    table = Table(counting).given([BRAM, WREN], [OGRE])
    _, bram, wren, spectator = (table.card("Ogre", by) for by in SEATS)
    assert bram is wren is spectator
    assert asked == [table.fight]


def test_talk_does_not_ask_the_game_for_its_offers_again():
    asked = []
    counting = replace(TOY, offers=lambda *seat: asked.append(seat) or TOY.offers(*seat))
    table = Table(counting).given([BRAM, WREN], [OGRE])
    before = [table.view(by).offers[:1] for by in SEATS]
    asked.clear()
    table.when(Narrate("A door slams."))
    assert [table.view(by).offers[:1] for by in SEATS] == before
    assert asked == []


@pytest.mark.parametrize("ruleset", installed().values(), ids=installed())
def test_kept_offers_are_those_that_would_be_made_afresh(ruleset):
    rehearsal = Rehearsal(ruleset, read_encounter(ruleset.id, installed()))
    rehearsal.send(GM, SetSecrecy(rehearsal.fight.standing("foes")[0].id, alias="A shadow"))
    last, kept, remade = {}, 0, 0
    for move in random_play.moves(rehearsal, seed=2, commands=25):
        random_play.play(rehearsal, move)
        for actor in rehearsal.seats()[:2]:
            offers = rehearsal.view(actor).offers
            assert offers == Views().view(rehearsal.history.head, actor).offers
            for offer in offers:
                earlier, last[actor, offer.key] = last.get((actor, offer.key)), offer
                kept += earlier is offer
                remade += earlier is not offer and earlier == offer
    assert kept > 3 * remade


def test_an_offer_is_masked_as_soon_as_an_alias_hides_a_word_in_it():
    def taunts(fight, actor):
        return [Offer("taunt", "Jeer at Ogre stench", {"type": "narrate", "text": "Ha"})]

    table = Table(replace(TOY, offers=taunts)).given([BRAM], [OGRE])
    table.when(AddCondition("Ogre", "Ogre stench"))
    assert table.view("Bram").offers[0].label == "Jeer at Ogre stench"
    table.when(SetSecrecy("Ogre", alias="Shadow"))
    assert table.view("Bram").offers[0].label == "Jeer at stench"
