"""Scores an import of the sample books against their text. It shares no code with the reader.

    python -m tests.files.prose.oracle ../shared/samples

The reader was built on the creatures at even places in each file, counting from 0.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

from fightlog.files.bestiary import creatures_in
from fightlog.files.documents import Document

BOOKS = "open5e-tome-of-beasts-3.json", "open5e-monstrous-menagerie.json", "srd-5.2-monsters.md"
HALVES = {"built on": slice(0, None, 2), "held out": slice(1, None, 2)}
COUNTS = {"a": 1, "once": 1, "twice": 2} | {str(n): n for n in range(1, 9)}
COUNTS |= {word: n for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)}
COUNT = "|".join(COUNTS)
DICE = r"\((\d+d\d+(?: ?[+-] ?\d+)?)\)"


def records_in(path):
    """Each creature's HP, its AC, and the name and text of each of its actions."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        for fields in (record["fields"] for record in json.loads(text)):
            actions = json.loads(fields["actions_json"]) or ()
            named = [(one["name"], one["desc"]) for one in actions]
            yield fields["hit_points"], fields["armor_class"], named
        return
    for block in text.split("\n## ")[1:]:
        hp, ac = (int(re.search(rf"{key}\D+(\d+)", block)[1]) for key in ("Points:", "Class:"))
        actions = block.partition("### Actions")[2].partition("###")[0]
        yield hp, ac, re.findall(r"\*\*\*(.+?)\.\*\*\* (.+)", actions)


def bare(name):
    return name.partition("(")[0].strip().lower()


def attack_said(text):
    """Its bonus, its first damage and its distances, or None if it is no attack."""
    text = text.replace("*", "").replace("\N{MINUS SIGN}", "-")
    if not (head := re.search(r"Attack(?: Roll)?: ?([+-] ?\d+)(.*)", text, re.DOTALL)):
        return None
    first = re.search(rf"Hit:|\d+ ?{DICE}|\d+ \w+ damage", head[2])
    aim, hit = (head[2][: first.start()], head[2][first.start() :]) if first else (head[2], "")
    damage = re.match(rf"(?:Hit:)?\s*(\d+) ?(?:{DICE})?", hit)
    distances = re.findall(r"(\d+)(?= ?(?:ft|feet|'|/))|(?<=/)(\d+)", aim.partition(" one ")[0])
    feet = {int(near or far) for near, far in distances}
    return int(head[1].replace(" ", "")), damage and (damage[2] or damage[1]).replace(" ", ""), feet


def attacks_made(block, name):
    for one in block.attacks:
        if bare(one.name) == bare(name):
            yield one.bonus, one.damage, {one.reach_ft, one.range_ft, one.long_range_ft} - {None}
    for one in block.definitions:
        if bare(one.name) == bare(name) and one.attack_bonus and hasattr(one.do[0], "hit"):
            damage = getattr(one.do[0].hit[0], "damage", None)
            yield int(one.attack_bonus), damage, {one.range_ft, one.long_range_ft} - {None}


def is_attack_right(block, name, said):
    """The ways to make it may share its distances among them."""
    made = [*attacks_made(block, name)]
    feet = set().union(*(one[2] for one in made))
    return bool(made) and made[0][:2] == said[:2] and (feet == said[2] or not said[2])


def sequence_said(text, attacks):
    """The first row of attacks: a name for each blow, or "" where any will do."""
    for sentence in re.split(r"\. ", re.sub(r"\s+", " ", text.lower().replace(",", ""))):
        if "in any combination" in sentence:
            sentence = sentence.replace(" and ", " or ")
        first, *others = re.split(
            rf" or (?:it )?(?:makes |attacks |throws )?(?:{COUNT})\b", sentence
        )
        # In "two claw attacks, two axe attacks, or two bow attacks", each comma is an "or".
        sentence = re.split(rf"(?<=attacks) (?:{COUNT}) (?!with )", first)[0] if others else first
        sentence = re.split(r" or \w+s \w+ twice", sentence)[0]
        sentence = re.sub(rf"\b(?:{COUNT}) different targets", "targets", sentence)
        sentence = re.split(r"only one|\bif it hits|replace|in place of", sentence)[0]
        blows, end = [], 0
        stems = {name.rstrip("s"): name for name in attacks}
        stems = {stem.split()[-1]: name for stem, name in stems.items()} | stems
        names = "|".join(map(re.escape, sorted(stems, key=len, reverse=True))) or "$^"
        for found in re.finditer(rf"\b({names})", sentence):
            before, end = sentence[end : found.start()], found.end()
            if blows and re.search(r"^\w* ?(attack )?(or )?(with )?(its )?$", before):
                continue  # It is one of a choice.
            counts = re.findall(rf"\b({COUNT})\b", before.rpartition(" and ")[2])
            counts = counts or re.findall(r"^\w* (twice)", sentence[end:]) or ["one"]
            blows += [stems[found[1]]] * COUNTS[counts[-1]]
        unnamed = re.search(
            rf"\b({COUNT}) (?:melee |ranged |weapon )*attacks|attacks ({COUNT})", sentence
        )
        if blows or unnamed:
            return blows or [""] * COUNTS[unnamed[1] or unnamed[2]]
    return []


def is_sequence_right(block, said, attacks):
    rows = [[[name] for name in block.multiattack]]
    several = (one for one in block.definitions if bare(one.name) == "multiattack")
    rows += ([step.use for step in one.do if hasattr(step, "use")] for one in several)
    for row in rows:
        blows = [names for blow in row if (names := {*map(bare, blow)} & {*attacks})]
        pairs = zip(said, blows, strict=False)
        if said and len(blows) == len(said) and all(name in {"", *blow} for name, blow in pairs):
            return True
    return False


def scores(path):
    """For each half of a book, how many of each thing there are and how many are right."""
    listings = creatures_in(Document(path.name, path.read_bytes())).listings
    pairs = [*zip(listings, records_in(path), strict=True)]
    return {half: _score(pairs[places]) for half, places in HALVES.items()}


def _score(pairs):
    right, of = Counter(), Counter()

    def count(what, is_right):
        of[what] += 1
        right[what] += is_right

    for listing, (hp, ac, actions) in pairs:
        block = listing.creature
        count("HP and AC", (block.hp, block.ac) == (hp, ac))
        attacks = {name: said for name, text in actions if (said := attack_said(text))}
        for name, said in attacks.items():
            count("attacks", is_attack_right(block, name, said))
        for text in (text for name, text in actions if bare(name) == "multiattack"):
            names = [*map(bare, attacks)]
            count("multiattacks", is_sequence_right(block, sequence_said(text, names), names))
        for entry in listing.entries:
            if entry.runs != "none":
                count("rules", entry.runs == "rules")
    return {what: (right[what], of[what]) for what in of}


if __name__ == "__main__":
    for book in BOOKS:
        for half, score in scores(Path(sys.argv[1]) / book).items():
            shares = (f"{what} {n}/{of} ({n / of:.1%})" for what, (n, of) in score.items())
            print(f"{book}, {half}: {', '.join(shares)}")
