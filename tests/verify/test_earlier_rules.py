"""An earlier release's commits are not decided again, and no forger can hide among them."""

import pytest

from fightlog.core.chain import BrokenLog
from fightlog.verify import verify
from tests.scene.brawls import brawl, land_punch
from tests.toy import TOY
from tests.verify.forging import edited, rechained


def test_a_commit_cannot_claim_an_older_format_than_the_one_before():
    land_punch(table := brawl())
    commits = table.rehearsal.history.stored
    forged = rechained(edited(commits, 3, lambda commit: commit.update(format=1)))
    with pytest.raises(BrokenLog, match="seq 3: it is in an older format"):
        verify(TOY, forged)
