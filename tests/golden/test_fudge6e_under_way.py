"""Format 1 fights of Fudge 6e, each stopped at a question or with something under way."""

from pathlib import Path
from zipfile import ZipFile

from fightlog.core.history import History
from fightlog.rulesets.fudge6e.commands import Run
from fightlog.rulesets.fudge6e.events import Attacked
from tests.rulesets.fudge6e.builders import BLANK, last_roll, ready_at, scene, stab, tick_to

ARCHIVE = Path(__file__).parent / "under_way" / "fudge6e-format-1.zip"


def stored(name):
    fight = scene()
    history = History(fight.rehearsal.history.decider)
    with ZipFile(ARCHIVE) as archive:
        for commit in archive.read(f"{name}.jsonl").splitlines():
            history.read(commit)
    fight.rehearsal.history = history
    fight.rehearsal.restart()
    fight.ids = {who.name: who.id for who in fight.fight.combatants.values()}
    assert fight.rehearsal.lines(fight.rehearsal.seats()[1])
    return fight


def test_two_open_saves_are_rolled_in_either_order():
    fight = stored("save")
    assert "Bram and Wren: dodge save against Breath, TN 10." in fight.view().notices[0].text
    fight.answer("roll", "Wren", [-1, 0, 0, 0]).answer("roll", "Bram", BLANK)
    assert (ready_at(fight, "Wren"), fight.gauge("Wren")) == (5, 10)
    assert (ready_at(fight), fight.gauge("Bram"), fight.fight.prompts) == (5, 7, {})


def test_an_open_check_takes_a_spend():
    fight = stored("check").answer("roll", "Bram", [-1, 0, 0, 0], number=1)
    assert (ready_at(fight), fight.gauge("Bram"), fight.gauge("Bram", "strength")) == (4, 10, 2)


def test_an_attempt_is_ruled_on():
    assert ready_at(stored("attempt").answer("allow", number=3)) == 3


def test_a_reaction_holds_its_foe_back():
    fight = stored("reaction").answer("strike/0", "Bram", [*BLANK, 2])
    assert (fight["Dragon"].place, fight.gauge("Dragon", "boxes")) == ((2, 0), 98)


def test_a_spell_that_was_being_aimed_strikes():
    fight = stored("landing")
    assert (
        fight.answer(fight.ids["Dragon"], "Bram", [*BLANK, 1, 2, 3]).gauge("Dragon", "boxes") == 94
    )


def modifier_of_wren(fight):
    return last_roll(fight.when(stab("Wren"), "Wren", [*BLANK, 1]), Attacked).modifier.value


def test_a_spell_that_was_being_cast_lands():
    assert modifier_of_wren(stored("casting").when(Run())) == 11


def test_a_spells_bonus_lasts_as_long_as_it_would_have():
    assert modifier_of_wren(tick_to(stored("blessed"), 22)) == 11
    assert modifier_of_wren(tick_to(stored("blessed"), 23)) == 10


def test_a_recurring_breath_delays_one_whose_root_then_holds_for_longer():
    fight = stored("rooted").when(Run()).answer("roll", "Bram", [-1, 0, 0, 0])
    assert (fight.fight.now, fight["Dragon"].place) == (4, (2, 0))
    assert [one.ends_at for one in fight["Dragon"].conditions] == [16]
