import pytest

from fightlog_schemas.enquiries import (
    CompareMoments,
    ListRewinds,
    OutlineFight,
    SearchStory,
    TraceCondition,
    TraceGauge,
)
from fightlog_schemas.log import Redo, Rewind, Undo
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import (
    AddCondition,
    EndCondition,
    Narrate,
    RollFreely,
    SetGauge,
    SetSecrecy,
)
from tests.history.asking import enquire, texts
from tests.scene.brawls import OGRE, brawl, land_punch


def found(table, by="GM", **wanted):
    return texts(enquire(table, SearchStory(**wanted), by).lines)


def test_search_wants_every_word_in_any_case_and_order():
    table = brawl().when(Narrate("The Straße floods")).when(Narrate("The cellar floods"))
    assert found(table, text="FLOODS strasse") == ["GM: The Straße floods"]


def test_search_filters_by_combatant_and_kind():
    table = land_punch(land_punch(brawl()), "Ogre", "Wren", face=5)
    table.when(SetGauge("Wren", "hp", 99, "subtract")).when(SetGauge("Wren", "hp", 1, "add"))
    wren = table.ids["Wren"]

    assert found(table, combatant=wren, text="punches") == ["Ogre punches Wren."]
    assert found(table, kinds=("harm",))[:2] == ["Ogre loses 7 HP.", "Wren loses 8 HP."]
    assert found(table, kinds=("fall", "healing")) == ["Wren falls.", "Wren gains 1 HP."]


def test_search_pages_back_without_losing_or_repeating_a_line():
    table = brawl(OGRE | {"hp": 500})
    for _ in range(6):
        land_punch(table)
    pages = [enquire(table, SearchStory(limit=3))]
    while pages[0].earlier:
        pages.insert(0, enquire(table, SearchStory(limit=3, before=pages[0].earlier)))

    everything = enquire(table, SearchStory(limit=200))
    assert len(pages) > 4
    assert [line for page in pages for line in page.lines] == list(everything.lines)
    assert {page.total for page in pages} == {len(everything.lines)}


def test_search_passes_over_what_was_undone_unless_asked():
    table = brawl().when(SetGauge("Wren", "hp", 0)).when(Undo())
    assert found(table, text="falls") == []
    assert found(table, text="falls", with_undone=True) == ["Wren falls."]
    assert len(found(table, kinds=("rewind",))) == 1


def test_a_gauge_has_the_history_that_its_card_showed():
    table = brawl()
    land_punch(table, face=1)
    land_punch(table, face=5).when(Undo())
    table.take("beat", dice=[5])
    table.when(SetSecrecy("Ogre", "hidden")).when(SetGauge("Ogre", "hp", 1))
    wanted = TraceGauge(table.ids["Ogre"], "hp")

    truth, seen = (enquire(table, wanted, by).shifts for by in ("GM", "Bram"))
    assert [shift.meter.value for shift in truth] == [24, 20, 12, 1]
    assert [shift.meter.words for shift in seen[:-1]] == ["unhurt", "hurt", "bloodied"]
    assert (seen[-1].in_view, seen[-1].meter) == (False, None)
    assert texts(seen[1].lines) == ["Bram punches Ogre.", "Ogre loses 4 HP."]


def test_a_condition_has_a_history_in_pages():
    table = brawl()
    for _ in range(2):
        table.when(AddCondition("Bram", "Dazed")).when(EndCondition("Bram", "Dazed"))
    bram = table.ids["Bram"]

    latest = enquire(table, TraceCondition(bram, "dazed", limit=3))
    first = enquire(table, TraceCondition(bram, "dazed", before=latest.earlier))
    assert [bool(shift.tag) for shift in first.shifts + latest.shifts] == [True, False] * 2
    assert first.earlier is None


def test_a_hidden_foe_has_no_more_history_than_nobody():
    table = brawl(OGRE, {"name": "Lurker", "hp": 9, "presence": "hidden"})
    for who in (table.ids["Lurker"], "nobody"):
        with pytest.raises(Refusal, match=r"^There is no such combatant\.$"):
            enquire(table, TraceGauge(who, "hp"), "Bram")


def test_the_outline_stops_only_where_the_seat_saw_something():
    table = brawl()
    secret = table.when(RollFreely("d20", secret=True)).seq
    beat = land_punch(table).pages[0].commit.seq
    fall = table.when(SetGauge("Wren", "hp", 0)).seq
    undone = table.when(AddCondition("Bram", "Dazed")).seq
    table.when(Undo())

    outline = enquire(table, OutlineFight(), "Bram")
    assert outline.stops == tuple(seq for seq in range(1, undone) if seq != secret)
    assert secret in enquire(table, OutlineFight()).stops
    assert (outline.unit, outline.times) == ("beat", ((0, 1), (1, beat)))
    assert [(mark.seq, mark.kind, mark.text) for mark in outline.landmarks] == [
        (fall, "fall", "Wren falls.")
    ]
    assert enquire(table, OutlineFight(after=fall - 1), "Bram").stops == (fall,)


def test_each_rewind_says_who_why_and_what():
    table = brawl()
    start = table.seq
    table.when(RollFreely("1")).when(RollFreely("d20", secret=True)).when(RollFreely("2"))
    table.when(Rewind(start, fresh_dice=True, reason="Wrong room")).when(Redo()).when(Undo())

    rewind, redo, undo = enquire(table, ListRewinds(), "Bram").retractions
    assert (rewind.seat, rewind.reason, rewind.fresh_dice) == ("GM", "Wrong room", True)
    assert texts(rewind.lines) == texts(redo.lines) == ["GM rolls 1: 1.", "GM rolls 2: 2."]
    assert (undo.how, texts(undo.lines), undo.fresh_dice) == ("undo", ["GM rolls 2: 2."], True)
    assert enquire(table, ListRewinds()).retractions[0].total == 3
    latest = enquire(table, ListRewinds(limit=2))
    assert len(enquire(table, ListRewinds(before=latest.earlier)).retractions) == 1


def test_two_moments_are_compared_as_the_seat_saw_them():
    table = brawl(OGRE, {"name": "Lurker", "hp": 9, "presence": "hidden"})
    start = table.seq
    land_punch(table).when(AddCondition("Bram", "Dazed")).when(SetSecrecy("Lurker", "shown"))

    def differences(by):
        answer = enquire(table, CompareMoments(start, table.seq), by)
        return [(one.name, one.what, one.first, one.second) for one in answer.differences]

    assert differences("Wren") == [
        (table.fight.title, "Beat", "0", "1"),
        ("Bram", "Dazed", "", "yes"),
        ("Ogre", "HP", "unhurt", "hurt"),
        ("Lurker", "In view", "no", "yes"),
    ]
    assert ("Ogre", "HP", "24 of 24", "17 of 24") in differences("GM")
