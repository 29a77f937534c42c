"""What the server loads before it is asked for anything."""

import re

from tests.servers import ServerProcess


def games_imported(server):
    return set(re.findall(r"\| +fightlog\.rulesets\.(\w+)", server.log.read_text()))


def test_a_game_is_imported_only_when_a_table_first_plays_it(tmp_path):
    with ServerProcess(tmp_path, environment={"PYTHONPROFILEIMPORTTIME": "1"}) as server:
        assert games_imported(server) == set()
        server.run("new", "notdnd", check=True)
        assert games_imported(server) == {"notdnd"}
