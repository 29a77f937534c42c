"""The house rules that ship, each at the table."""

import subprocess
import sys

import pytest

from fightlog.effects.content.optional_packs import optional_pack, optional_pack_names
from fightlog.effects.query.pools import is_spent
from fightlog.files.packs import self_contained
from fightlog.files.rulesets import installed
from fightlog_schemas.scene_commands import AddCondition, Put, SetGauge
from tests.effects.builders import one


def duel(fight, pack, **ogre):
    return fight.start([one("Bram")], [one("Ogre", **ogre)], packs=[pack])


@pytest.mark.parametrize("name", optional_pack_names())
def test_each_passes_the_checks_that_a_strangers_pack_must(name):
    pack = optional_pack(name)
    assert self_contained(pack, name, installed().values()) == pack


def test_flanking_gives_advantage_only_from_opposite_sides(fight):
    party = [one("Bram", at=[1, 2]), one("Wren", at=[2, 1])]
    fight.start(party, [one("Ogre", at=[2, 2])], packs=["flanking"], grid={"width": 5, "height": 5})
    fight.use("Bram", "Sword", "Ogre", dice=[2])
    fight.when(Put("Wren", (3, 2))).use("Bram", "Sword", "Ogre", dice=[2, 15, 4])
    assert fight.gauge("Ogre") == 26


def test_a_critical_knocks_prone_and_still_doubles_its_dice(fight):
    duel(fight, "criticals-knock-prone").use("Bram", "Sword", "Ogre", dice=[19, 1])
    assert fight.conditions("Ogre") == []
    fight.use("Bram", "Sword", "Ogre", dice=[20, 2, 3])
    assert (fight.conditions("Ogre"), fight.gauge("Ogre")) == (["Prone"], 24)


def test_a_creature_is_bloodied_for_as_long_as_it_has_half_its_hp_or_less(fight):
    duel(fight, "bloodied", hp=10).use("Bram", "Sword", "Ogre", dice=[15, 4])
    assert fight.conditions("Ogre") == []
    fight.use("Bram", "Sword", "Ogre", dice=[15, 1]).use("Bram", "Sword", "Ogre", dice=[15, 1])
    assert fight.conditions("Ogre") == ["Bloodied"]
    assert fight.when(SetGauge("Ogre", "hp", 6)).conditions("Ogre") == []


def test_a_quick_potion_takes_the_bonus_action_and_is_used_up(fight):
    bram = one("Bram", "Potion of Healing", gauges={"hp": 10})
    fight.start([bram], [one("Ogre")], packs=["quick-potions"])
    fight.use("Bram", "Potion of Healing", dice=[3, 4])
    assert (fight.gauge("Bram"), fight.gauge("Bram", "potion_of_healing_left")) == (19, 0)
    assert is_spent(fight.fight, fight["Bram"], "bonus")


def test_whoever_falls_gets_up_exhausted(fight):
    duel(fight, "exhaustion-on-falling").when(SetGauge("Bram", "hp", 0))
    assert fight.when(SetGauge("Bram", "hp", 5)).conditions("Bram") == ["Exhausted"]


def test_a_blow_of_half_its_hp_may_stun_a_creature_for_a_round(fight):
    duel(fight, "massive-damage", hp=15).use("Bram", "Sword", "Ogre", dice=[15, 8, 14])
    assert fight.conditions("Ogre") == ["Stunned"]
    assert fight.wait(6).conditions("Ogre") == []
    fight.when(SetGauge("Ogre", "hp", 15)).use("Bram", "Sword", "Ogre", dice=[15, 7])


def test_high_ground_gives_advantage_over_those_below(fight):
    duel(fight, "high-ground").when(AddCondition("Bram", "High ground"))
    fight.use("Bram", "Sword", "Ogre", dice=[1, 2])
    fight.when(AddCondition("Ogre", "High ground")).use("Bram", "Sword", "Ogre", dice=[1])


def test_no_pack_is_read_to_start_a_server_or_to_show_the_version(tmp_path):
    script = f"""
import asyncio, sys
opened = []
sys.addaudithook(lambda event, what: event == "open" and opened.append(str(what[0])))
import fightlog.cli
from fightlog.files.rulesets import installed
from tests.servers import Server

async def start():
    async with Server({f"sqlite:///{tmp_path / 'fightlog.db'}"!r}, installed().values()):
        pass

asyncio.run(start())
print([name for name in opened if name.endswith(".toml") and "packs" in name.split("fightlog")[-1]])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.splitlines()[-1:] == ["[]"], done.stderr
