"""Every line belongs to an action, and a correction reverses that action alone."""

import importlib
import sys

import pytest
from msgspec.json import decode, encode
from msgspec.structs import replace

from fightlog.conformance import sample_opening
from fightlog.core.chain import digest
from fightlog.core.history import History
from fightlog.files.encounters.reading import read_encounter
from fightlog.files.rulesets import installed
from fightlog.rehearsal import simulate
from fightlog.rulesets.candlebre.commands import Declare, Provoke
from fightlog.scene.lines.build import story
from fightlog_schemas.base import GM
from fightlog_schemas.enquiries import ReportFight, Why
from fightlog_schemas.log import Undo
from fightlog_schemas.prompts import Answer
from fightlog_schemas.scene_commands import Correct, OrderGroup, SetGauge
from tests.history.asking import enquire, texts
from tests.history.oracle import disagreements
from tests.manual import copy_out
from tests.rulesets.candlebre.builders import FIELD, Arena, caster, fighter, hero, ogre
from tests.rulesets.notdnd import builders as not_dnd
from tests.scene.brawls import OGRE, brawl, land_punch
from tests.toy import TOY, Punch

SAMPLES = [(game, sample) for game in (*installed().values(), TOY) for sample in game.samples]


def assert_agrees(ruleset, opening, seed=1):
    rolls, wrong = disagreements(ruleset, simulate(ruleset, opening, seed).history)
    assert rolls > 3
    assert wrong == []


@pytest.mark.parametrize(("game", "sample"), SAMPLES, ids=[sample for _, sample in SAMPLES])
def test_each_roll_of_a_bots_fight_offers_back_what_it_cost(game, sample):
    assert_agrees(game, sample_opening(game, sample))


def test_so_does_each_whose_damage_lands_as_the_round_ends():
    game = installed()["afternext"]
    opening = sample_opening(game, next(iter(game.samples)))
    assert_agrees(game, replace(opening, options=replace(opening.options, simultaneous=True)))


