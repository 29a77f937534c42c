"""What a GM would really get wrong in a pack, and what they are told."""

import pytest

from fightlog.files.documents import Document
from fightlog.files.packs import pack_in, self_contained
from fightlog.files.rulesets import installed
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.refusals import Refusal
from tests.manual import copy_out

RULE, SPELL = '[[house_rule]]\nname = "Ours"\n', '[[spell]]\nname = "Zap"\n'


def step(text):
    return f"{SPELL}do = [{{ {text} }}]\n"


def modifier(text):
    return f"{RULE}modifiers = [{{ {text} }}]\n"


def bonus_if(text):
    return modifier(f'roll = "attack", add = 2, if = {{ {text} }}')


def trigger(hook, text):
    return f'{RULE}triggers = [{{ on = "{hook}", do = [{{ {text} }}] }}]'


def read(text):
    pack = pack_in([Document("ours.toml", text.encode())], "ours.toml", LIMITS)
    return self_contained(pack, "ours.toml", [installed()["notdnd"]])


MISTAKES = {
    "": "holds no rules",
    '[house_rule]\nname = "Ours"': "Start each entry with [[house_rule]]",
    '[[house_rules]]\nname = "Ours"': "Did you mean `house_rule`?",
    '[[monster]]\nname = "Imp"': "Did you mean `creature`?",
    "[[spell]]\nlevel = 1": "spell 1: `name` is missing",
    RULE + '[[modifiers]]\nroll = "attack"': "write [[spell.modifiers]]",
    modifier('roll: "attack"'): "Write = in place of the colon",
    modifier('roll = "attack",\nadd = 2'): "on the same line",
    SPELL + 'damage = "8d6"': "as in `do = { damage = ... }`",
    RULE + "advantage = true": "as in `modifiers = { advantage = ... }`",
    SPELL + 'duration = "1 minute"': "Did you mean `lasts`?",
    SPELL + 'description = "Boom"': "Did you mean `note`?",
    SPELL + "range = 60": "Did you mean `range_ft`?",
    SPELL + 'range_ft = "60 ft"': "must be a whole number",
    SPELL + 'takes = "reaction"': "with `reaction = true`",
    SPELL + 'do = "deal 2d6"': "A step is in braces",
    SPELL + 'area = { shape = "sphere", size_ft = 20 }': "Did you mean `burst`?",
    step("damage = 2d6"): "Put dice in quotes",
    step('damage = "2d6 fire"'): '`type = "fire"`',
    step('damage = "2d6", type = "fier"'): "Did you mean `fire`?",
    step('damage = "1d8 + str"'): "Did you mean `strength`?",
    step('damage = "1d8 \N{EN DASH} 1"'): "`do 1, damage` may hold only plain",
    step('save = "dex"'): "Did you mean `dexterity`?",
    step('save = "dexterity", damage = "8d6"'): "as in `fail = { damage = ... }`",
    step('attack = "melee"'): "this attack does nothing",
    step('condition = "Prone"'): "Did you mean `apply`?",
    step('apply = "Paralysed"'): "Did you mean `Paralyzed`?",
    step('apply = "Prone", lasts = 3'): "must be a length of time",
    step('apply = "Stunned", save_ends = "turn_end"'): "in the `fail` of a `save` step",
    step('summon = "Wolff"'): "Did you mean `Wolf`?",
    step('use = "Hurl Flame Twice Over"'): "no action is called",
    step('change = "add", by = 2'): "belongs in a trigger's `do`",
    step("heal = 1") + 'uses = "3/day"': "with `refill`",
    step("heal = 1") * 2: "Zap is given twice",
    trigger("hit", 'change = "advantage"'): "can do nothing on `hit`. It works on: attack,",
    trigger("damaged", 'change = "halve_damage"'): "It works on: would_take_damage",
    trigger("crit", 'apply = "Prone"'): "Did you mean `critical_hit`?",
    RULE + 'note = "Flankers get +2"': "house_rule Ours: it does nothing",
    modifier('roll = "attack"'): "a modifier changes nothing",
    modifier('roll = "attack", bonus = 2'): "Did you mean `add`?",
    modifier('roll = "ac", add = 2'): '`stat = "ac"`',
    modifier('resist = "lightening"'): "Did you mean `lightning`?",
    modifier('roll = "attack", add = 2') + "if = { flanking = true }": "Move it into a modifier",
    bonus_if('is = "mele"'): "Did you mean `melee`?",
    bonus_if('has = "Prone"'): "It belongs further in",
    bonus_if('target = { has = "Pron" }'): "Did you mean `Prone`?",
    bonus_if('self = { hp_at_most = "50%" }'): '"max_hp / 2"',
    '[[condition]]\nname = "Iced"\nincludes = ["Numbed"]': "no condition is called `Numbed`",
    '[[creature]]\nname = "Imp"\nhp = 5\nac = 5\nfeatures = ["Pack Tactic"]': "`Pack Tactics`?",
    SPELL + "if" + ".not" * 100 + ".flanking = true": "nested too deeply",
    "[[spell]]\n" * 5001: "over 5,000 entries",
    "#" * 2**21: "the limit for a pack",
}


@pytest.mark.parametrize(("text", "saying"), MISTAKES.items(), ids=MISTAKES.values())
def test_a_mistake_is_refused_with_its_place_and_the_likely_fix(text, saying):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.message.startswith("ours.toml")
    assert saying in refused.value.message


@pytest.mark.parametrize(
    "text",
    [
        step('damage = "2d6", type = "sonic"'),
        step('damage = "2d6", type = "fyre"') + 'tags = ["fyre"]',
        step('apply = "Smitten with Zog"'),
        step('apply = "Paralysed"') + '[[condition]]\nname = "Paralysed"\nincludes = "Stunned"',
        SPELL + 'no_effect = "It only lights a candle."\nlasts = "1 hour"',
    ],
)
def test_a_word_of_the_tables_own_is_welcome(text):
    assert read(text).definitions[0].name == "Zap"


def test_the_manuals_pack_is_read(tmp_path):
    copy_out("play/packs.md", tmp_path)
    assert read((tmp_path / "ours.toml").read_text()).creatures[0].features == ("Rime",)


def test_a_name_that_was_copied_from_a_web_page_has_plain_spaces():
    copied = step("heal = 1").replace("Zap", "Big\N{NO-BREAK SPACE}Zap")
    assert read(copied).definitions[0].name == "Big Zap"
