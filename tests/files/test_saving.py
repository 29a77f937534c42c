"""A saved encounter opens with everyone as they were."""

from msgspec.structs import replace

from fightlog.files.encounters.reading import read_encounter
from fightlog.files.encounters.saving import as_toml, to_save
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal
from fightlog_schemas.combatants import Gauge


def test_gauges_and_maximums_that_no_sheet_gives_are_kept(tmp_path):
    ruleset, opening = installed()["candlebre"], read_encounter("candlebre", installed())
    gauges = {"hp": Gauge("HP", 90, 99, vital=True), "luck": Gauge("Luck", 3, None)}
    opening = replace(opening, recruits=(replace(opening.recruits[0], gauges=gauges),))
    fight = Rehearsal(ruleset, opening).fight

    (file := tmp_path / "saved.toml").write_text(
        as_toml(ruleset, to_save(ruleset, fight, True), {})
    )
    [reopened] = Rehearsal(
        ruleset, read_encounter(str(file), installed())
    ).fight.combatants.values()
    assert reopened.gauges.items() >= gauges.items()
