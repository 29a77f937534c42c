"""Two fights that differ only in secrets give a player the same answer to every enquiry."""

from random import Random

import pytest
from msgspec.structs import replace

from fightlog.conformance import sample_opening
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal
from fightlog.rehearsal.simulation import next_move
from fightlog_clients.choosing import fill
from fightlog_schemas.base import GM, SPECTATOR
from fightlog_schemas.combatants import Secrecy
from fightlog_schemas.log import Undo
from fightlog_schemas.scene_commands import (
    AddCondition,
    Correct,
    GrantBonus,
    RollFreely,
    SetGauge,
    Whisper,
)
from tests.history.asking import every_answer, queries_of
from tests.scene.brawls import brawl, land_punch


def assert_alike_to_all_but_the_gm(one, other):
    def answers(twin, actor):
        everyone = [*one.fight.combatants, *other.fight.combatants]
        return every_answer(queries_of(twin), actor, everyone, twin.history.head.seq)

    for actor in (one.seats()[1], SPECTATOR):
        assert answers(one, actor) == answers(other, actor)
    assert answers(one, GM)[0] != answers(other, GM)[0]


def intrigue(name, hp, number):
    masked = {"name": name, "hp": hp, "alias": "A stranger", "health": "unshown"}
    hiding = {"hp": hp, "presence": "hidden"}
    table = brawl(masked, hiding | {"name": f"{name}'s imp"}, hiding | {"name": f"{name}'s cat"})
    lurker, bystander = [f"{name}'s imp", f"{name}'s cat"][:: 1 if number % 2 else -1]
    table.when(RollFreely("d20", secret=True), dice=[number])
    table.when(Whisper("Wren", f"It is {name}"))
    table.when(GrantBonus(name, "delay", name, number)).when(AddCondition(bystander, "Dazed"))
    blow = land_punch(table, "Bram", name).seq
    land_punch(table, lurker, "Bram")
    table.when(Correct(blow, "Tougher than that", (SetGauge(table.ids[name], "hp", hp),)))
    table.when(SetGauge(bystander, "hp", number, "subtract"))
    table.when(SetGauge(lurker, "hp", 0)).when(Undo())
    return table.rehearsal


def test_names_health_rolls_whispers_and_who_struck_from_hiding():
    assert_alike_to_all_but_the_gm(intrigue("Zyxxaroth", 30, 3), intrigue("Quorl", 70, 8))


@pytest.mark.parametrize("game", installed())
def test_a_foes_true_name_and_unshown_health_in_a_bots_fight(game):
    ruleset = installed()[game]
    opening = sample_opening(ruleset, next(iter(ruleset.samples)))

    def twin(name, health):
        def masked(foe):
            gauges = {
                key: replace(gauge, value=health, maximum=health)
                for key, gauge in ruleset.gauges(foe.sheet).items()
                if gauge.vital
            }
            return replace(foe, name=name, gauges=gauges, secrecy=Secrecy("shown", "It", "unshown"))

        first = next(recruit for recruit in opening.recruits if recruit.side == "foes")
        recruits = tuple(masked(r) if r is first else r for r in opening.recruits)
        return Rehearsal(ruleset, replace(opening, recruits=recruits), seed=3)

    twins, random = (twin("Zyxxaroth", 900), twin("Quorl", 950)), Random(3)
    for _ in range(25):
        actor, offer = next_move(twins[0], random)
        for one in twins:
            one.send(actor, fill(offer))
    assert_alike_to_all_but_the_gm(*twins)
