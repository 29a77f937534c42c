"""The report, the story and the reel."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from fightlog.history.export.markdown import plain, table
from fightlog_schemas.enquiries import CutReel, ReportFight, WriteStory
from fightlog_schemas.log import Undo
from fightlog_schemas.scene_commands import Narrate, RollFreely, SetGauge, SetSecrecy
from tests.history.asking import enquire
from tests.scene.brawls import OGRE, brawl, land_punch
from tests.toy import Punch

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKS = [*"\\`*_[]()<>|~&#!-+=:.@$ \n1a", "<b>", "&amp;", "http://a.b", "---", "1. "]


def words_in(markdown):
    """The kinds of block that a reader makes of it, and the kind and text of what they hold."""
    blocks = MARKDOWN.parse(markdown)
    spans = [(span.type, span.content) for block in blocks for span in block.children or ()]
    return [block.type for block in blocks], spans


@given(st.lists(st.sampled_from(MARKS), min_size=1, max_size=8).map("".join).filter(str.strip))
def test_whatever_people_type_stays_text(typed):
    text = [("text", " ".join(typed.split()))]
    assert words_in(f"- {plain(typed)}\n") == (words_in("- x\n")[0], text)
    assert words_in(table(["A"], [[typed]])) == (
        words_in(table(["A"], [["x"]]))[0],
        [("text", "A"), *text],
    )


def test_the_story_is_public_and_live_whoever_asks():
    fight = (
        brawl().when(RollFreely("d20", secret=True)).when(SetGauge("Wren", "hp", 0)).when(Undo())
    )
    land_punch(fight).when(Narrate("# Not\n[a](link)"))
    story = enquire(fight, WriteStory(), "GM").markdown

    assert story.startswith(f"# {fight.fight.title}\n\n- Bram joins.\n")
    assert "\n## Beat 1\n\n- Bram punches Ogre.\n- Ogre loses 7 HP. *(" in story
    assert story.endswith("- GM: \\# Not \\[a\\](link)\n")
    assert not [word for word in ("d20", "falls", "undoes") if word in story]


def test_the_replay_leaves_out_a_secret_that_was_shown_and_taken_back():
    fight = brawl(OGRE, {"name": "Lurker", "hp": 9, "presence": "hidden"})
    fight.when(SetSecrecy("Lurker", "shown"))
    assert "Lurker" in repr(enquire(fight, CutReel()))
    assert "Lurker" not in repr(enquire(fight.when(Undo()), CutReel()))


def test_the_report_counts_only_the_live_timeline():
    fight = land_punch(brawl(), face=1)
    land_punch(fight, face=5).when(Undo())
    ogre = enquire(fight, ReportFight()).tallies[2]
    assert (ogre.name, ogre.taken) == ("Ogre", 4)
    assert [reading.value for reading in ogre.health[0].readings] == [24, 20]


@pytest.mark.parametrize(("face", "percentile"), [(1, 4), (2, 50), (3, 96)])
def test_luck_sets_a_players_dice_against_expectation(face, percentile):
    """Two d3 that both show 3 are the root of 3 standard deviations above the mean."""
    fight = brawl()
    for _ in range(2):
        fight.when(Punch("Bram", "Ogre"), by="Bram", dice=[face])
    fight.when(Punch("Bram", "Ogre"), by="GM", dice=[1]).when(RollFreely("d20"), by="Bram")
    fight.when(Punch("Bram", "Ogre"), by="Bram", dice=[1]).when(Undo())

    [luck] = enquire(fight, ReportFight(), "spectator").luck
    if "delay" in fight.ruleset.better_low:
        percentile = 100 - percentile
    assert (luck.seat, luck.dice, luck.percentile) == ("Bram", 2, percentile)
    assert (luck.throws[0].mean, luck.throws[0].expected) == (face, 2)
