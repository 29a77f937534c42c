"""What each hook, tag and named value means, for rule text and for the manual's reference."""

from typing import NamedTuple

from fightlog_schemas.creatures import ABILITIES


class Occasion(NamedTuple):
    """A hook. `what` follows the name of whom it happens to, with a verb as `[you do|it does]`.

    The `other` creature in it is the target of a trigger's steps. `role` is the subject's own.
    """

    what: str
    role: str = "actor"
    other: str = ""
    note: str = ""


def _by_you(what: str, note: str = "") -> Occasion:
    return Occasion(what, "actor", "the target", note)


def _to_you(what: str, note: str = "", other: str = "the attacker") -> Occasion:
    return Occasion(what, "victim", other, note)


def _of_a_save(what: str, note: str = "") -> Occasion:
    return _to_you(what, note, "whoever forced the save")


_BEFORE_THE_DIE = "The die is not yet thrown, so it can gain advantage or be cancelled."
_AFTER_THE_DIE = "It can still be added to, rolled again or given another outcome."

HOOKS = {
    "use": _by_you("[are|is] about to use an action", "It is paid for, and can be cancelled."),
    "used": _by_you("[have|has] used an action", "All its steps are done."),
    "targeted": _to_you(
        "[are|is] the target of an action",
        "It may be one of several, or in an area. It can be left out, or the action redirected.",
        "whoever uses it",
    ),
    "attack": _by_you("[are|is] about to attack", _BEFORE_THE_DIE),
    "attacked": _to_you("[are|is] about to be attacked", _BEFORE_THE_DIE),
    "attack_rolled": _by_you("[have|has] rolled an attack", _AFTER_THE_DIE),
    "would_miss": _by_you("would miss with an attack", _AFTER_THE_DIE),
    "would_be_hit": _to_you("would be hit by an attack", "It is judged again afterwards."),
    "hit": _by_you("[hit|hits] with an attack", "Its damage is yet to be rolled, and can grow."),
    "critical_hit": _by_you("[land|lands] a critical hit", "It fires before `hit`."),
    "miss": _by_you("[miss|misses] with an attack"),
    "was_hit": _to_you("[are|is] hit by an attack", "Its damage is yet to be rolled."),
    "after_hit": _to_you("[have|has] been hit by an attack", "Its damage, if any, has been dealt."),
    "was_missed": _to_you("[are|is] missed by an attack"),
    "was_attacked": _to_you("[have|has] been attacked", "It may have hit or missed."),
    "touched": _to_you("[are|is] grappled or shoved", "You lost the contest.", "whoever did it"),
    "save": _of_a_save("[are|is] about to make a save", _BEFORE_THE_DIE),
    "save_rolled": _of_a_save("[have|has] rolled a save", _AFTER_THE_DIE),
    "would_fail_save": _of_a_save("would fail a save", _AFTER_THE_DIE),
    "save_failed": _of_a_save("[fail|fails] a save"),
    "save_passed": _of_a_save("[pass|passes] a save"),
    "check": Occasion("[are|is] about to make a check", note=_BEFORE_THE_DIE),
    "check_rolled": Occasion("[have|has] rolled a check", note=_AFTER_THE_DIE),
    "damage_rolled": _by_you("[have|has] rolled damage", "It can be added to or reduced."),
    "would_take_damage": _to_you("would take damage", "Resistance has yet to be counted."),
    "would_fall": _to_you("would drop to 0 HP", "`leave_hp` can prevent the fall, even by 0."),
    "damaged": _to_you("[take|takes] damage", "At least 1 got past resistance and immunity."),
    "damage_dealt": _by_you("[deal|deals] damage"),
    "kill": _by_you("[drop|drops] a creature to 0 HP"),
    "falls": _to_you("[drop|drops] to 0 HP", "It fires although its owner is down."),
    "would_die": _to_you("would be killed with no damage dealt", "It can be cancelled."),
    "healed": _to_you("[are|is] healed", other="the healer"),
    "moves": Occasion("[move|moves]"),
    "fight_start": Occasion("[enter|enters] a fight", note="At Begin, or on joining after it."),
    "turn_start": Occasion("[start|starts] a turn"),
    "turn_end": Occasion("[end|ends] a turn"),
    "rest": Occasion("[finish|finishes] a rest", note="Short or long."),
    "long_rest": Occasion("[finish|finishes] a long rest"),
    "begins": Occasion("[gain|gains] this", note="For a condition."),
    "enters": Occasion("[move|moves] into the zone", note="For a condition that a zone gives."),
    "ends": Occasion("[lose|loses] this", note="For a condition."),
}

