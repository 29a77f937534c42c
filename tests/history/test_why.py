import pytest

from fightlog.history import same_line
from fightlog_schemas.base import GM, SPECTATOR
from fightlog_schemas.enquiries import Why
from fightlog_schemas.log import Undo
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import (
    AddCondition,
    Correct,
    EndCondition,
    GrantBonus,
    HandOver,
    OrderGroup,
    RollFreely,
    SetGauge,
)
from tests.history.asking import enquire, texts
from tests.scene.brawls import OGRE, brawl, land_punch
from tests.toy import Punch


def test_a_blow_opens_into_its_terms_their_rules_and_their_causes():
    table = brawl()
    blessed = table.when(GrantBonus("Bram", "damage", "Blessing", 2)).seq
    land_punch(table, face=4)

    why = enquire(table, Why(table.seq), "Wren")

    blow = why.grounds[1]
    assert blow.line.text == "Ogre loses 9 HP."
    assert [term.value for term in blow.line.sums[0].total.terms] == [4, 3, 2]
    assert blow.rules == ("TOY-1", "ALL-3")
    assert why.rules["TOY-1"].text == "A punch deals d6 + might."
    assert why.rules["ALL-3"].title == "The GM's rulings"
    assert [(line.seq, line.text) for line in blow.causes] == [
        (blessed, "Bram gets +2 on the next damage roll: Blessing.")
    ]


def test_an_automatic_step_is_traced_to_the_command_before_it():
    table = land_punch(brawl())
    impetus = enquire(table, Why(table.seq), "Bram").impetus
    assert (impetus.seq, impetus.seat) == (table.pages[0].commit.seq, "GM")
    assert impetus.seq < table.seq


def test_a_player_is_named_for_their_command():
    table = brawl().when(Punch("Bram", "Ogre"), by="Bram")
    assert enquire(table, Why(table.seq), "Wren").impetus.text == "The command came from Bram."


def test_a_player_who_secretly_runs_a_foe_passes_for_the_gm():
    table = brawl().when(HandOver("Ogre", "Wren")).when(AddCondition("Ogre", "Dazed"))
    table.when(Punch("Ogre", "Bram"), by="Wren", dice=[1])
    table.take("beat", dice=[6]).answer("press", by="Wren")

    seats = [enquire(table, Why(table.seq), by).impetus.seat for by in ("GM", "Wren", "Bram")]
    assert seats == ["Wren", "Wren", "GM"]
    table.when(Punch("Wren", "Ogre"), by="Wren")
    assert enquire(table, Why(table.seq), "Bram").impetus.seat == "Wren"


def test_the_end_of_a_condition_links_to_its_start():
    table = brawl().when(AddCondition("Bram", "Dazed")).when(EndCondition("Bram", "Dazed"))
    assert texts(enquire(table, Why(table.seq)).grounds[0].causes) == ["Bram is Dazed."]


def test_a_cause_that_was_secret_is_left_out():
    table = brawl().when(GrantBonus("Ogre", "damage", "Rage", 2))
    land_punch(table, "Ogre", "Bram")
    causes = {by: enquire(table, Why(table.seq), by).grounds[1].causes for by in ("GM", "Bram")}
    assert (len(causes["GM"]), causes["Bram"]) == (1, ())


def test_a_correction_shows_on_the_line_that_it_cites_until_it_is_undone():
    table = brawl()
    blow = land_punch(table, "Ogre", "Bram").seq
    other = land_punch(table, "Ogre", "Wren").seq
    table.when(Correct(blow, "He had cover", (SetGauge(table.ids["Bram"], "hp", 7, "add"),)))

    said = " ".join(texts(enquire(table, Why(blow), "Wren").corrections))
    assert "He had cover" in said
    assert "Bram gains 7 HP." in said
    assert enquire(table, Why(other)).corrections == ()
    assert enquire(table, Why(blow), last=other).corrections == ()
    assert enquire(table.when(Undo()), Why(blow)).corrections == ()


def test_the_gm_alone_is_offered_what_would_take_a_line_back():
    table = brawl().when(SetGauge("Bram", "hp", 5))
    blow, bram = land_punch(table, "Ogre", "Bram").seq, table.ids["Bram"]
    dazed = table.when(AddCondition("Bram", "Dazed")).seq

    # The blow was for 7, but he had only 5 to lose.
    assert enquire(table, Why(blow)).grounds[0].remedies == (SetGauge(bram, "hp", 5, "add"),)
    assert enquire(table, Why(blow), "Bram").grounds[0].remedies == ()
    assert enquire(table, Why(dazed)).grounds[0].remedies == (EndCondition(bram, "Dazed"),)
    table.when(EndCondition("Bram", "Dazed"))
    assert enquire(table, Why(dazed)).grounds[0].remedies == ()


def test_a_line_is_found_among_those_of_a_seat_that_reads_fewer():
    table = brawl({"name": "Lurker", "hp": 9, "presence": "hidden"}, OGRE)
    table.when(OrderGroup((AddCondition("Lurker", "Dazed"), AddCondition("Ogre", "Dazed"))))
    applied = table.pages[0]
    all_told, public = (
        texts(g.line for g in enquire(table, Why(applied.commit.seq), by).grounds)
        for by in ("GM", "spectator")
    )

    def place_for_all(text):
        return same_line(table.ruleset, applied, all_told.index(text), GM, SPECTATOR)

    assert place_for_all("Lurker is Dazed.") is None
    assert place_for_all("Ogre is Dazed.") == public.index("Ogre is Dazed.")
    assert public.index("Ogre is Dazed.") < all_told.index("Ogre is Dazed.")
    with pytest.raises(Refusal, match="no such line"):
        same_line(table.ruleset, applied, len(all_told), GM, SPECTATOR)


def test_an_undone_line_is_still_explained_and_says_so():
    table = brawl()
    blow = land_punch(table).seq
    assert not enquire(table, Why(blow)).undone
    table.when(Undo())
    assert enquire(table, Why(blow)).undone
    assert not enquire(table, Why(table.seq)).undone


def test_a_commit_that_a_seat_never_saw_explains_nothing():
    table = brawl().when(RollFreely("d20", secret=True))
    assert enquire(table, Why(table.seq)).grounds
    with pytest.raises(Refusal, match="has no line for Bram"):
        enquire(table, Why(table.seq), "Bram")


@pytest.mark.parametrize("seq", [0, 3])
def test_a_commit_outside_the_log_or_past_the_cap_is_refused(seq):
    with pytest.raises(Refusal, match=f"runs from 1 to 2, not to {seq}"):
        enquire(land_punch(brawl()), Why(seq), last=2)
