"""The checks of secrecy catch a leak from a foe's features, planted in the views."""

import pytest

from fightlog.conformance import Nonconformance, sample_opening, secrecy_check
from fightlog.conformance.alias_check import aliases_hold
from fightlog.conformance.secret_cases import secret_cases
from fightlog.effects.display import cards, citations
from fightlog.effects.display.for_scene import Display
from fightlog.effects.play import hooks
from fightlog.files.rulesets import installed
from fightlog.scene.views import conditions, numbering

FUDGE = installed()["fudge6e"]
OPENING = sample_opening(FUDGE, "goblins")


def only(monkeypatch, secret):
    """The cases before it would take seconds to pass."""
    cases = [one for one in secret_cases(FUDGE, OPENING) if one.name == secret]
    monkeypatch.setattr(secrecy_check, "secret_cases", lambda *_: cases)


def test_a_hidden_foes_aura_on_a_card_is_noticed(monkeypatch):
    monkeypatch.setattr(conditions, "is_from_the_unseen", lambda *_: False)
    only(monkeypatch, "that anyone is hiding")
    with pytest.raises(Nonconformance, match="can tell"):
        secrecy_check.secrets_do_not_show(FUDGE, OPENING, 1)


def test_a_number_that_counts_a_hidden_namesake_is_noticed(monkeypatch):
    monkeypatch.setattr(numbering, "_renumbered", lambda fight, _: fight)
    only(monkeypatch, "that anyone is hiding")
    with pytest.raises(Nonconformance, match="can tell"):
        secrecy_check.secrets_do_not_show(FUDGE, OPENING, 1)


def test_the_hash_of_a_foes_feature_in_a_line_is_noticed(monkeypatch):
    for module in (citations, cards):
        monkeypatch.setattr(module, "may_read", lambda *_: True)
    only(monkeypatch, "the numbers in a foe's features")
    with pytest.raises(Nonconformance, match="can tell"):
        secrecy_check.secrets_do_not_show(FUDGE, OPENING, 1)


def test_a_true_name_inside_a_definition_is_noticed(monkeypatch):
    monkeypatch.setattr(Display, "definitions", lambda *_: ())
    # Random play does not use the foe's curse under every seed.
    with pytest.raises(Nonconformance, match="see through an alias"):
        [aliases_hold(FUDGE, OPENING, seed) for seed in range(1, 9)]


def test_a_trigger_that_a_hidden_foe_sets_off_is_noticed(monkeypatch):
    only(monkeypatch, "that anyone is hiding")
    secrecy_check.secrets_do_not_show(FUDGE, OPENING, 1)
    monkeypatch.setattr(hooks, "owed_to", lambda *_: None)
    with pytest.raises(Nonconformance, match="can tell"):
        secrecy_check.secrets_do_not_show(FUDGE, OPENING, 1)
