"""The checks that every ruleset must pass.

Each takes a ruleset, an opening and a seed, plays at random, and raises `Nonconformance`:

    @pytest.mark.parametrize("check", CHECKS)
    @pytest.mark.parametrize("sample", RULESET.samples)
    def test_it_conforms(check, sample):
        check(RULESET, sample_opening(RULESET, sample), seed=1)
"""

from typing import Any

from fightlog.conformance.alias_check import aliases_hold
from fightlog.conformance.checks import bots_finish_the_fight, random_play_is_sound
from fightlog.conformance.random_play import Nonconformance
from fightlog.conformance.secrecy_check import secrets_do_not_show
from fightlog.files.encounters.reading import read_encounter
from fightlog.scene.ruleset import AnyRuleset
from fightlog_schemas.scene_commands import Open

CHECKS = random_play_is_sound, secrets_do_not_show, aliases_hold, bots_finish_the_fight


def sample_opening(ruleset: AnyRuleset, sample: str) -> Open[Any, Any]:
    """One of a ruleset's sample fights. The ruleset need not be installed."""
    return read_encounter(f"{ruleset.id}/{sample}", {ruleset.id: ruleset})


__all__ = ["CHECKS", "Nonconformance", "sample_opening"]
