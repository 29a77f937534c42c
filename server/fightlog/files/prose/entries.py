"""Reads one passage: as a rule that we know, by the grammar, or else as a reminder."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from fightlog.files.prose import parts, reminders
from fightlog.files.prose.casting import Caster
from fightlog.files.prose.clauses import reading as clauses
from fightlog.files.prose.clauses import tables
from fightlog.files.prose.clauses.draft import Draft, merge
from fightlog.files.prose.clauses.reading import Parsed
from fightlog.files.prose.gathering import Gathering
from fightlog.files.prose.grammar.parsing import Unread
from fightlog.files.prose.grammar.phrasebook import meaning
from fightlog.files.prose.grammar.words import Lexicon, Table, sentences_in
from fightlog.files.prose.parts import Parts, defined
from fightlog.files.prose.passages import Passage
from fightlog.files.prose.spells import shipped_spells, spell_tokens
from fightlog.files.prose.written import Entry, Sentence
from fightlog_schemas.effects.definitions import Definition
from fightlog_schemas.effects.words import Kind
from fightlog_schemas.limits import Limits
from fightlog_schemas.refusals import Refusal

MOST_SENTENCES = 20
STAYS_AS_TEXT = "It stays as text."
_LONGEST_KNOWN = 5
_MOST_SKIPPED = 8
_USES = {"uses", "refill", "recharge", "pool"}
_IN_ITS_LAIR = "In its lair"
_BEFORE_AN_ATTACK = re.compile(r"\b(?=melee |ranged )|(?=[+-] \d+ to hit )")
_BEFORE_A_ROUTINE = re.compile(r"^|\b(?:then|and|or) |\b(?=make |attack |with )")


class Reading(NamedTuple):
    parts: Parts
    sentences: list[Sentence]

    @property
    def is_whole(self) -> bool:
        return all(one.understood for one in self.sentences)


@dataclass
class Reader:
    passage: Passage
    entry: Entry
    lexicon: Lexicon
    gathering: Gathering
    caster: Caster
    limits: Limits

    def __post_init__(self) -> None:
        passage = self.passage
        # A legendary Tail Attack makes a tail attack, and does not use itself.
        is_another = "attack" in passage.name.lower() or passage.name != passage.title.name
        own_name = "" if is_another and passage.section != "trait" else passage.title.name
        self.texts, longest = passage.sentences, clauses.LONGEST_SENTENCE + 1
        self.words = [
            self.lexicon.words(text[:longest], own_name, is_multiattack=passage.is_multiattack)
            + "... " * (len(text) > clauses.LONGEST_SENTENCE)
            for text in self.texts[:MOST_SENTENCES]
        ]
        self.is_chosen = passage.section not in ("trait", "reaction")

    def read(self) -> Reading:
        reading = self._by_any_means()
        if reading.is_whole:
            return reading
        if usual := self.caster.as_listed(self.passage):
            said = [
                Sentence(text, False, f"It casts the usual {usual.name}.") for text in self.texts
            ]
            return Reading(Parts(definitions=[usual]), said)
        return reading

    def _by_any_means(self) -> Reading:
        for way in (self._known_or_more, self._casts, self._by_grammar, self._any_attacks):
            with suppress(Unread, Refusal):
                return way()
        return self._as_a_reminder()

    def _known_or_more(self) -> Reading:
        """Where a rule that we know is only the start of it, the grammar may read it all."""
        known = self._known()
        if not (known.is_whole or self.passage.title.uses_in_lair):
            with suppress(Unread, Refusal):
                return other if (other := self._by_grammar()).is_whole else known
        return known

    def _casts(self) -> Reading:
        """It does nothing but cast a spell that ships, or one of two."""
        if not (found := meaning("casts", self.words[0]) if self.words else None):
            raise Unread
        known = {token: shipped_spells()[key] for key, token in spell_tokens().items()}
        names = [known.get(one, "") for one in found["spells"] if one.startswith("@")]
        remarks = [meaning("remark", one) or {} for one in self.words[1:]]
        if not (all(names) and all("once_a_round" in one for one in remarks)):
            raise Unread
        made = self.caster.cast_by(
            self.passage, names, found.get("level"), once_a_round=bool(remarks)
        )
        return self._reading(made, [True] * len(self.words), [made.in_words()])

    def _any_attacks(self) -> Reading:
        """What is not understood may yet hold an attack roll, or a multiattack's row of them."""
        before = _BEFORE_A_ROUTINE if self.passage.is_multiattack else _BEFORE_AN_ATTACK
        for words in self.words if self.passage.is_multiattack or self.passage.rolls_to_hit else ():
            for start in [*before.finditer(words)][:_MOST_SKIPPED]:
                with suppress(Unread, Refusal):
                    kept = Parsed.of(words[start.end() :]).openings()[-1:]
                    made, _ = self._made_of(kept, lambda _: self._rest([]))
                    if made.multiattack or made.attacks:
                        return self._reading(made, [], [made.in_words()])
        raise Unread

    def _known(self) -> Reading:
        """Its first sentences must be those of the rule. A name alone is never enough."""
        found = (
            (count, meaning("known", "".join(self.words[:count]), self.passage.title.bare))
            for count in range(min(len(self.words), _LONGEST_KNOWN), 0, -1)
        )
        count, known = next((one for one in found if one[1]), (0, None))
        keys = {} if self.passage.keys.get("refill") == "turn" else self.passage.keys
        if known is None or (known.get("is_limited") and "uses" not in keys):
            raise Unread
        if "if" in keys and not self.is_chosen:
            raise Unread
        made, name = Parts(features=known.get("with", [])), self.passage.name
        rest = reminders.the_rest(" ".join(self.texts[count:])) if self.texts[count:] else None
        usual = known.get("called", ())
        is_renamed = self.passage.title.bare.casefold() not in map(str.casefold, usual)
        if is_renamed and "is" not in known and self.is_chosen:
            raise Unread  # The rule that ships has a price of its own.
        if "is" in known or rest or keys.keys() - {"takes"} or is_renamed:
            table = known.get("is") or {"like": usual[0]}
            if rest and "triggers" in table:
                table["triggers"][0]["do"].append(rest)
            elif rest:
                reminder = reminders.trait_reminder(
                    rest, "".join(self.words[count:]), is_limited=False
                )
                made.definitions += (
                    [defined(f"Rest of {name}", "trait", reminder)] if reminder else []
                )
            kind: Kind = "action" if self.is_chosen else "trait"
            made.definitions.insert(0, defined(name, kind, table | keys))
            made.definitions += self._in_its_lair(table)
        else:
            made.features.insert(0, usual[0])
        rules = [made.in_words(), *[""] * len(self.texts)]
        return self._reading(made, [True] * count, rules)

    def _in_its_lair(self, table: Table) -> list[Definition]:
        """Its further uses there are a rule of their own, for when the GM says that it is."""
        more = self.passage.title.uses_in_lair - self.passage.keys.get("uses", 0)
        if more <= 0 or "triggers" not in table:
            return []
        test = {"self": {"has": [_IN_ITS_LAIR]}}
        again = {"uses": more, "triggers": [one | {"if": test} for one in table["triggers"]]}
        return [defined(f"{self.passage.name} (in its lair)", "trait", again)]

    def _new_draft(self) -> Draft:
        passage, main = self.passage, self.caster.main
        return Draft(
            passage.name,
            self.gathering.repertoire,
            self.is_chosen,
            passage.is_multiattack,
            passage.section == "bonus_action",
            passage.section == "reaction",
            main.casting.get("dc") if "level" in passage.keys and main else None,
        )

    def _by_grammar(self) -> Reading:
        """If what was read makes no rule, it is tried without its last sentence, and so on."""
        kept = clauses.readable(self._new_draft, [*map(Parsed.of, self.words)])
        while any(one.parts for one in kept):
            try:
                made, flags = self._made_of(kept, self._rest)
            except (Unread, Refusal):
                last = kept.pop()
                shorter = (
                    o for o in last.openings() if last.is_whole or len(o.parts) < len(last.parts)
                )
                kept += islice(shorter, 1)
            else:
                return self._reading(made, flags, self._rules_by_sentence(kept, made))
        raise Unread

    def _rest(self, flags: list[bool]) -> Table | None:
        unread = [text for at, text in enumerate(self.texts) if flags[at : at + 1] != [True]]
        return reminders.the_rest(" ".join(unread)) if unread else None

    def _made_of(
        self, kept: list[Parsed], rest_for: Callable[[list[bool]], Table | None]
    ) -> tuple[Parts, list[bool]]:
        draft, flags = clauses.drafted(self._new_draft, kept)
        said = " ".join((self.passage.name, *self.texts[: len(kept)])).lower()
        is_psionic = draft.repertoire.is_psionic and "psionic" in said
        if ("magically" in said or is_psionic) and not draft.strike:
            merge(
                draft.keys, {} if "magical" in draft.keys.get("tags", ()) else {"tags": ["magical"]}
            )
        made = self._main_parts(draft, rest_for(flags), sum(flags))
        if draft.apart and self.passage.keys.keys() and not draft.is_chosen:
            raise Unread
        made.definitions += (defined(name, "trait", one) for name, one in draft.apart.items())
        return made, flags

    def _main_parts(self, draft: Draft, rest: Table | None, understood: int) -> Parts:
        passage = self.passage
        if draft.idle and draft.is_fresh and not (draft.keys.keys() - {"tags"} or rest):
            return Parts(definitions=[defined(passage.name, "trait", {"no_effect": draft.idle})])
        if draft.strike:
            return parts.attack_parts(draft, passage, rest, self.entry, self.limits)
        if passage.is_multiattack:
            return parts.multiattack_parts(draft, passage, rest)
        if draft.is_chosen:
            return parts.action_parts(draft, passage, rest)
        if draft.moment and "is_limited" in draft.moment and "uses" not in passage.keys:
            raise Unread
        table = tables.trait_table(draft, rest, is_a_reaction=passage.section == "reaction")
        if rest and not draft.moment:
            unread = "".join(self.words[understood:])
            merge(table, reminders.trait_reminder(rest, unread, is_limited=False))
        return Parts(definitions=[defined(passage.name, "trait", self._limited(table))])

    def _limited(self, table: Table) -> Table:
        """A trait's uses and its test belong to its triggers. Nothing else in it can have them."""
        keys = {key: value for key, value in self.passage.keys.items() if key != "takes"}
        if test := keys.pop("if", None):
            for kind in table.keys() & {"triggers", "modifiers", "do"}:
                table[kind] = [merge(deepcopy(one), {"if": test}) for one in table[kind]]
        if (test and "zone" in table) or (
            keys and table.keys() & {"modifiers", "zone", "rides_on"}
        ):
            raise Unread
        return merge(table, keys)

    def _rules_by_sentence(self, kept: list[Parsed], made: Parts) -> list[str]:
        """For each, the words that it adds to the rule."""
        if not self.gathering.notes.explains:
            return []
        rules, said, whole = list[str](), set[str](), made.in_words()
        for count in range(1, len(kept) + 1):
            words = whole if count == len(kept) else ""
            if not words and kept[count - 1].parts:
                with suppress(Unread, Refusal):
                    words = self._made_of(kept[:count], lambda _: None)[0].in_words()
            new = [
                one
                for one in sentences_in(words)
                if one not in said and "the GM settles" not in one
            ]
            said.update(new)
            rules.append(" ".join(one for one in new if one in whole or count < len(kept)))
        return rules

    def _as_a_reminder(self) -> Reading:
        passage, words = self.passage, "".join(self.words)
        step = reminders.by_hand(" ".join(self.texts) or passage.name)
        made = Parts()
        with suppress(Unread, Refusal):
            if self.is_chosen:
                table = parts.priced(reminders.action_reminder(step, words), passage)
                made.definitions.append(defined(passage.name, "action", table))
            elif table := reminders.trait_reminder(step, words, is_limited="uses" in passage.keys):
                limits = {key: passage.keys[key] for key in passage.keys.keys() & _USES}
                made.definitions.append(
                    defined(passage.name, "trait", table | limits | {"quiet": True})
                )
        return self._reading(made, [], [])

    def _reading(self, made: Parts, flags: list[bool], rules: list[str]) -> Reading:
        is_reminded = any(parts.asks_the_gm(one) for one in made.definitions)
        otherwise = "The GM is reminded of this." if is_reminded else STAYS_AS_TEXT
        sentences = [Sentence(text, True) for text in self.passage.lead_in]
        for at, text in enumerate(self.texts):
            is_understood, rule = flags[at : at + 1] == [True], "".join(rules[at : at + 1])
            sentences.append(
                Sentence(
                    text, is_understood, rule if is_understood else f"{rule} {otherwise}".strip()
                )
            )
        return Reading(made, sentences)
