"""The options that a live fight can be compared on."""

from collections.abc import Iterator

from msgspec import inspect, to_builtins
from msgspec.structs import replace

from fightlog.core.conversion import as_type
from fightlog.rehearsal.runs import Start
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight
from fightlog_schemas.forecasts import Dial, Setting, Variation
from fightlog_schemas.refusals import Refusal


def comparable_options(ruleset: AnyRuleset, options: object) -> Iterator[Dial]:
    """Those that a forecast applies, and that are a switch, one of some words, or a number."""
    unfelt = set(ruleset.unforecast(options))
    shape = inspect.type_info(type(options))
    assert isinstance(shape, inspect.StructType)
    for field in (one for one in shape.fields if one.name not in unfelt):
        kind, label = field.type, field.name.replace("_", " ").capitalize()
        if isinstance(kind, inspect.Metadata):
            label, kind = (kind.extra_json_schema or {}).get("title", label), kind.type
        value = getattr(options, field.name)
        match kind:
            case inspect.BoolType():
                yield Dial(field.name, label, value, (True, False))
            case inspect.LiteralType(values) if value is not None:
                yield Dial(field.name, label, value, tuple(v for v in values if v is not None))
            case inspect.IntType():
                yield Dial(field.name, label, value, ())


def compared(
    ruleset: AnyRuleset, fight: AnyFight, seq: int, variation: Variation
) -> tuple[Start, Start]:
    """The fight as it is, and with one option changed from here on."""
    dials = comparable_options(ruleset, fight.options)
    dial = next((one for one in dials if one.option == variation.option), None)
    if dial is None:
        raise Refusal("not_found", f"There is no option `{variation.option}` to compare.")
    typed = to_builtins(fight.options) | {dial.option: variation.value}
    options = as_type(typed, type(fight.options), dial.label)
    if options == fight.options:
        raise Refusal("illegal", f"{_label(dial, dial.value)} already. Pick another value.")
    return (
        Start(fight, seq, _label(dial, dial.value)),
        Start(replace(fight, options=options), seq, _label(dial, getattr(options, dial.option))),
    )


def _label(dial: Dial, value: Setting) -> str:
    return f"{dial.label}: {('yes' if value else 'no') if isinstance(value, bool) else value}"
