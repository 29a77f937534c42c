import pytest
from msgspec.structs import replace

from fightlog.rehearsal import Rehearsal, simulate
from fightlog.rulesets.fudge6e import RULESET
from fightlog.rulesets.fudge6e.options import Options
from fightlog.rulesets.fudge6e.sheet.sheet import Penalty, Sheet, Weapon
from fightlog.scene import board
from fightlog_clients.choosing import fill
from fightlog_schemas.base import GM
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.log import DiceDrawn
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Add, Begin, Open
from tests.files.importing import read_sample
from tests.rulesets.fudge6e.builders import dragon, goblins, hero, opening, scene


@pytest.fixture(scope="module")
def bestiary(samples):
    creatures = read_sample(samples / "5e-database-monsters.json").creatures
    return {creature.name: creature for creature in creatures}


def mirror_match(creature):
    sheet = RULESET.adopt(creature, Options())
    ours = Recruit("Ours", "party", sheet, definitions=creature.definitions)
    recruits = ours, replace(ours, name="Theirs", side="foes")
    return Open("fudge6e", creature.name, Options(), None, recruits)


@pytest.mark.parametrize(
    ("sheet", "saying"),
    [
        ({"weapons": ["spork"]}, "no weapon called spork. It can be: fists, dagger"),
        ({"weapons": [{"name": "Axe", "damage": "1d", "recovery_ticks": 5}]}, "Cannot roll"),
        ({"spells": [{"name": "Zap"}]}, "`casting_ticks` or `recovery_ticks`"),
        ({"spells": [{"name": "Zap", "casting_ticks": 1, "recovery_ticks": 1}]}, "Give Zap"),
        ({"spells": [{"name": "Zap", "casting_ticks": 1, "reaction": True}]}, "is a reaction"),
        ({"spells": [{"name": "Zap", "casting_ticks": 1, "skill": "zapping"}]}, "no skill called"),
        ({"skills": {"sailing": 3}}, "no common skill called sailing"),
        ({"class": "bard"}, "no class called bard"),
        ({"speed_spaces": 3}, "speed_spaces"),
        ({"spells": [{"name": "Zap", "casting_ticks": 1, "bonus": 1}]}, "a `condition`"),
        (
            {"spells": [{"name": "Mend", "casting_ticks": 1, "target": "ally", "damage": "1"}]},
            "cannot attack",
        ),
        ({"horde": "rats"}, "needs `boxes`"),
        ({"resources": {"XP": 1}}, "a gauge already"),
        ({"minor": {"delay_ticks": -5}}, "delay_ticks"),
    ],
)
def test_a_sheet_with_a_mistake_is_refused(sheet, saying):
    with pytest.raises(Refusal, match=saying):
        opening([hero(**sheet)], [dragon()])


def test_a_name_alone_is_a_playable_sheet_on_either_side():
    fight = simulate(RULESET, opening([{"name": "Bram"}], [{"name": "Thug"}]), 1).fight
    assert fight.sides_down == ("party",)


def test_bad_dice_on_a_sheet_added_whole_are_refused_at_once():
    sheet = Sheet(weapons=(Weapon("Axe", "lots", 5),))
    added = Add((Recruit("Odo", "party", sheet, "Odo"),))
    scene().refuses(added, "Odo: Axe, `damage`: Cannot roll 'lots'")


def test_an_imported_goblin_and_dragon_come_out_like_the_authors(bestiary):
    """F6-17"""
    goblin, red = (RULESET.adopt(bestiary[n], Options()) for n in ("Goblin", "Adult Red Dragon"))
    assert (goblin.tn, goblin.minor, goblin.major) == (5, Penalty(3), Penalty(wounds=1))
    assert (red.boxes, red.tn, red.minor, red.major) == (103, 10, Penalty(5), Penalty(wounds=3))
    assert [(a.name, a.skill, a.area, a.reach_spaces) for a in red.legendary] == [
        ("Fire Breath", "dodge", "cone", 12)
    ]


def test_written_keys_replace_those_of_an_imported_creature(bestiary):
    foe = {"creature": "goblin", "boxes": 30, "horde": "goblins"}
    sheet = opening([hero()], [foe], {"goblin": bestiary["Goblin"]}).recruits[1].sheet
    assert (RULESET.gauges(sheet)["boxes"].label, sheet.boxes, sheet.tn) == ("goblins", 30, 5)


def test_every_imported_creature_can_attack_and_be_attacked(bestiary):
    assert len(bestiary) == 176
    for creature in bestiary.values():
        fight = Rehearsal(RULESET, mirror_match(creature))
        fight.send(GM, Begin())
        fight.send(GM, fill(next(o for o in fight.view(GM).offers if o.key.startswith("attack/"))))
        assert any("Ours attacks Theirs" in line.text for line in fight.lines(GM)), creature.name


@pytest.mark.slow
def test_every_imported_creature_fights_its_twin_to_the_end_with_no_dice(bestiary):
    """F6-19"""
    for creature in bestiary.values():
        # Twins that are immune to each other's claws would rightly fight for ever.
        twin = replace(creature, immunities=())
        if twin.name == "Vampire, Bat Form":  # So would these, who heal faster than they bite.
            twin = replace(twin, features=tuple(f for f in twin.features if f != "Regeneration"))
        history = simulate(RULESET, mirror_match(twin), 1).history
        events = (e for page in history.replay(1, history.head.seq) for e in page.commit.events)
        assert not any(isinstance(event, DiceDrawn) for event in events), creature.name


def test_the_gms_offers_do_not_grow_with_the_number_of_foes():
    def size(count):
        foes = [dragon(count=count), goblins(count=count)]
        many = opening([hero()], foes, grid={"width": 40, "height": 40})
        fight = Rehearsal(RULESET, many)
        fight.send(GM, Begin())
        return len(fight.view(GM).offers)

    assert size(200) == size(20)


def test_the_gms_view_of_two_armies_does_not_look_for_walls_between_every_pair(monkeypatch):
    grid = {"width": 40, "height": 40, "walls": [[0, 39, 1, 39]]}
    archers = hero(count=60, player="", weapons=["dagger", "shortbow"], at=[15, 20])
    fight = scene(archers, foes=[dragon(count=60, at=[25, 20])], grid=grid)
    looks, in_reach = [], board.in_reach
    monkeypatch.setattr(board, "in_reach", lambda *pair: looks.append(pair) or in_reach(*pair))
    assert sum(offer.label == "Shortbow" for offer in fight.view().offers) == 60
    assert 60 <= len(looks) < 60 * 30
