"""`like`: an entry that is a copy of another, but for the keys that it gives."""

from collections.abc import Mapping
from typing import NamedTuple

from fightlog.core.conversion import suggestion
from fightlog.effects.content.index import HEADINGS, Index, Table, entries, key_of_entry
from fightlog_schemas.refusals import Refusal

LONGEST_CHAIN = 10
_MERGED = ("values", "area", "zone", "targets", "scores", "speeds", "senses", "saves", "skills")
"""Tables in which a copy need give only what differs."""


class Originals(NamedTuple):
    """Where a name is looked for: among a pack's `own` entries, and then those that ship."""

    shipped: Index
    own: Mapping[tuple[str, str], Table] = {}

    def written_out(self, entry: Table, heading: str, where: str) -> Table:
        """With every key that it has from what it is like. What it grants may be copies too."""
        whole = self._copied(entry, heading, where)
        if isinstance(grants := whole.get("grants"), list):
            whole["grants"] = [
                self._copied(one, "action", where) if isinstance(one, dict) else one
                for one in grants
            ]
        return whole

    def _copied(self, entry: Table, heading: str, where: str) -> Table:
        chain = [entry]
        while "like" in chain[-1]:
            if len(chain) > LONGEST_CHAIN:
                why = f"it is a copy of a copy, over {LONGEST_CHAIN} times."
                raise Refusal("too_large", f"{where}: like: {why}")
            chain.append(self._original(chain, heading, where))
        whole: Table = {}
        for table in reversed(chain):
            whole |= {key: _over(whole.get(key), key, value) for key, value in table.items()}
        whole.pop("like", None)
        return whole

    def _original(self, chain: list[Table], heading: str, where: str) -> Table:
        """One that is like its own name changes the shipped entry of that name."""
        if not isinstance(name := chain[-1]["like"], str):
            raise Refusal("malformed", f'{where}: like: give one name, such as "Pack Tactics".')
        key = key_of_entry(heading, name)
        if (own := self.own.get(key)) is not None and own not in chain:
            return own
        if (found := self.shipped.entries.get(key)) and (table := found.table()) not in chain[1:]:
            return table
        if found or (own is not None and "name" in own):
            raise Refusal("malformed", f"{where}: like: {name} is a copy of itself.")
        known = (
            other
            for group, other in (*self.own, *self.shipped.entries)
            if group == key[0] and other != key[1]
        )
        hint = suggestion(key[1], known)
        raise Refusal("not_found", f"{where}: like: no {key[0]} is called `{name[:120]}`. {hint}")


def originals_for(tables: Table, where: str, shipped: Index) -> Originals:
    own = {
        key_of_entry(heading, str(entry.get("name", entry.get("like")))): entry
        for heading in HEADINGS
        for entry, _ in entries(tables, heading, where)
    }
    return Originals(shipped, own)


def _over(original: object, key: str, value: object) -> object:
    if key in _MERGED and isinstance(original, dict) and isinstance(value, dict):
        return original | value
    return value
