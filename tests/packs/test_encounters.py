"""Packs in encounter files: reading, uploading, saving, and moving on to the next fight."""

import pytest

from fightlog.effects import action_named
from fightlog.effects.query.lookup import names_in
from fightlog.files.documents import Document
from fightlog.files.encounters.reading import build_opening, read_encounter, uploaded_document
from fightlog.files.encounters.saving import as_toml, to_save
from fightlog.files.import_preview import DroppedCreatures
from fightlog.files.packs import pack_in
from fightlog.files.rulesets import installed
from fightlog.rehearsal import Rehearsal
from fightlog.scene.commands.roster import party_of, with_party
from fightlog_schemas.limits import LIMITS
from fightlog_schemas.refusals import Refusal
from tests.packs.homebrew import OURS

GAME = installed()["notdnd"]
HEAD = 'ruleset = "notdnd"\n'
WREN = '[[party]]\nname = "Wren"\nhp = 20\nac = 12\nfeatures = ["frost lance"]\n'
IMP = '[[foes]]\ncreature = "ice imp"\n'
STRONGER = OURS.replace("uses = 2", "uses = 2\nnote = 'stronger'")


def opening(text, kept=(), **files):
    uploads = [Document(f"{name}.toml", one.encode()) for name, one in files.items()]
    packs = [pack_in([Document("kept.toml", one.encode())], name, LIMITS) for name, one in kept]
    document = uploaded_document(
        [*uploads, Document("ford.toml", text.encode())], (), LIMITS, packs
    )
    return build_opening(document, installed(), LIMITS).opening


def opened(*arguments, **files):
    return Rehearsal(GAME, opening(*arguments, **files)).fight


def lance_of(fight, name="Wren"):
    [who] = (one for one in fight.combatants.values() if one.name == name)
    return action_named(fight, who, "Frost Lance").definition


def saved(fight, party_only=False):
    return as_toml(GAME, to_save(GAME, fight, party_only), {})


@pytest.fixture
def ford():
    return opened(HEAD + 'packs = ["Flanking", "ours.toml"]\n' + WREN + IMP, ours=OURS)


def test_an_encounter_has_the_rules_and_creatures_of_the_packs_that_it_names(ford):
    assert ford.effects.book.house_rules == ("flanking", "bitter cold")
    assert lance_of(ford) == lance_of(ford, "Ice imp")
    assert [
        ford.effects.book.definitions[key].name for key in ford.standing("foes")[0].definitions
    ] == ["Rime"]


def test_its_own_entries_count_above_those_of_its_packs():
    own = STRONGER.partition("\n\n")[2]
    assert (
        lance_of(opened(HEAD + 'packs = "ours.toml"\n' + WREN + own, ours=OURS)).note == "stronger"
    )


def test_a_folder_is_one_pack_on_the_disk_and_in_an_upload(tmp_path):
    rules, _, creatures = OURS.partition("[[creature]]")
    files = {"rules": rules, "imps": "[[creature]]" + creatures}
    (tmp_path / "home brew").mkdir()
    for name, text in files.items():
        (tmp_path / "home brew" / f"{name}.toml").write_text(text)
    (tmp_path / "ford.toml").write_text(text := HEAD + 'packs = ["home brew/"]\n' + WREN + IMP)
    on_disk = read_encounter(str(tmp_path / "ford.toml"), installed())
    assert [pack.name for pack in on_disk.packs] == ["home brew"]
    assert opening(text, **files) == on_disk


def test_a_kept_pack_lends_what_a_sheet_names_and_none_of_its_house_rules():
    fight = opened(HEAD + WREN, kept=[("host's", OURS), ("table's", STRONGER)])
    assert lance_of(fight).note == "stronger"
    assert (fight.effects.book.house_rules, "chilled" in fight.effects.book.conditions) == (
        (),
        True,
    )