ROLES = {
    "self": "You: whoever has the rule. For a condition, its bearer.",
    "target": "Whom an action is aimed at. In a trigger, the other creature, or else you.",
    "actor": "Whoever attacks, forces the save, makes the check, or deals the damage or healing.",
    "victim": "Whoever is attacked, makes the save, or takes the damage or healing.",
    "source": "Whoever gave the condition that the rule belongs to.",
    "proxy": "Whoever has a condition from you that can `be_a_proxy`, wherever it is.",
}

TAGS = {
    "attack": "an attack",
    "save": "a save",
    "check": "a check",
    "melee": "in melee",
    "ranged": "ranged",
    "close": "from within 5 ft",
    "weapon": "made with a weapon",
    "unarmed": "an unarmed strike",
    "natural": "made with a part of the body",
    "finesse": "made with finesse",
    "two_handed": "made with two hands",
    "off_hand": "made with the off hand",
    "one_weapon": "made with one hand and no second weapon",
    "long_range": "at long range",
    "good underwater": "made with a weapon that water does not hinder",
    "silvered": "made with a silvered weapon",
    "adamantine": "made with an adamantine weapon",
    "spell": "a spell",
    "magical": "magical",
    "cast": "the casting of a spell",
    "action": "an action, and not a bonus action or a reaction",
    "bonus": "a bonus action",
    "harmful": "meant to do harm",
    "unspoken": "a spell that needs no words",
    "area": "over an area",
    "reaction": "a reaction",
    "opportunity": "an opportunity attack",
    "advantage": "rolled with advantage",
    "disadvantage": "rolled with disadvantage",
    "critical": "a critical hit",
    "saved": "halved by a save",
    "rerolled": "a second roll",
    "proficient": "made with proficiency",
    "sole target": "aimed at nobody else",
    "far": "made in melee, with a reach of 20 ft or more",
    "death_save": "a death save",
    "initiative": "a roll for initiative",
    "redirected": "turned from its first target",
    "running": "a jump after a 10 ft run",
    "ignores cover": "unhindered by cover",
    "ignores long range": "unhindered by long range",
    "ignores not seeing": "unhindered by not seeing its target",
    "ignores resistance": "not halved by resistance",
    "ignores immunity": "not stopped by immunity",
}
"""Each follows "it is"."""


class Value(NamedTuple):
    """A named value: its words in a rule, and what the reference adds."""

    words: str
    note: str = ""


OF_A_CREATURE = {
    "level": Value("level"),
    "challenge": Value("challenge", "Rounded down. For one who has none, the level."),
    "tier": Value("tier", "1, then 2 from level 5, 3 from level 11 and 4 from level 17."),
    "proficiency": Value("proficiency bonus"),
    "speed": Value("speed", "In feet, before any modifier."),
    **{str(ability): Value(f"{ability.title()} modifier") for ability in ABILITIES},
    **{f"{ability}_score": Value(f"{ability.title()} score") for ability in ABILITIES},
    "spell_dc": Value("spell save DC", "Before any modifier."),
    "size": Value("size", "0 for Tiny, 1 for Small, 2 for Medium, and so on."),
    "melee_reach": Value("reach", "In feet: that of the longest melee attack."),
    "spent_slot": Value("highest spent slot", "Its level, or 0 if none is spent."),
    "blindsight": Value("range of blindsight", "In feet."),
    "truesight": Value("range of truesight", "In feet."),
    "round": Value("count of rounds", "1 in the first round of the fight."),
    "usual_hp": Value("usual maximum HP", "As on the sheet. It is 0 in a game that has none."),
    "hp": Value("HP"),
    "max_hp": Value("maximum HP"),
}
"""Each follows "your", or the creature that it names, as in `target.hp`."""

OF_THE_MOMENT = {
    "slot": Value("the slot's level", "That of the slot which the spell was cast with."),
    "modifier": Value("the ability modifier", "That of `ability`, or of your casting ability."),
    "attack_bonus": Value("the attack bonus"),
    "dc": Value("the DC"),
    "reach": Value("the reach", "In feet: a value that whatever brought a grapple may have."),
    "damage": Value(
        "the damage", "That of the blow which set off the trigger. `damage.fire` is one type of it."
    ),
    "damage_die": Value("the blow's die", "The sides of its first die, or 1 if it has none."),
    "stacks": Value("the number of stacks", "Of this condition, on you or on its chosen weapon."),
    "total": Value("the roll's total"),
    "natural": Value("the natural roll", "The face of the die."),
    "margin": Value("the roll's margin", "How far it passed its target. A failure's is negative."),
    "spell_level": Value("that spell's level", "That of the spell which set off the trigger."),
}
