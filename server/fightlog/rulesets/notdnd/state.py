"""What this game remembers, beside the scene: what is on the table, and who last acted."""

from collections.abc import Mapping

from msgspec import Struct

from fightlog import scene
from fightlog.rulesets.notdnd.conversation.checks import Check, Declaration
from fightlog.rulesets.notdnd.options import Options
from fightlog.rulesets.notdnd.sheet.sheet import Sheet
from fightlog_schemas import combatants

OpenItem = Declaration | Check


class State(Struct, frozen=True):
    """`open_items` are by number, oldest first, and no number is given twice.

    `acted` and `pressed` hold the commit at which each combatant last did something, and was last
    threatened. `last_target` is whom each character last went for. `deeds` counts what the party
    has seen through in this fight, and `deeds_at` is that count as each combatant last acted.
    """

    open_items: Mapping[int, OpenItem] = {}
    next_number: int = 1
    acted: Mapping[str, int] = {}
    pressed: Mapping[str, int] = {}
    last_target: Mapping[str, str] = {}
    deeds: int = 0
    deeds_at: Mapping[str, int] = {}
    round_began_at: int = 0
    """The count of deeds as this round began."""
    round_seq: int = 0
    called_at: Mapping[int, int] = {}
    """The commit that set the terms of each open check."""

    @property
    def checks(self) -> list[Check]:
        return [one for one in self.open_items.values() if isinstance(one, Check)]

    def undertaken(self, combatant: str) -> list[OpenItem]:
        """What a character has set about and not yet seen through."""
        return [m for m in self.open_items.values() if m.combatant == combatant and m.is_chosen]


Fight = scene.Fight[Sheet, Options, State]
Draft = scene.Draft[Fight]
Combatant = combatants.Combatant[Sheet]


def character(fight: Fight, key: str | None) -> Combatant | None:
    """None for a foe, and for one who has left."""
    who = fight.combatants.get(key or "")
    return who if who and who.side == "party" else None


def check_numbered(state: State, number: int) -> Check:
    check = state.open_items[number]
    assert isinstance(check, Check)
    return check
