"""The rules by id, in our own words."""

from fightlog.scene import Rule

RULES = {
    "AN-1": Rule(
        "The roll",
        "Roll a d20 and add modifiers, which come from the six usual abilities.",
        ("text",),
    ),
    "AN-2": Rule(
        "Saves",
        "Fortitude uses Constitution, Reflex uses Dexterity, and Will and Perception use Wisdom. "
        "A static save is 10 plus its modifier, and the threat rolls against it at its DC less 12. "
        "A rolled save is the defender's d20 against the DC.",
        ("text", "house"),
    ),
    "AN-3": Rule(
        "Stamina",
        "A character has as much Stamina as Constitution, and gets 1 back a night. "
        "A monster has only what the GM gives it, or if imported, what counts its limited uses.",
        ("text", "house"),
    ),
    "AN-4": Rule(
        "Stamina on a roll",
        "Once you have seen your d20, 1 Stamina swaps its face for the ability's score, and the "
        "modifiers still count. A table may use a reroll or +10 instead. One spend a roll.",
        ("text", "reading"),
    ),
    "AN-5": Rule(
        "Stamina and criticals",
        "A 20 bought with Stamina is no critical and no sure hit, unless the table says so.",
        ("text",),
    ),
    "AN-6": Rule(
        "The Stamina question",
        "A roll has no effect until its Stamina choice is made. Against a known number you are "
        "asked only if spending could matter; against a secret one, whenever it would raise the "
        "roll. A standing policy can answer for you.",
        ("house",),
    ),
    "AN-7": Rule(
        "Other uses of Stamina",
        "Stamina pays for powers and for healing: a quarter of maximum Vitality a point, rounded "
        "up. In a fight that is a second wind, which takes an action and comes once. "
        "Any Vitality wakes the unconscious.",
        ("text", "house"),
    ),
    "AN-8": Rule(
        "Vitality and Wounds",
        "Wounds match the Constitution score. Level 1 gives a full hit die, a rolled one and the "
        "Constitution modifier in Vitality, and each later level a roll and the modifier. "
        "Imported creatures take Vitality from their HP.",
        ("text", "reading", "house"),
    ),
    "AN-9": Rule(
        "What a hit costs",
        "An ordinary hit costs Vitality. It takes a critical to wound someone who is conscious.",
        ("text",),
    ),
    "AN-10": Rule(
        "Passing out",
        "With no Vitality you are unconscious, and further damage comes off Wounds. What is left "
        "over from the blow that dropped you is lost, unless the table plays with overflow.",
        ("text", "reading"),
    ),
    "AN-11": Rule(
        "Bleeding out",
        "The unconscious bleed if under half of their Wounds remain, losing 1 as each round ends "
        "until someone makes a Healing check of 15. With no Wounds left you are dead.",
        ("text", "house"),
    ),
    "AN-12": Rule(
        "A night's rest",
        "Sleep brings back all Vitality and 1 Wound. A Healing check of 15 makes that 2 Wounds, "
        "and every 5 beyond adds another.",
        ("text", "house"),
    ),
    "AN-13": Rule(
        "Defense",
        "Add base attack, the Dexterity modifier and any shield to 10. Armor does not count. "
        "Someone unconscious or helpless has the 10 alone. "
        "The tables of classes, weapons and armors are ours.",
        ("text", "reading", "house"),
    ),
    "AN-14": Rule(
        "Attacks",
        "Roll d20, base attack and Strength, or Dexterity at range, against Defense. "
        "Damage is not rolled: it is the weapon's number plus the Strength modifier.",
        ("text", "reading"),
    ),
    "AN-15": Rule(
        "Solid hits",
        "Every full 5 by which the attack passes Defense adds 2 damage.",
        ("text", "house"),
    ),
    "AN-16": Rule(
        "Soak",
        "Medium armor takes 1 off a hit's damage and heavy armor 2, down to nothing.",
        ("text", "house"),
    ),
    "AN-17": Rule(
        "Criticals",
        "A natural 1 misses. A natural 20 hits, does its usual damage, and forces an Armor check: "
        "a d20 with armor and Fortitude, against the weapon's DC. Stamina on it uses Constitution.",
        ("text", "reading"),
    ),
    "AN-18": Rule(
        "A failed Armor check",
        "The target loses Wounds: the weapon's crit die and the attacker's Strength modifier, less "
        "soak. A check that falls short by 10 or more gets no soak.",
        ("text", "house"),
    ),
    "AN-19": Rule(
        "Zones",
        "A map is a set of named zones and their borders. Melee needs the same zone, and one move "
        "crosses one border. A turn is a move and then an action, which may be a second move.",
        ("house",),
    ),
    "AN-20": Rule(
        "Static initiative",
        "Each round goes from the highest 10 + Dexterity modifier to the lowest, unrolled. "
        "Modifiers count from the next round, and advantage is +5. "
        "The GM's creatures can take their turns as one batch.",
        ("house",),
    ),
    "AN-21": Rule(
        "Active defense",
        "If the table chooses, a player who is attacked rolls a d20 for the 10 in their Defense, "
        "and can spend Stamina on it.",
        ("house",),
    ),
    "AN-22": Rule(
        "Simultaneous rounds",
        "If the table chooses, everyone seals a declaration and all are shown at once. Damage "
        "waits for the round's end, so two enemies can drop each other.",
        ("house",),
    ),
    "AN-23": Rule(
        "Rules from packs",
        "HP is Vitality and AC is Defense. Strength and Constitution saves are Fortitude, "
        "Dexterity is Reflex, and the rest are Will. What helps a static save hinders the roll "
        "against it. Damage is rolled as written, and a hit's is raised and soaked as a weapon's "
        "is. A critical forces a club's Armor check, and doubles nothing.",
        ("house",),
    ),
    "AN-24": Rule(
        "Features in a turn",
        "A feature takes your action. A bonus or free action comes before it, and a reaction is "
        "once a round. In a simultaneous round, every turn starts and ends with the round. "
        "Standing up takes your move.",
        ("house",),
    ),
}
