"""Whatever is done to a file, it is read into something that can be played, or is refused."""

import json
from contextlib import suppress
from random import Random

import msgspec
import pytest

from fightlog.files.importers.maps import ImportedMap
from fightlog.files.rulesets import installed
from fightlog_schemas.board import Grid
from fightlog_schemas.refusals import Refusal
from tests.files.importing import FILES, creatures, read

ODD = [None, True, -1, 0, 2.5, 1e999, 10**30, "", "\x1b", "\ud800", "ß" * 2500, "1d0", [], [[]], {}]
SCRAPS = [*'",;|()/+-\n\t{}[]', "9" * 12, "d", "²", "٣", "İ", "DC 99 ", " and ", "\x1b", "é" * 200]


def with_an_odd_value(value, random):
    if not (isinstance(value, dict | list) and value and random.random() < 0.93):
        return random.choice(ODD)
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = with_an_odd_value(value[key], random)
    return value


def spoilt(text, random):
    if text[0] in "[{" and random.random() < 0.5:
        return json.dumps(with_an_odd_value(json.loads(text), random))
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(text))
        text = text[:at] + random.choice(SCRAPS) + text[at + random.choice((0, 0, 1, 5)) :]
    return text


def assert_sound(found):
    assert all(warning.isprintable() for warning in found.warnings)
    if isinstance(found, ImportedMap):
        assert msgspec.json.decode(msgspec.json.encode(found.grid), type=Grid) == found.grid
        return
    for creature in creatures(found):
        for ruleset in installed().values():
            with suppress(Refusal):
                ruleset.gauges(ruleset.adopt(creature, ruleset.options()))


@pytest.mark.parametrize("name", sorted(path.name for path in FILES.iterdir()))
def test_a_spoilt_file_is_read_or_refused(name):
    text, random, refusals = (FILES / name).read_text(encoding="utf-8"), Random(name), []
    for _ in range(120):
        try:
            assert_sound(read(spoilt(text, random)))
        except Refusal as refusal:
            refusals.append(refusal.message)
    assert 0 < len(refusals) < 120
    assert all(message.isprintable() for message in refusals)
