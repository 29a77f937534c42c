"""Reads an entry's sentences into a draft, for as long as every word is understood."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fightlog.files.prose.clauses import (
    aims,
    consequences,
    endings,
    moments,
    remarks,
    routines,
    saves,
    shapes,
    states,
    strikes,
)
from fightlog.files.prose.clauses.draft import Draft
from fightlog.files.prose.grammar import parsing
from fightlog.files.prose.grammar.parsing import Node, Unread

LONGEST_SENTENCE = 1200
_HOLD_ALONE = "attack", "save"

_READERS: dict[str, Callable[[Draft, Node], None]] = {
    "attack": strikes.attack,
    "idle": aims.idle,
    "moment": moments.moment,
    "own_turn_in": moments.own_turn_in,
    "witnessed": moments.witnessed,
    "answer": moments.answer,
    "requirement": aims.requirement,
    "splash": aims.splash,
    "timed_save": saves.timed_save,
    "unless_saved": saves.bracketed_save,
    "deals_to": consequences.deals_to,
    "either": consequences.either,
    "spending": aims.spending,
    "guard": aims.guard,
    "otherwise": aims.otherwise,
    "aura": moments.aura,
    "aim": aims.aim,
    "place": aims.place,
    "colour": aims.colour,
    "named_colour": aims.colour,
    "save": saves.save,
    "save_of_2024": saves.save,
    "bracketed_save": saves.bracketed_save,
    "before_failure": saves.before_failure,
    "on_failure": saves.on_failure,
    "on_success": saves.on_success,
    "regardless": saves.regardless,
    "margin": saves.margin,
    "half": saves.half,
    "repeats": saves.repeats,
    "ended_by_it": saves.ended_by_it,
    "immunity": saves.immunity,
    "remark": remarks.remark,
    "while_held": states.while_held,
    "ends_early": endings.ends_early,
    "second_save": saves.second_save,
    "struck": moments.struck,
    "assailant": moments.struck,
    "wounded": moments.wounded,
    "defended": moments.defended,
    "extra_on_hit": moments.extra_on_hit,
    "save_note": saves.save_note,
    "lead_ending": endings.lead_ending,
    "shape": shapes.shape,
    "effect": consequences.effect,
    "swap": routines.swap,
}


class Parsed(NamedTuple):
    """The clauses and joints at the start of a sentence, and whether they are all of it."""

    parts: tuple[Node, ...]
    is_whole: bool

    @classmethod
    def of(cls, words: str) -> "Parsed":
        found = parsing.sentence(words[: words.rfind(" ", 0, LONGEST_SENTENCE) + 1])
        parts = tuple(one.inner[0] if one.rule == "clause" else one for one in found.inner)
        return cls(parts, found.text == words)

    def openings(self) -> list["Parsed"]:
        """What holds whatever follows, longest first: a save, an attack, or a row of attacks."""
        ends = []
        for at, part in enumerate(self.parts):
            is_a_routine = part.rule == "effect" and part.own("routine") and not at
            if part.rule in _HOLD_ALONE or (is_a_routine and not part.own("late_guard")):
                ends.append(at + 1)
        return [Parsed(self.parts[:end], False) for end in reversed(ends)]


def _opens_with_a_limit(sentence: Parsed) -> bool:
    """ "In daylight it regains 5 HP" has only plain words before its rule, but they narrow it."""
    rules = [one.rule for one in sentence.parts]
    is_a_rule = not {"effect", "aim", "save"}.isdisjoint(rules)
    return (
        is_a_rule and rules[0] == "colour" and sentence.parts[0].text.strip() in aims.WHERE_OR_WHEN
    )


def read_into(draft: Draft, sentence: Parsed) -> bool:
    """Whether it is run just as it is written. A draft is of no more use after an `Unread`."""
    draft.start_sentence()
    if _opens_with_a_limit(sentence):
        raise Unread
    for part in sentence.parts:
        if part.rule == "joint":
            draft.colour = "and" if draft.colour and part.text == "but " else ""
            draft.follows_on = True
        elif part.rule == "alternatively":
            draft.is_alternative = True
        else:
            _READERS[part.rule](draft, part)
    is_left_hanging = bool(draft.is_guarded or draft.within) and not (
        draft.into or draft.has_remarked
    )
    is_left_hanging |= draft.is_ending_unused
    ends_in_a_test = any(one.rule == "guard" for one in sentence.parts[-1:])
    is_left_hanging |= bool(draft.standing_test) and (draft.is_multiattack or ends_in_a_test)
    if (is_left_hanging and sentence.is_whole) or (
        draft.is_alternative and not (draft.is_multiattack or draft.has_remarked)
    ):
        raise Unread
    return sentence.is_whole and not draft.is_inexact


def drafted(new: Callable[[], Draft], sentences: Sequence[Parsed]) -> tuple[Draft, list[bool]]:
    draft = new()
    return draft, [read_into(draft, one) for one in sentences]


def readable(new: Callable[[], Draft], sentences: Sequence[Parsed]) -> list[Parsed]:
    """Each sentence, or as much of it as can be read, until one cannot.

    What follows that may depend on it. But an action's rule may yet start after an opening that
    is not understood, such as a long description.
    """
    kept: list[Parsed] = []
    draft = new()
    for sentence in sentences:
        for attempt in (*[sentence] * sentence.is_whole, *sentence.openings()):
            try:
                read_into(draft, attempt)
            except Unread:
                draft, _ = drafted(new, kept)
                continue
            kept.append(attempt)
            break
        else:
            kept.append(Parsed((), False))
        if not kept[-1].is_whole and not (draft.is_fresh and draft.is_chosen):
            break
    return kept
