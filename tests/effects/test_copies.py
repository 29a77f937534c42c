"""Entries that are `like` others, and finding one entry of a pack without parsing the rest."""

import tomllib

import pytest

from fightlog.effects import Library
from fightlog.effects.content.index import COMMON_PACKS, HEADINGS, Index, files_in
from fightlog.effects.content.reading import read_pack
from fightlog_schemas.refusals import Refusal

BLAST = """
[[action]]
name = "Blast"
area = { shape = "cone", size_ft = 15 }
values = { dice = "2d6", push = 5 }
do = [{ damage = "dice" }, { move = "away", ft = "push" }]
"""


def read(text):
    return read_pack(tomllib.loads(text), "Mine", "mine.toml")


def test_a_copy_changes_only_the_keys_that_it_gives():
    copy = '[[action]]\nname = "Gale"\nlike = "blast"\narea.size_ft = 60\nvalues.push = 20'
    blast, gale = read(BLAST + copy).definitions
    assert (gale.name, gale.area.shape, gale.area.size_ft) == ("Gale", "cone", 60)
    assert (gale.values, gale.do) == ({"dice": "2d6", "push": "20"}, blast.do)


def test_a_creature_has_a_shipped_entry_with_numbers_of_its_own():
    text = '[[creature]]\nname = "Imp"\nhp = 9\nac = 12\nspell = [{ like = "Fireball", uses = 3 }]'
    [imp] = read(text).creatures
    [fireball] = imp.definitions
    assert (imp.features, fireball.level, fireball.uses) == (("Fireball",), 3, "3")


def test_an_entry_that_is_like_its_own_name_changes_ours():
    [fireball] = read('[[spell]]\nlike = "Fireball"\nrange_ft = 30').definitions
    assert (fireball.name, fireball.range_ft, fireball.area.size_ft) == ("Fireball", 30, 20)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ('[[spell]]\nlike = "Firebal"', "no feature is called `Firebal`. Did you mean `fireball`"),
        ("[[spell]]\nlike = 3", "give one name"),
        ('[[trait]]\nname = "A"\nlike = "B"\n[[trait]]\nname = "B"\nlike = "A"', "copy of itself"),
    ],
)
def test_a_copy_of_nothing_is_refused(text, saying):
    with pytest.raises(Refusal, match=saying):
        read(text)


@pytest.mark.parametrize("game", ["at_will", "by_slot"])
def test_a_spell_that_costs_nothing_brings_no_slots(fight, game):
    rules = f'[[spell]]\nlike = "Fireball"\ncost = {int(game == "by_slot")}'
    fight.start([{"name": "Ada", "features": ["Fireball"]}], [{"name": "Orc"}], rules)
    assert ("3rd_level_slots_left" in fight["Ada"].gauges) == (game == "by_slot")


def test_finding_an_entry_parses_no_other(tmp_path):
    (tmp_path / "a.toml").write_text(BLAST + '[[action]]\nname = "Broken"\ndo = [[[')
    assert Library(tmp_path).find("blast").area.size_ft == 15


@pytest.mark.parametrize(
    "text",
    [
        BLAST.replace('name = "Blast"\n', "") + "name = 'Blast'",
        BLAST + 'note = """\n[[action]]\nname = "Ghost"\n"""',
        'trait = [{ name = "Blast", no_effect = "None." }]\n[[condition]]\nname = "Wet"\n',
    ],
)
def test_a_file_that_is_laid_out_another_way_is_read_whole(tmp_path, text):
    (tmp_path / "a.toml").write_text(text)
    assert Library(tmp_path).names("action", "trait") == ["Blast"]


def test_every_shipped_file_is_cut_into_just_its_entries():
    for file in (file for pack in COMMON_PACKS for file in files_in(pack)):
        tables, cut = tomllib.loads(file.read_text("utf-8")), Index(file).entries.values()
        assert all(isinstance(entry.written, str) for entry in cut), file.name
        for heading in HEADINGS:
            assert [one.table() for one in cut if one.heading == heading] == tables.get(heading, [])


def test_what_an_entry_grants_can_be_a_copy():
    rod = '[[item]]\nname = "Rod"\ngrants = [{ name = "Puff", like = "Blast", values.push = 10 }]'
    blast, item = read(BLAST + rod).definitions
    assert (item.grants[0].do, item.grants[0].values["push"]) == (blast.do, "10")