def test_a_kept_pack_counts_above_ours_and_below_the_encounters():
    kept = [("flanking", STRONGER)]
    assert opened(HEAD + 'packs = "flanking"', kept).effects.book.house_rules == ("bitter cold",)
    assert lance_of(opened(HEAD + 'packs = "ours.toml"\n' + WREN, kept, ours=OURS)).note == ""


def test_a_rule_can_summon_a_creature_of_the_bestiary():
    fight = opened(HEAD + '[[spell]]\nname = "Howl"\naim = "self"\ndo = { summon = "wolf" }')
    assert names_in(fight).creature("wolf").name == "Wolf"


def test_a_pool_can_start_part_spent():
    text = HEAD + 'packs = "ours.toml"\n' + WREN + 'gauges = { "Frost Lance" = 1 }'
    pool = opened(text, ours=OURS).party[0].gauges["frost_lance_left"]
    assert (pool.value, pool.maximum) == (1, 2)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        (
            'packs = "flankng"',
            "ford.toml: packs: There is no pack called `flankng`. Did you mean `fl",
        ),
        ('packs = "theirs.toml"', "`theirs.toml` was not uploaded"),
        ('packs = "ford.toml"', "is an encounter, since it has a `ruleset`"),
        (
            WREN.replace("frost lance", "sneak atack"),
            "party entry 1: Wren: .* Did you mean `Sneak Attack`",
        ),
        (WREN.replace("frost lance", "Gone") + 'wave = "Later"', "party entry 1: Wren: `features`"),
        (WREN.replace("frost lance", "Action Surge") + "gauges.action_surge = 9", "is at most 1"),
        ('[spell]\nname = "Zap"', r"Start each entry with \[\[spell\]\]"),
        ('[[spell]]\nname = "Zap"', "ford.toml: its own rules, spell Zap: it does nothing"),
    ],
)
def test_a_mistake_is_found_as_the_file_is_read(text, saying):
    with pytest.raises(Refusal, match=saying):
        opening(HEAD + text)


def test_a_saved_fight_needs_no_other_file_and_opens_as_it_was():
    wren = WREN + 'gauges.frost_lance = 1\nanswers = { Shield = "never" }\n'
    fight = opened(HEAD + 'packs = ["flanking", "ours.toml"]\n' + wren + IMP, ours=OURS)
    again = opened(text := saved(fight))
    assert text.count('name = "Frost Lance"') == 1
    assert (again.effects.book, again.combatants) == (fight.effects.book, fight.combatants)


@pytest.mark.parametrize("party_only", [True, False])
def test_a_saved_party_keeps_its_homebrew_unless_the_next_fight_has_a_newer(ford, party_only):
    text, party = '[[party]]\nroster = "party.toml"', saved(ford, party_only)
    later = opened(HEAD + text, party=party)
    assert (lance_of(later), later.effects.book.house_rules) == (lance_of(ford), ())
    newer = opened(HEAD + 'packs = "ours.toml"\n' + text, party=party, ours=STRONGER)
    assert lance_of(newer).note == "stronger"


def test_a_party_that_moves_on_does_the_same(ford):
    def next_fight(*arguments, **files):
        return Rehearsal(GAME, with_party(opening(*arguments, **files), party_of(GAME, ford))).fight

    assert lance_of(later := next_fight(HEAD)) == lance_of(ford)
    assert "chilled" in later.effects.book.conditions
    assert lance_of(next_fight(HEAD + 'packs = "ours.toml"', ours=STRONGER)).note == "stronger"


def test_those_who_are_taken_from_a_saved_fight_bring_their_rules(ford):
    found = DroppedCreatures.saved_in(
        Document("ford.toml", saved(ford).encode()), GAME, (), (), LIMITS
    )
    assert [[one.name for one in row.definitions] for row in found.rows] == [
        ["Frost Lance", "Chilled"],
        ["Rime", "Frost Lance", "Chilled"],
    ]
