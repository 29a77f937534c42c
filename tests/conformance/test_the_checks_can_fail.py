"""Each check catches the fault that it is there for, planted in the toy ruleset."""

from itertools import count

import pytest
from msgspec.structs import replace

from fightlog.conformance import CHECKS, Nonconformance, sample_opening, secrecy_check
from fightlog.conformance.checks import RewindingIsExact
from fightlog.conformance.secret_cases import secret_cases
from fightlog.conformance.shared_play import watch
from fightlog.rulesets.candlebre import RULESET as CANDLEBRE
from fightlog.scene import Account, Due, Facts, Situation, Working, mention
from fightlog.scene.lines import cues, walks
from fightlog.scene.lines.types import Happening
from fightlog.scene.views import icons
from fightlog_schemas.views import Row
from tests import toy
from tests.toy import TOY, Punched, WoundUp

calls = count()


def evolves_by_a_counter(rules, event, seq):
    if isinstance(event, WoundUp):
        event = replace(event, at=event.at + next(calls) % 3)
    return toy.evolve(rules, event, seq)


def evolves_in_place(rules, event, seq):
    if isinstance(event, WoundUp):
        rules[event.combatant] = event
    return toy.evolve(rules, event, seq) if isinstance(event, Punched) else rules


def offers_a_ghost(fight, actor):
    for offer in toy.offers(fight, actor):
        yield replace(offer, command=offer.command | {"combatant": "ghost"}, weight=0)


def tells_true_names(event, before, after):
    if isinstance(event, WoundUp):
        yield Account(f"{after.combatants[event.combatant].name} winds up.")


def cues_a_true_name(event, before, after):
    if isinstance(event, WoundUp):
        cue = Happening("use", event.combatant, name=after.combatants[event.combatant].name)
        yield Account("A wind-up.", cue=cue)


def tells_the_notes(event, before, after):
    if isinstance(event, WoundUp):
        yield Account(f"A wind-up. {after.notes}")


def counts_the_reserves(fight):
    return Situation(f"{len(fight.waves)} waves")


def tells_the_delay(rule, **keys):
    def describe(event, before, after):
        if isinstance(event, WoundUp):
            sums = (Working("Delay", replace(event.delay, **keys), roller=event.target),)
            yield Account("A wind-up.", event.combatant, sums=sums, rule=rule)

    return {"describe": describe}


def strips_a_mention(event, before, after):
    if isinstance(event, WoundUp):
        yield Account(f"{mention(event.combatant)} winds up. ".strip())


def counts_the_foes(fight):
    return Situation(f"{len(fight.standing('foes'))} foes")


def shows_health(fight):
    return Situation(
        due=tuple(Due(c.id, None, str(c.gauges["hp"].value)) for c in fight.standing())
    )


def card(text):
    return lambda who, options: [Facts("Sheet", (Row("Note", text(who)),), "public")]


@pytest.mark.parametrize(
    ("check", "fault", "saying"),
    [
        ("random_play_is_sound", {"evolve": evolves_by_a_counter}, "another fight"),
        ("random_play_is_sound", {"card": card(lambda _: str(next(calls)))}, "go astray"),
        ("random_play_is_sound", {"card": card(lambda who: 7)}, "cannot read"),
        ("random_play_is_sound", {"card": card(lambda who: mention(who.id))}, "mention"),
        ("random_play_is_sound", {"offers": offers_a_ghost}, "is refused"),
        ("random_play_is_sound", tells_the_delay("TOY-1", value=99), "do not add up"),
        ("random_play_is_sound", tells_the_delay(""), "no known rule"),
        ("random_play_is_sound", tells_the_delay("TOY-2"), "has no text"),
        ("random_play_is_sound", tells_the_delay("TOY-1"), "did not throw"),
        ("random_play_is_sound", {"describe": strips_a_mention}, "has been cut"),
        ("secrets_do_not_show", {"describe": tells_true_names}, "a true name"),
        ("secrets_do_not_show", {"describe": cues_a_true_name}, "can tell"),
        ("secrets_do_not_show", {"situation": shows_health}, "unshown health"),
        ("secrets_do_not_show", {"situation": counts_the_foes}, "that anyone is hiding"),
        ("secrets_do_not_show", {"describe": tells_the_notes}, "notes"),
        ("secrets_do_not_show", {"situation": counts_the_reserves}, "reserves"),
        ("bots_finish_the_fight", {"offers": lambda fight, actor: ()}, "worth doing"),
    ],
)
def test_a_planted_fault_is_caught(check, fault, saying):
    faulty = replace(TOY, **fault)
    (run,) = [one for one in CHECKS if one.__name__ == check]
    with pytest.raises(Nonconformance, match=saying):
        run(faulty, sample_opening(faulty, "brawl"), 1)


@pytest.mark.parametrize(
    ("evolve", "saying"),
    [(evolves_in_place, "changed that commit's fight"), (evolves_by_a_counter, "does not give")],
)
def test_rewinding_catches_by_itself_what_a_restart_would_catch_first(evolve, saying):
    faulty = replace(TOY, evolve=evolve)
    with pytest.raises(Nonconformance, match=saying):
        watch(faulty, sample_opening(faulty, "brawl"), 1, [RewindingIsExact])


@pytest.mark.parametrize(
    ("module", "guard", "game", "seed", "saying"),
    [
        *((cues, "knows_health", TOY, seed, "unshown health") for seed in range(3)),
        (icons, "controls", CANDLEBRE, 1, "what an alias looks like"),
        (walks, "locates", CANDLEBRE, 1, "who is under fog"),
    ],
)
def test_a_leak_in_the_filtering_of_cues_and_icons_is_caught(
    monkeypatch, module, guard, game, seed, saying
):
    opening = sample_opening(game, next(iter(game.samples)))
    cases = [case for case in secret_cases(game, opening) if saying in case.name]
    monkeypatch.setattr(secrecy_check, "secret_cases", lambda *_: cases)
    monkeypatch.setattr(module, guard, lambda actor, who: True)
    with pytest.raises(Nonconformance, match=saying):
        secrecy_check.secrets_do_not_show(game, opening, seed)
