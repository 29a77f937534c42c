from fightlog_schemas.effects.commands import UseFeature
from tests.effects.plain_game import Wait
from tests.table import Table

SWORD = """
[[action]]
name = "Sword"
tags = ["weapon", "finesse"]
attack_bonus = 5
do = [{ attack = "melee", hit = [{ damage = "1d8", type = "slashing" }] }]
"""


def one(name, *features, **more):
    return {"name": name, "features": ["Sword", *features], **more}


class EffectsTable(Table):
    def start(self, party, foes, rules="", **file):
        return self.given(party, foes, rules=SWORD + rules, **file)

    def use(self, who, name, target=None, dice=None, **more):
        return self.when(UseFeature(who, name, target, **more), dice=dice)

    def wait(self, ticks=1, dice=None):
        """The dice are those of the last tick."""
        for _ in range(ticks - 1):
            self.when(Wait())
        return self.when(Wait(), dice=dice)

    def restart(self):
        before = self.fight
        self.rehearsal.restart()
        assert self.fight == before
        return self
