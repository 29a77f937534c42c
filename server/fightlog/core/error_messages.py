"""msgspec's errors, in the words of someone who is writing TOML."""

import re

from fightlog.core.decoding import explain

_KINDS = {
    "int": "a whole number, such as 12",
    "float": "a number, such as 1.5",
    "str": 'text in quotes, such as "this"',
    "bool": "true or false",
    "array": "a list in [square brackets]",
    "object": "a table, such as { key = value }",
}
_PAST_A_BOUND = re.compile(r"Expected `(\w+)`( of length)? ?([<>=]*) (\S+?)(, got .*)?")
_BOUNDS = {">=": "at least", "<=": "at most", ">": "above", "<": "below", "": "exactly"}


def in_plain_words(error: Exception) -> str:
    said = explain(error)
    problem, _, path = said.partition(" - at ")
    key = path.replace("`$.", "`") or "It"
    if missing := re.fullmatch(r"Object missing required field (`.+`)", problem):
        return f"{missing[1]} is missing{f' from {key}' if path else ''}. Add it."
    if problem == "Expected `array`, got `object`" and key in ("`party`", "`foes`", "`zones`"):
        return f"{key} is a list. Start each entry with [[{key.strip('`')}]], in two brackets."
    if "tick|round" in problem:
        return f'{key} must be a length of time, such as "1 minute", "3 rounds" or "12 ticks".'
    if wrong := re.fullmatch(r"Expected `(.+)`, got `.+`", problem):
        kinds = [_KINDS.get(kind, kind) for kind in wrong[1].split(" | ") if kind != "null"]
        return f"{key} must be {', or '.join(kinds)}."
    if past := _PAST_A_BOUND.fullmatch(problem):
        kind, length, bound, figure, _ = past.groups()
        if length and (bound, figure) == (">=", "1"):
            return f"{key} is empty. Fill it in, or remove it."
        unit = "characters" if kind == "str" else "items"
        limit = f"{_BOUNDS[bound]} {figure}"
        return f"{key} must have {limit} {unit}." if length else f"{key} must be {limit}."
    return said.replace("`$.", "`")