def test_so_does_each_of_the_game_in_the_manual(tmp_path, monkeypatch):
    copy_out("develop/writing-a-ruleset.md", tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    try:
        scrap = importlib.import_module("scrap").RULESET
        assert_agrees(scrap, read_encounter("scrap/alley", {"scrap": scrap}))
    finally:
        for name in [name for name in sys.modules if name.partition(".")[0] == "scrap"]:
            del sys.modules[name]


def grounds(fight, text, seq=None, by="GM"):
    explanation = enquire(fight, Why(seq or fight.seq), by)
    return [one for one in explanation.grounds if text in one.line.text]


def offered(fight, asked):
    return [
        (fight.fight.combatants[one.combatant].name, one.how, one.value)
        for one in asked.remedies
        if getattr(one, "gauge", None) == "hp"
    ]


def correct(fight, asked, *rulings):
    line = asked.line
    return fight.when(Correct(line.seq, "A slip", rulings or asked.remedies, line.action))


def damage(fight, by="GM"):
    tallies = enquire(fight, ReportFight(), by).tallies
    return {tally.name: (tally.dealt, tally.taken) for tally in tallies}


@pytest.fixture
def blows():
    """The ogre misses, and then hits twice for 8."""
    fight = Arena().still(foes=[ogre(attacks=3)])
    return fight.attack(2, 15, 5, 15, 5, who="Ogre", target="Bram")


def test_each_blow_of_a_sequence_is_corrected_alone(blows):
    assert [offered(blows, one) for one in grounds(blows, "Ogre attacks")] == [
        [],
        [("Bram", "add", 8)],
        [("Bram", "add", 8)],
    ]


@pytest.mark.parametrize("by", ["GM", "Bram", "spectator"])
def test_a_correction_shows_only_on_the_lines_of_its_action(blows, by):
    seq = blows.seq
    correct(blows, grounds(blows, "Ogre attacks")[1])
    shown = [texts(one.corrections) for one in grounds(blows, "Ogre attacks", seq, by)]
    assert shown == [[], [f"The GM corrects #{seq}: “A slip”", "Bram gains 8 HP."], []]
    assert [bool(one.corrections) for one in grounds(blows, "Bram loses", seq, by)] == [True, False]


def test_a_second_correction_starts_from_the_first(blows):
    seq = blows.seq
    correct(blows, grounds(blows, "Ogre attacks")[1], SetGauge("Bram", "hp", 3, "add"))
    assert offered(blows, grounds(blows, "Bram gains")[0]) == [("Bram", "add", 5)]
    first, second = grounds(blows, "Ogre attacks", seq)[1:]
    assert (offered(blows, first), offered(blows, second)) == (
        [("Bram", "add", 5)],
        [("Bram", "add", 8)],
    )
    correct(blows, first)
    assert offered(blows, grounds(blows, "Ogre attacks", seq)[1]) == []
    blows.when(Undo())
    assert offered(blows, grounds(blows, "Ogre attacks", seq)[1]) == [("Bram", "add", 5)]


@pytest.mark.parametrize("by", ["GM", "spectator"])
def test_the_report_counts_damage_as_corrected(blows, by):
    miss, hit, _ = grounds(blows, "Ogre attacks")
    correct(blows, hit)
    assert damage(blows, by) == {"Bram": (0, 8), "Ogre": (8, 0)}
    correct(blows, miss, SetGauge("Bram", "hp", 6, "subtract"))
    assert damage(blows, by) == {"Bram": (0, 14), "Ogre": (14, 0)}
    blows.when(Undo()).when(Undo())
    assert damage(blows, by) == {"Bram": (0, 16), "Ogre": (16, 0)}


@pytest.mark.parametrize("by", ["GM", "Bram"])
def test_a_voided_blow_counts_for_nothing_even_if_it_passed_a_foes_last_point(by):
    fight = land_punch(brawl(OGRE | {"hp": 2}))
    assert damage(fight, by)["Ogre"] == (0, 7)
    correct(fight, grounds(fight, "punches")[0])
    assert (fight.gauge("Ogre"), damage(fight, by)["Ogre"]) == (2, (0, 0))


def test_a_players_report_counts_a_corrected_blow_on_a_foe_whose_health_is_secret():
    fight = land_punch(brawl(OGRE | {"hp": 24}))
    correct(fight, grounds(fight, "punches")[0], SetGauge("Ogre", "hp", 1, "add"))
    assert damage(fight, "Bram")["Ogre"] == damage(fight)["Ogre"] == (0, 6)


def test_taking_back_a_condition_leaves_what_another_source_gave():
    blind = {"name": "Blind", "effects": [{"condition": "Blinded", "ticks": 30}]}
    fight = Arena().still([caster(blind)], [ogre(conditions=["Blinded"])])
    correct(fight.act("Isolde", "Blind"), grounds(fight, "casts Blind")[0])
    assert [(one.name, one.ends_at) for one in fight["Ogre"].conditions] == [("Blinded", None)]


@pytest.mark.parametrize("hp", [2, 5, 7])
def test_a_players_report_does_not_tell_what_a_felled_foe_had_left(hp):
    fight = land_punch(brawl(OGRE | {"hp": hp}))
    correct(fight, grounds(fight, "punches")[0], SetGauge("Ogre", "hp", 1, "add"))
    assert damage(fight)["Ogre"] == (0, min(hp, 7) - 1)
    assert damage(fight, "Bram")["Ogre"] == damage(fight, "spectator")["Ogre"] == (0, 7)


def test_taking_back_a_healing_is_not_damage():
    fight = Arena().still([caster("cure wounds"), hero()]).set("Bram", 10)
    fight.act("Isolde", "Cure Wounds", "Bram", dice=[5])
    correct(fight, grounds(fight, "Bram gains")[0])
    assert (fight.gauge("Bram"), damage(fight)["Bram"]) == (10, (0, 0))


def test_an_area_is_corrected_for_one_victim_or_for_all():
    foes = [ogre(at=[9, 1]), ogre("Rat", at=[10, 1])]
    fight = Arena().still([caster("fireball", at=[0, 1])], foes, grid=FIELD)
    seq = fight.act("Isolde", "Fireball", dice=[*[3] * 8, 2, 20]).seq
    assert offered(fight, grounds(fight, "Rat loses")[0]) == [("Rat", "add", 12)]
    correct(fight, grounds(fight, "Ogre loses")[0], SetGauge("Ogre", "hp", 12, "add"))
    whole = grounds(fight, "Fireball", seq)[0]
    assert offered(fight, whole) == [("Ogre", "add", 12), ("Rat", "add", 12)]
    correct(fight, whole)
    assert offered(fight, grounds(fight, "Rat loses", seq)[0]) == []


def test_a_hit_owns_the_damage_that_its_player_rolls_later():
    fight = Arena().still().take("dice/{Bram}", by="Bram").attack()
    hit = fight.answer("roll", by="Bram", dice=[15]).seq
    fight.answer("roll", by="Bram", dice=[4]).rehearsal.restart()
    (asked,) = grounds(fight, "Bram attacks", hit)
    assert offered(fight, asked) == [("Ogre", "add", 7)]
    wounded = fight.seq
    correct(fight, asked)
    (wound,) = grounds(fight, "Ogre loses", wounded)
    assert (offered(fight, wound), len(wound.corrections)) == ([], 2)


def test_a_call_owns_what_failing_it_costs():
    fight = not_dnd.scene().when(not_dnd.call(dc=15, damage="3"))
    called = fight.seq
    not_dnd.roll(fight, 2)
    assert offered(fight, grounds(fight, "Bram must roll", called)[0]) == [("Bram", "add", 3)]


def test_a_correction_must_name_an_action_of_the_commit_that_it_cites(blows):
    action = blows.lines()[-1].action
    blows.refuses(Correct(2, "A slip", (), action), "No line of #2 belongs to that action")


def test_an_id_does_not_count_the_actions_before_it():
    """Ids are keyed by a secret of the fight, so the same play never gives the same ones."""
    ids = [
        {line.action for line in Arena(seed).still().attack(15, 5).lines("Bram")} - {None}
        for seed in (1, 2)
    ]
    assert ids[0]
    assert ids[0].isdisjoint(ids[1])


def rulings(fight):
    return [line.text.partition(":")[0] for line in fight.lines() if "ruling" in line.marks]


def interrupted(*party):
    """The ogre's step provokes the party in the tick in which the rat is due to attack."""
    foes = [ogre(at=[7, 5]), ogre("Rat", at=[4, 5])]
    fight = Arena().still(list(party), foes, grid=FIELD).plan("Rat", target="Bram", imod=-20)
    return fight.when(Declare("Ogre", deed="move", to=(6, 5))).step([20] * len(party))


def test_answering_for_a_player_marks_their_reaction_and_not_the_rest_of_the_tick():
    fight = interrupted(fighter(at=[5, 5])).answer("use-0", dice=[15, 4, 15, 4])
    assert any("Rat attacks" in text for text in fight.story())
    assert rulings(fight)[-2:] == ["Bram attacks Ogre with Blade", "Ogre loses 7 HP."]
    assert not any("Rat" in text or "Bram loses" in text for text in rulings(fight))


def test_letting_a_reaction_go_for_a_player_does_not_mark_their_own_attack():
    foes = [ogre(at=[7, 5]), ogre("Rat", at=[4, 5])]
    fight = Arena().still([fighter(at=[5, 5])], foes, grid=FIELD)
    fight.plan("Bram", target="Rat", imod=-20).when(Declare("Ogre", deed="move", to=(6, 5)))
    fight.step([20]).answer("pass")
    assert any("Bram attacks" in text for text in fight.story())
    assert rulings(fight) == []


def test_the_gms_answer_is_marked_when_another_player_sets_the_reactions_going():
    fight = interrupted(fighter(at=[5, 5]), fighter("Wren", at=[5, 6]))
    fight.when(Answer(fight.view("Bram").prompts[0].id, "use-0")).answer("use-0", by="Wren")
    attacks = [text for text in rulings(fight) if "attacks" in text]
    assert attacks == ["Bram attacks Ogre with Blade"]


def test_a_reaction_that_the_gm_grants_is_a_ruling_but_the_players_choice_is_not():
    fight = Arena().still([fighter()]).when(Provoke("Bram", "Ogre"), dice=[20])
    assert len(rulings(fight)) == 1
    assert rulings(fight.answer("use-0", by="Bram")) == []


def test_in_a_group_only_the_order_given_for_a_player_is_marked():
    fight = brawl().when(OrderGroup((Punch("Bram", "Ogre"), Punch("Ogre", "Bram"))))
    assert [line.marks for line in fight.lines()] == [("ruling",), ("secret",)]


def without_marks(fight):
    """The same fight as it was logged before actions were."""

    def unmarked(value):
        if isinstance(value, dict):
            kept = {k: v for k, v in value.items() if not (isinstance(v, dict) and "path" in v)}
            return {key: unmarked(item) for key, item in kept.items()}
        return [*map(unmarked, value)] if isinstance(value, list) else value

    history = History(fight.rehearsal.history.decider)
    for stored in fight.rehearsal.history.stored:
        commit = decode(stored)
        commit["events"] = [unmarked(e) for e in commit["events"] if e["type"] != "action_marked"]
        commit["previous"] = digest(history.stored[-1]) if history.stored else commit["previous"]
        history.read(encode(commit))
    fight.rehearsal.history = history
    return fight


def test_a_log_with_no_marks_still_tells_its_blows_apart(blows):
    asked = grounds(without_marks(blows), "Ogre attacks")
    assert [offered(blows, one) for one in asked] == [[], *[[("Bram", "add", 8)]] * 2]


def test_a_log_with_no_marks_follows_a_hit_across_a_question():
    fight = Arena().still().take("dice/{Bram}", by="Bram").attack()
    hit = fight.answer("roll", by="Bram", dice=[15]).seq
    without_marks(fight.answer("roll", by="Bram", dice=[4]))
    assert offered(fight, grounds(fight, "Bram attacks", hit)[0]) == [("Ogre", "add", 7)]


def test_a_log_with_no_marks_does_not_call_the_rest_of_a_tick_a_ruling():
    fight = without_marks(interrupted(fighter(at=[5, 5])).answer("use-0", dice=[15, 4, 15, 4]))
    lines = story(fight.ruleset, fight.rehearsal.history, GM, fight.seq, fight.seq)
    marked = {line.text[:12]: "ruling" in line.marks for line in lines}
    assert (marked["Bram attacks"], marked["Rat attacks "]) == (True, False)
