"""Forms are drawn from these types, so each field must say what it is."""

import pytest
from msgspec.json import schema_components

from fightlog.files.rulesets import installed


@pytest.mark.parametrize("name", installed())
@pytest.mark.parametrize("part", ["options", "sheet", "written_sheet"])
def test_every_field_has_a_title_and_one_line_of_help(name, part):
    _, records = schema_components([getattr(installed()[name], part)])
    fields = {
        f"{record}.{key}": field
        for record, schema in records.items()
        for key, field in schema["properties"].items()
    }
    assert fields
    bare = [
        key
        for key, field in fields.items()
        if not (field.get("title") and 0 < len(field.get("description", "")) <= 80)
    ]
    assert bare == []
