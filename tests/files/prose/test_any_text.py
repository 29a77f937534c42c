"""No text crashes the reader, and none takes it longer than its length warrants."""

import cProfile
import pstats
from random import Random

import pytest

from fightlog.effects.content.checks import check_definition
from fightlog.files.importers.listings import require_quick_enough
from fightlog.files.prose import parts
from fightlog.files.prose.grammar import parsing, phrasebook
from fightlog.files.prose.grammar.words import _tokens_of, words_of
from fightlog.files.prose.written import Entry, Section
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.refusals import Refusal
from tests.files.prose.creatures import BITE, CLAW, HIT, lurker

PIECES = (
    *(HIT, "Ranged Attack Roll: +4, range 20/60 ft.", "or 9 (2d8) fire or cold damage", "Hit:"),
    *(
        "Each creature within 20 feet",
        "One creature it can see within 0 feet",
        "in a 900-foot cone",
    ),
    *("must make a DC 14 Dexterity saving throw", "Wisdom Saving Throw: DC 99999,", "or", "and"),
    *("taking 7 (2d6) fire damage on a failed save", "or half as much damage on a success"),
    *("Failure:", "Success:", "Half damage", "(DC 12 Con negates)", "be poisoned", "for 0 minutes"),
    *("for 1 minute", "the target is grappled (escape DC 12)", "Until this grapple ends"),
    *("If the target is Large or smaller", "Otherwise", "is pushed 10 feet away", "knocked prone"),
    *(
        "It makes two Claw attacks",
        "then one Bite",
        "It can replace one attack with Bite",
        "99999d9",
    ),
    *("When the lurker dies", "At the start of its turn", "regains 5 hit points", "It flies up to"),
    *(
        "The target repeats the save at the end of each of its turns",
        "its speed",
        "as a bonus action",
    ),
    *(
        "At will: light,",
        "3/day each: fireball (self only)",
        "1st level (999 slots):",
        "İ",
        "\x00",
        "٣",
    ),
    *("It uses one of the following.", "\nMurk.", "has advantage on attack rolls", "(", ")", "1d0"),
    *(".", ". ", ". ", ".\n", ":", "$n", "@claw", "If it hits one creature with two Claw attacks"),
)
NAMES = "Multiattack", "Trick", "Claw", "Trick (Recharge 0)", "Trick (99999/Day)", "(Cantrip)", "?"
NAMES += "Parry", "Spellcasting", "Trick (Costs 9999 Actions; While Bloodied", "x" * 300
SECTIONS = *Section.__args__, "action", "action"


def odd_entry(random):
    text = " ".join(random.choices(PIECES, k=random.randint(0, 9)))
    return Entry(random.choice(SECTIONS), random.choice(NAMES), text)


def check_odd_creature(seed):
    random = Random(seed)
    entries = CLAW, BITE, *(odd_entry(random) for _ in range(6))
    lines = random.sample(("speed", "senses", "saves", "skills", "challenge", "kind"), 2)
    found = lurker(*entries, **{line: odd_entry(random).text for line in lines})
    assert len([one for one in found.entries if one.kind != "spell"]) == len(entries)
    for one in found.entries:
        assert one.runs != "rules" or all(sentence.understood for sentence in one.sentences)
    for definition in found.creature.definitions:
        check_definition(definition)


@pytest.mark.parametrize("first_seed", range(0, 60, 20))
def test_odd_entries_cost_their_creature_nothing(first_seed):
    for seed in range(first_seed, first_seed + 20):
        check_odd_creature(seed)


def calls_to_read(text, entries):
    for cached in parsing.sentence, parsing.line, parts._read, _tokens_of:
        cached.cache_clear()
    with cProfile.Profile() as profile:
        lurker(CLAW, *(Entry("action", f"Trick {n}", text.format(n=n)) for n in range(entries)))
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        ("One creature within 5 feet ", "falls prone and "),
        ("It makes ", "one Claw or "),
        (f"{HIT}. ", "If the target is prone, it takes 1 fire damage. "),
        ("At will: ", "light "),
        ("", "(if "),
    ],
)
def test_ten_times_the_text_is_about_ten_times_the_work_at_most(start, piece):
    calls_to_read(start + piece, 1)  # Loads the grammar.
    short, long, longer = (calls_to_read(start + piece * times, 1) for times in (6, 60, 600))
    assert long < 12 * short
    assert longer < 12 * long


def test_ten_times_the_entries_is_about_ten_times_the_work():
    text = HIT + ". The target takes {n} fire damage."
    calls_to_read(text, 1)
    assert calls_to_read(text, 40) < 12 * calls_to_read(text, 4)


@pytest.mark.parametrize(("spent_s", "done"), [(14, 1), (16, 1100), (290, 19_990)])
def test_a_file_that_may_yet_be_read_in_time_is_read_on(spent_s, done):
    assert require_quick_enough(spent_s, done, 20_000, LIMITS) is None


def test_a_file_that_would_run_out_of_time_is_refused_early_with_how_many_would_fit():
    with pytest.raises(Refusal, match="only about 15,000 such can be read in 300 seconds"):
        require_quick_enough(20, 1000, 20_000, LIMITS)


def test_pruning_finds_every_phrase_that_trying_them_all_would():
    random, tried = Random(3), 0
    for _ in range(80):
        words = words_of(" ".join(random.choices(PIECES, k=3)))
        for start in phrasebook.first_words(words):
            for kind in "step", "place", "quality", "moment", "ending":
                matched = [
                    one
                    for one in phrasebook._phrases(kind)
                    if phrasebook.compiled(one["words"]).match(words, start)
                ]
                tried += len(matched)
                assert all(one in phrasebook._possible(kind, words, start) for one in matched)
    assert tried > 40
