"""The rules in our own words."""

from fightlog.scene import Rule

RULES = {
    "F6-1": Rule(
        "The roll",
        "Roll 4dF and test three numbers against the TN: the modifier with the pluses added, the "
        "modifier alone, and the modifier with the minuses taken off. The dice are never summed.",
        ("text",),
    ),
    "F6-2": Rule(
        "Tiers",
        "Pass all three tests for a strong success, two for a moderate one and one for a weak one. "
        "Pass none and the roll fails.",
        ("text",),
    ),
    "F6-3": Rule(
        "Outcomes",
        "A strong success is free, a moderate one costs the minor penalty, and a weak one the "
        "major. A failure costs the major penalty and achieves nothing.",
        ("text",),
    ),
    "F6-4": Rule(
        "Penalties",
        "A penalty may delay, wound, take a resource, impose a condition or bring an incident. A "
        "delay counts from when you would have been ready, or from now if that is later.",
        ("text", "reading"),
    ),
    "F6-5": Rule(
        "Saves",
        "A strong save escapes, a moderate one takes the minor effect, a weak one the major, and a "
        "failed one both. You can save while cooling down, and saving starts no cooldown.",
        ("text", "reading"),
    ),
    "F6-6": Rule(
        "Skills and stats",
        "Your modifier is your points in the skill. Before rolling, each point spent from the pool "
        "of that skill's stat adds 1. With stats as modifiers there are no pools, and the ability "
        "modifier is always added.",
        ("text", "reading", "house"),
    ),
    "F6-7": Rule(
        "Rests",
        "A long rest fills pools and HP. A short one gives back a quarter of each, rounded up.",
        ("text", "house"),
    ),
    "F6-8": Rule(
        "The clock",
        "Ticks count up from 0, when everyone is ready. Ready players act in any order that they "
        "like, or wait, and the clock need not wait with them.",
        ("text", "house"),
    ),
    "F6-9": Rule(
        "Cooldown",
        "Hit or miss, you are next ready after your weapon's recovery and any delay. Weapons and "
        "spells share that cooldown, during which you can do nothing but move.",
        ("text", "reading"),
    ),
    "F6-10": Rule("Speed", "You move one or two spaces on each tick.", ("text", "reading")),
    "F6-11": Rule(
        "Spells",
        "A spell takes its time either before it lands or after. Its duration starts as it lands, "
        "when it may also attack. A delay postpones a cast that is under way.",
        ("text", "reading"),
    ),
    "F6-12": Rule(
        "Faster attacks",
        "A fighter recovers a tick sooner with one-handed weapons for every five levels, down to "
        "2, and with two-handed ones for every four, down to 3. A flurry is several attacks for "
        "one recovery.",
        ("text", "house"),
    ),
    "F6-13": Rule(
        "Reactions",
        "When a foe steps away from you, you may strike it once. Some spells are reactions too. "
        "A shared reaction costs your usual recovery; a separate one has a 5-tick timer to itself.",
        ("text", "house"),
    ),
    "F6-14": Rule(
        "Rooting",
        "A moderate or strong success with a rooting attack holds the foe in place until you are "
        "next ready. Foes root you with their penalties.",
        ("text", "house"),
    ),
    "F6-15": Rule(
        "Foes",
        "A foe has boxes, a TN and two penalties. A horde is one foe with a box for each member.",
        ("text",),
    ),
    "F6-16": Rule(
        "Damage",
        "Every success ticks off the weapon's damage in boxes, across a horde if need be. With "
        "Fudge damage, test its average against the damage TN instead: each pass is one box.",
        ("text", "reading", "house"),
    ),
    "F6-17": Rule(
        "One-on-one",
        "A horde has a lower TN for a character whom the GM marks as one-on-one with it, and for "
        "everyone once a single member is left.",
        ("text", "reading"),
    ),
    "F6-18": Rule(
        "Legendary actions",
        "A legendary action calls for a save from the whole party, or from those in its area, all "
        "at once. The GM uses it at will, or has it recur.",
        ("text", "house"),
    ),
    "F6-19": Rule(
        "Only players roll",
        "No foe ever rolls, and nor does the GM: an ally with no player counts every roll as +-00 "
        "and deals average damage. A wound is 1 of a character's 10 HP, and at 0 they are down.",
        ("text", "house"),
    ),
    "F6-20": Rule(
        "XP",
        "A beaten foe gives each character its boxes times the wounds of its major penalty. With "
        "levels, the next costs 100 XP times the present one, and brings 2 HP and a skill point.",
        ("text", "reading", "house"),
    ),
    "F6-21": Rule(
        "Advances",
        "An invocation costs 200 XP a tier, a stat point 300, and a skill point or an HP 100. Each "
        "kind starts at tier 1, and goes up a tier whenever you buy it.",
        ("text", "reading", "house"),
    ),
    "F6-22": Rule(
        "Rolls in definitions",
        "A save or a check is against half its DC. You dodge a foe's attack, and roll against its "
        "TN when it must save. It takes a moderate success to escape harm, and any success to do "
        "anything else. Four pluses are a critical, which adds no damage.",
        ("house",),
    ),
    "F6-23": Rule(
        "Modifiers in definitions",
        "Advantage is +1 and disadvantage -1. Bonus dice count as their average, and every 4 AC "
        "as 1. A foe's bonus comes off your roll, and a foe that cannot act inflicts no penalty.",
        ("house",),
    ),
    "F6-24": Rule(
        "HP in definitions",
        "Damage takes that many boxes from a foe. To a character it is 1 wound, and 1 more for "
        "every 20. Healing gives 1 HP for every 10, or 1 box for every 2.5, rounded up.",
        ("house",),
    ),
    "F6-25": Rule(
        "Time in definitions",
        "A round is 6 ticks, and an action has a recovery of 8. A bonus action takes no time, but "
        "you must be ready. Another action makes you ready at once. Standing up takes 3 ticks.",
        ("house",),
    ),
}
