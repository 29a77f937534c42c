"""What each ruleset gives the editors, and what it refuses from them."""

import msgspec
import pytest

from fightlog.conformance import sample_opening
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Begin, CreateCharacter, EditSheet

each_ruleset = pytest.mark.parametrize("ruleset", installed().values(), ids=installed())
ZAP = {"name": "Zap", "damage": "1d6"}


def opened(ruleset):
    rehearsal = Rehearsal(ruleset, sample_opening(ruleset, next(iter(ruleset.samples))))
    return rehearsal, rehearsal.fight.standing("party")[0]


def adding(who, **entries):
    sheet = msgspec.to_builtins(who.sheet)
    changed = sheet | {key: [*sheet[key], *more] for key, more in entries.items()}
    return EditSheet(who.id, changed, who.revision)


@each_ruleset
def test_a_sheet_that_is_whole_passes_unchanged(ruleset):
    for sample in ruleset.samples:
        opening = sample_opening(ruleset, sample)
        for recruit in opening.recruits:
            assert ruleset.vet(recruit.sheet, opening.options) == recruit.sheet


@each_ruleset
def test_every_known_entry_can_go_on_a_new_character(ruleset):
    options = ruleset.options()
    keys = {field.encode_name for field in msgspec.structs.fields(ruleset.written_sheet)}
    usual = {"hp": 9, "ac": 12, "class": "fighter", "level": 2}
    known = {key: entries for key, entries in ruleset.known(options).items() if key in keys}
    assert known
    for key, entries in known.items():
        for entry in msgspec.to_builtins(entries):
            value = entry if key in ("class", "race", "armor") else [entry]
            if (ruleset.id, key) == ("fudge6e", "skills"):
                value = {entry: 7}
            written = {k: v for k, v in usual.items() if k in keys} | {key: value}
            sheet = ruleset.fill_in(msgspec.convert(written, ruleset.written_sheet), options)
            assert ruleset.vet(sheet, options) == sheet


@each_ruleset
def test_a_latecomer_makes_a_character_and_is_offered_something_to_do(ruleset):
    (rehearsal, who), latecomer = opened(ruleset), Actor("player", "Latecomer")

    rehearsal.send(latecomer, CreateCharacter("Tam", who.sheet))
    rehearsal.send(GM, Begin())

    (tam,) = [card for card in rehearsal.view(latecomer).cards.values() if card.yours]
    assert (tam.name, tam.side) == ("Tam", "party")
    assert tam.id in {entry.combatant for entry in rehearsal.view(GM).timeline.entries} | set(
        rehearsal.view(GM).waiting
    )


@pytest.mark.parametrize(
    ("name", "key", "entry"),
    [
        ("afternext", "powers", {"name": "Zap", "save": "reflex", "damage": 4}),
        ("candlebre", "actions", ZAP | {"kind": "spell", "attack": True}),
        ("fudge6e", "spells", ZAP | {"recovery_ticks": 4}),
        ("notdnd", "powers", ZAP),
    ],
)
def test_a_player_writes_a_new_spell_and_the_story_tells_of_it(name, key, entry):
    rehearsal, who = opened(installed()[name])
    player = Actor("player", who.player)

    rehearsal.send(player, adding(who, **{key: [entry]}))

    rows = (row for part in rehearsal.view(player).cards[who.id].sections for row in part.rows)
    assert "Zap" in [row.label for row in rows]
    told = f"{who.player} edits {who.name}'s sheet: Zap added to {key}."
    assert told in [line.text for line in rehearsal.lines(GM, 2)]


@pytest.mark.parametrize(
    ("name", "entries", "saying"),
    [
        ("afternext", {"routine": ["Zap"]}, "`routine` names `Zap`"),
        ("afternext", {"powers": [{"name": "Zap", "damage": 4}]}, "Zap does harm.*`save`"),
        ("afternext", {"powers": [{"name": "Zap"}, {"name": "zap"}]}, "listed twice in `powers`"),
        ("candlebre", {"skills": ["stelth"]}, "Did you mean `stealth`"),
        ("candlebre", {"actions": [ZAP, ZAP]}, "same name"),
        ("candlebre", {"actions": [ZAP | {"pool": "Slots"}]}, "Zap shares Slots.*`uses`"),
        ("candlebre", {"actions": [ZAP | {"damage": "8/(1d4-2)"}]}, "Zap, `damage`.*by zero"),
        ("candlebre", {"actions": [ZAP | {"name": " "}]}, "blank name"),
        ("fudge6e", {"spells": [ZAP]}, "Give Zap `casting_ticks` or `recovery_ticks`"),
        ("fudge6e", {"spells": [ZAP | {"skill": "x", "casting_ticks": 1}]}, "Zap, `skill`"),
        ("fudge6e", {"weapons": [ZAP | {"damage": "d", "recovery_ticks": 1}]}, "Zap, `damage`"),
        ("notdnd", {"multiattack": ["Zap"]}, "`multiattack` names Zap"),
        ("notdnd", {"powers": [ZAP | {"heals": "1d4"}]}, "`damage` or `heals`"),
        ("notdnd", {"attacks": [ZAP | {"damage": "1d6/0"}]}, "Zap, `damage`"),
        ("notdnd", {"skills": [*"abcdef"]}, "under `background`"),
    ],
)
def test_a_sheet_that_would_fail_later_is_refused_with_the_reason(name, entries, saying):
    rehearsal, who = opened(installed()[name])

    with pytest.raises(Refusal, match=saying) as refused:
        rehearsal.send(Actor("player", who.player), adding(who, **entries))

    assert refused.value.reason != "ruleset_failed"
    assert rehearsal.history.head.seq == 1
