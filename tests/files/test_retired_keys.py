import pytest

from fightlog.files.encounters.reading import read_encounter
from fightlog_schemas.board import Backdrop
from fightlog_schemas.refusals import Refusal
from tests.toy import TOY

PICTURE = "a" * 64
FILE = f"""
title = "The cellar"
ruleset = "toy"

[grid]
width = 5
height = 5

[grid.backdrop]
picture = "{PICTURE}"
pixels_per_square = 70
"""


def test_a_saved_file_whose_picture_was_secret_opens_but_a_typo_does_not(tmp_path):
    path = tmp_path / "cellar.toml"
    path.write_text(f"{FILE}secret = true")
    assert read_encounter(str(path), {TOY.id: TOY}).board.backdrop == Backdrop(PICTURE, 70)
    path.write_text(f"{FILE}secert = true")
    with pytest.raises(Refusal, match="`secert` is not a key"):
        read_encounter(str(path), {TOY.id: TOY})
