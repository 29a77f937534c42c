"""A log read as a player starts at Begin too."""

from fightlog_schemas.scene_commands import Begin, SetSecrecy
from tests.rulesets.candlebre.builders import Arena, hero, ogre


def test_a_players_replay_holds_no_foe_that_was_hidden_before_begin(fightlog, tmp_path):
    fight = Arena().given([hero()], [ogre(), ogre("Toll troll")], begin=False)
    fight.when(SetSecrecy("Toll troll", presence="hidden")).when(Begin())
    log = tmp_path / "fight.jsonl"
    log.write_bytes(b"\n".join(fight.rehearsal.history.stored))

    assert "Toll troll" in fightlog("replay", log)
    for command in (
        ("replay", log, "--as", "Bram"),
        ("replay", log, "--as", "Bram", "--at", 1, "--json"),
        ("why", log, 1, "--as", "Bram"),
        ("report", log, "--as", "Bram"),
        ("story", log),
        ("story", log, "--html"),
    ):
        assert "Toll troll" not in str(fightlog(*command)), command
