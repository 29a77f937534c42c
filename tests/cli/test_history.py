"""`why`, `story` and `report`."""

import json
import re

import pytest

from fightlog.files.logs import write_log
from fightlog_schemas.scene_commands import Narrate, RollFreely
from tests.disputes import candlebre


@pytest.fixture
def disputed(tmp_path):
    """Bram fumbles, and is hit only because of it. The GM then rolls in secret."""
    fight = candlebre().fight
    fight.fumble, fight.hit = fight["Bram"].condition("Off-Balance").seq, fight.seq
    fight.when(Narrate("</script><b>")).when(RollFreely("d97", secret=True))
    fight.log = tmp_path / "fight.jsonl"
    write_log(fight.log, fight.rehearsal.history.stored)
    return fight


def test_why_gives_the_terms_their_rules_and_their_causes(fightlog, disputed):
    said = fightlog("why", disputed.log, f"#{disputed.hit}", "--as", "bram")
    assert re.search(rf"-2  Off-Balance  \(CB-29, since #{disputed.fumble}\)", said)
    assert re.search(rf"Because of:\n +#{disputed.fumble} Bram", said)
    assert "\nCB-29 " in said
    assert fightlog("why", disputed.log, disputed.hit, "--json")["seq"] == disputed.hit


def test_why_refuses_what_is_no_commit_or_no_line_of_that_seat(fightlog, disputed):
    def refusal(*arguments):
        return fightlog("why", disputed.log, *arguments, refused=True)

    assert "such as 88" in refusal("last")
    assert f"1 to {disputed.seq}" in refusal(disputed.seq + 1)
    assert "has no line for Spectators" in refusal(disputed.seq, "--as", "public")
    assert "one of: bram, gm, public" in refusal(1, "--as", "Nobody")


def test_the_story_is_public_as_markdown_and_as_a_page(fightlog, disputed):
    story, page = fightlog("story", disputed.log), fightlog("story", disputed.log, "--html")
    assert "- Bram loses 7 HP." in story
    reel = re.search(r'id="reel">(.*?)</script>', page)[1]
    assert "GM: </script><b>" in str(json.loads(reel))
    assert "d97" not in story + reel


def test_the_report_is_a_table_of_damage(fightlog, disputed):
    assert "| Ogre | foes | 7 | 0 | HP: 100 of 100 |" in fightlog("report", disputed.log)
    assert "100 of 100" not in fightlog("report", disputed.log, "--as", "public")
