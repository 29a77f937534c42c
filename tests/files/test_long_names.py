"""A name holds 120 characters. Nothing cuts one without a word."""

import json

import pytest

from fightlog.files.encounters.reading import build_opening, read_encounter_document
from fightlog.files.rulesets import installed
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.refusals import Refusal
from tests.files.importing import read

LONG = "Lo" * 70
FILES = {
    "roster": f"Name,HP\n{LONG},10",
    "player": f"Name,HP,Player\nAsh,10,{LONG}",
    "weapon": f"Name,HP,Weapons\nAsh,10,{LONG}",
    "5e-database": json.dumps({"name": LONG, "hit_points": 3, "armor_class": 9}),
    "Improved Initiative": json.dumps({"Name": LONG}),
}


def built(path, text):
    path.write_text(f"ruleset = 'notdnd'\n{text}", encoding="utf-8")
    document = read_encounter_document(str(path), installed(), LIMITS)
    return build_opening(document, installed(), LIMITS)


@pytest.mark.parametrize("kind", FILES)
def test_an_import_says_what_it_has_cut(kind):
    assert "was cut to 120 characters" in read(FILES[kind]).warnings[-1]


def test_a_title_that_is_cut_from_the_files_name_is_warned_of(tmp_path):
    fight = built(tmp_path / f"{LONG}.toml", "")
    assert len(fight.opening.title) == 120
    assert "was cut to 120 characters" in fight.warnings[0]


def test_a_name_with_no_room_for_its_number_is_refused(tmp_path):
    (tmp_path / "foes.csv").write_text(f"Name,HP,Count\n{LONG[:120]},10,2")
    with pytest.raises(Refusal, match="the name is over 120 characters"):
        built(tmp_path / "fight.toml", "[[foes]]\nroster = 'foes.csv'")
