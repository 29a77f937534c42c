"""The GM's rulings that change which rules are in play."""

from typing import Annotated

from msgspec import Meta

from fightlog_schemas.base import Command, Label, Name
from fightlog_schemas.effects.packs import Pack


class AddRules(Command, frozen=True, tag="add_rules"):
    """One pack: by its `name`, as the `text` of its TOML, or whole.

    A name is looked for in the table's library, the host's, and then among ours.
    """

    name: Label = ""
    text: Annotated[str, Meta(max_length=50_000)] = ""
    pack: Pack | None = None


class DropRule(Command, frozen=True, tag="drop_rule"):
    """A house rule is no longer in force. What it has already brought stays."""

    name: Name
