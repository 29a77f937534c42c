"""Says how each entry runs, and puts its text on the sheet. A label follows from what was made."""

from collections.abc import Sequence

from fightlog.effects.display.text import Runs, runs, shipped, shortfalls
from fightlog.files.importers.notes import shortened
from fightlog.files.prose.entries import STAYS_AS_TEXT, Reading
from fightlog.files.prose.gathering import Gathering
from fightlog.files.prose.parts import Parts, defined, words_for
from fightlog.files.prose.passages import Passage
from fightlog.files.prose.spells import ListedSpell, SpellList
from fightlog.files.prose.written import Entry, EntryReading, Sentence

_ONLY_LISTS = "It only lists spells, and each has a rule of its own."
_SECTIONS = {
    "bonus_action": " (bonus action)",
    "reaction": " (reaction)",
    "legendary_action": " (legendary)",
    "lair_action": " (lair)",
}


def report(entry: Entry, read: Sequence[tuple[Passage, Reading]], into: Gathering) -> EntryReading:
    made = [reading.parts for _, reading in read]
    sentences = tuple(one for _, reading in read for one in reading.sentences)
    is_whole = all(one.understood for one in sentences)
    is_whole &= not any(passage.is_doubtful for passage, _ in read)
    labels = {runs(rule, into.find) for one in made for rule in one.rules}
    labels |= {"rules" for one in made if one.attacks or one.multiattack}
    label: Runs = "none" if labels == {"none"} and is_whole else "gm"
    if labels & {"rules", "part"}:
        label = "rules" if is_whole and labels <= {"rules", "none"} else "part"
    names = tuple(name for one in made for name in one.names)
    # Under the name of what runs, a forecast does not take the text for something more.
    title = names[0] if names else entry.name + _SECTIONS.get(entry.section, "")
    if label in ("part", "gm"):
        title = read[0][0].name if names and len(read) == 1 else title
        into.notes.by_hand(title, entry.text, partly=label == "part")
    elif any(one.rules and not one.multiattack for one in made):
        into.notes.keep(title, entry.text)
    # The attack's own entry warns and reminds of what is left, so only the label changes.
    if label == "rules" and any(_uses_a_part(one, into) for one in made):
        label = "part"
    rule = " ".join(one.in_words() for one in made)
    said = sentences or (Sentence(entry.text, False, STAYS_AS_TEXT),)
    return EntryReading(shortened(entry.name), entry.section, label, said, rule, names)


def _uses_a_part(made: Parts, into: Gathering) -> bool:
    """Whether it makes an attack that leaves something to the GM."""
    riders = filter(None, map(into.riders.get, made.multiattack))
    return any(any(shortfalls(one, into.find_with_riders)) for one in (*made.rules, *riders))


def report_lead_in(entry: Entry) -> EntryReading:
    said = Sentence(entry.text, True, "It only introduces the entries that follow.")
    return EntryReading(shortened(entry.name), entry.section, "none", (said,))


def report_spell(spell: ListedSpell, name: str, into: Gathering) -> EntryReading:
    """It has this `name` on the sheet, where it may be a plain attack."""
    rule = into.own.get((False, name.casefold()))
    is_an_attack = name in into.repertoire.spell_attacks
    label: Runs = runs(rule, into.find) if rule else "rules" if is_an_attack else "gm"
    words, names = words_for(rule) if rule else "", (name,) * bool(rule or is_an_attack)
    is_understood = spell.is_known and not spell.unread_note and bool(names)
    said = Sentence(spell.said, is_understood, words)
    return EntryReading(spell.name, "spell", label, (said,), words, names)


def report_bare_spell(typed: str, name: str | None) -> EntryReading:
    rule = shipped(name, False) if name else None
    label: Runs = runs(rule) if rule else "gm"
    words = words_for(rule) if rule else ""
    return EntryReading(name or typed, "spell", label, (Sentence(typed, bool(rule), words),), words)


def report_list(
    entry: Entry, name: str, listed: SpellList, spells: Sequence[EntryReading], into: Gathering
) -> EntryReading:
    """Its text goes on the sheet under this `name`."""
    said = [Sentence(listed.preamble, listed.is_preamble_read, listed.in_words())]
    for spell, one in zip(listed.spells, spells, strict=True):
        said.append(Sentence(one.sentences[0].text, one.sentences[0].understood, spell.in_words()))
    is_whole = bool(spells) and all(one.understood for one in said)
    if is_whole and into.has_room(1):
        into.define(defined(name, "trait", {"no_effect": _ONLY_LISTS}))
        into.notes.keep(name, entry.text)
    else:
        into.notes.by_hand(name, entry.text, partly=bool(spells))
    label: Runs = "rules" if is_whole else "part" if spells else "gm"
    rule = " ".join(one.rule for one in said)
    return EntryReading(shortened(entry.name), entry.section, label, tuple(said), rule)
