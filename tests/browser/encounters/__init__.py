"""Small fights of the toy ruleset, each with a map."""

from pathlib import Path

INN = Path(__file__).with_name("inn.toml")
KEEP = Path(__file__).with_name("keep.toml")
RANGE = Path(__file__).with_name("range.toml")
