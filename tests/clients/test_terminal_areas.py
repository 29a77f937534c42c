"""An area at the terminal: whom it catches, and the question about friends."""

from fightlog.rulesets.candlebre import RULESET
from tests.gateway.sockets import begun
from tests.servers import Server
from tests.terminals import terminal_at

LAIR = """
ruleset = "candlebre"
grid = { width = 24, height = 12 }
party = [
  { name = "Bram", hp = 30, ac = 16, weapons = ["longsword"], places = [[14, 5]] },
  { name = "Isolde", class = "wizard", hp = 20, ac = 12, spells = ["fireball"], places = [[2, 5]] },
]
foes = [{ name = "Dragon", hp = 90, ac = 18, weapons = ["mace"], places = [[15, 5]] }]
"""


async def test_the_terminal_asks_before_catching_friends(tmp_path):
    (tmp_path / "lair.toml").write_text(LAIR)
    async with Server(f"sqlite:///{tmp_path / 'fightlog.db'}", [RULESET]) as server:
        party = await begun(server, server.opening(str(tmp_path / "lair.toml")))
        async with terminal_at(server.host.links(party.table)["Isolde"]) as isolde:
            fireball = await isolde.number_of("Fireball")
            isolde.type(f"{fireball}?")
            await isolde.prints("Catches Dragon.")
            isolde.type(fireball, "At someone", "!", "")
            asked = await isolde.prints("Nothing was sent.")
            assert "Catches Dragon, and also Bram (on your side). Do it anyway? [y/N]" in asked
            isolde.type(fireball, "At someone", "!", "y")
            await isolde.prints("Isolde plans: Fireball on Dragon")
