"""An area at the terminal: whom it catches, and the question about friends."""

from pathlib import Path

from fightlog.rulesets.candlebre import RULESET
from tests.gateway.sockets import begun
from tests.servers import Server
from tests.terminals import terminal_at

LAIR = Path(__file__).parents[1] / "lair.toml"


async def test_the_terminal_asks_before_catching_friends(tmp_path):
    async with Server(f"sqlite:///{tmp_path / 'fightlog.db'}", [RULESET]) as server:
        party = await begun(server, server.opening(str(LAIR)))
        async with terminal_at(server.host.links(party.table)["Isolde"]) as isolde:
            fireball = await isolde.number_of("Fireball")
            isolde.type(f"{fireball}?")
            await isolde.prints("Catches Dragon.")
            isolde.type(fireball, "At someone", "!", "")
            asked = await isolde.prints("Nothing was sent.")
            assert "Catches Dragon, and also Bram (on your side). Do it anyway? [y/N]" in asked
            isolde.type(fireball, "At someone", "!", "y")
            await isolde.prints("Isolde plans: Fireball on Dragon")
