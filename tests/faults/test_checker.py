"""The checker can fail: each kind of harm, done to a true record, is found."""

import json

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from fightlog.core.chain import BrokenLog, digest
from fightlog_schemas.frames import Patch
from fightlog_schemas.scene_commands import Narrate
from tests.faults.checker import findings
from tests.faults.recording_client import RecordingClient
from tests.servers import Server
from tests.toy import TOY


class Evidence:
    def __init__(self, encounter, stored, recording):
        self.encounter, self.stored, self.recording = encounter, stored, recording

    @property
    def found(self):
        found = findings(TOY, {self.encounter: self.stored}, [self.recording])
        return {(finding.what, finding.seq) for finding in found}

    def append(self, stored):
        """With its links mended, as a server that had gone wrong would have stored it."""
        links = {"seq": len(self.stored) + 1, "previous": digest(self.stored[-1])}
        self.stored.append(encode(json.loads(stored) | links))

    def patch_at(self, seq):
        frames = enumerate(self.recording.heard)
        return next(i for i, one in frames if isinstance(one, Patch) and one.cursor.seq == seq)


@pytest.fixture
async def evidence(tmp_path):
    """The GM has narrated commits 2, 3 and 4."""
    async with Server(f"sqlite:///{tmp_path / 'fights.db'}") as server:
        table = await server.found()
        async with RecordingClient(server.host.links(table)["GM"]) as gm:
            for words in ("Dusk.", "Night.", "Dawn."):
                await gm.act(Narrate(words))
        evidence = Evidence(table.live, await server.host.export(table.live), gm.recording)
    assert evidence.found == set()
    return evidence


def test_a_lost_commit(evidence):
    evidence.stored.pop()
    assert evidence.found == {
        ("acknowledged, but not in the log", 4),
        ("shown, but not in the log", 4),
    }


def test_a_commit_applied_twice(evidence):
    evidence.append(evidence.stored[-1])
    assert evidence.found == {("applied twice", 4), ("applied twice", 5)}


def test_a_commit_with_another_outcome(evidence):
    commit = json.loads(evidence.stored.pop())
    commit["events"][0]["text"] = "Noon."
    evidence.append(encode(commit))
    assert evidence.found == {("shown, but not in the log", 4)}


def test_a_commit_with_another_command(evidence):
    evidence.append(evidence.stored.pop().replace(b"Dawn.", b"Noon."))
    assert ("acknowledged, but not in the log", 4) in evidence.found


def test_a_commit_altered_in_the_middle_of_the_chain(evidence):
    evidence.stored[2] = evidence.stored[2].replace(b"Night.", b"Noon.")
    with pytest.raises(BrokenLog):
        _ = evidence.found


def test_a_commit_that_nobody_sent(evidence):
    evidence.append(encode(json.loads(evidence.stored[-1]) | {"id": "stranger"}))
    assert evidence.found == {("applied, but never sent", 5)}


def test_a_command_that_was_refused_and_applied(evidence):
    evidence.recording.refused.add(next(iter(evidence.recording.sent)))
    assert evidence.found == {("applied, but refused", 2)}


@pytest.mark.parametrize(
    ("part", "what"), [("operations", "another view"), ("lines", "other lines")]
)
def test_a_frame_that_left_something_out(evidence, part, what):
    heard, at = evidence.recording.heard, evidence.patch_at(4)
    heard[at] = replace(heard[at], **{part: ()})
    assert evidence.found == {(f"shown {what} than the log's", 4)}


def test_a_frame_that_never_came(evidence):
    del evidence.recording.heard[evidence.patch_at(3)]
    assert evidence.found == {("acknowledged before it was shown", 3), ("patched over a gap", 4)}
