"""Every rule of the game by its id, in our own words."""

from fightlog.scene import Rule

RULES = {
    "ND-1": Rule(
        "Declaring",
        "A player tells the table what their character attempts. The GM answers with what "
        "happens, or with a call for a roll. A declaration can be spoken instead of typed.",
        ("text", "house"),
    ),
    "ND-2": Rule(
        "The ability",
        "A call picks one ability: Strength for force, Dexterity for speed and precision, "
        "Constitution for endurance, Intelligence for deduction and the arcane, Wisdom for the "
        "senses and the divine, Charisma for people. Sheer luck uses none.",
        ("text",),
    ),
    "ND-3": Rule(
        "The DC",
        "The usual DCs are 10 for what a villager might do, 13 for the practised, 16 for a "
        "master, 19 for the best of mortals and 22 for the all but supernatural. The GM may pick "
        "any number.",
        ("text",),
    ),
    "ND-4": Rule(
        "The stakes",
        "The whole table hears the price of failure first, as what will happen to the character "
        "and never as bare damage. Until the die is thrown the GM can change the call, and the "
        "player can back out of anything but a defence or a save.",
        ("text", "reading"),
    ),
    "ND-5": Rule(
        "The skill limit",
        "A player can put forward one skill on a roll, two from level 4, and three from level 7 "
        "on.",
        ("text", "reading"),
    ),
    "ND-6": Rule(
        "Accepting skills",
        "The GM agrees to each skill, or hears the case for it and then decides. One that counts "
        "is worth +2, and one that does not can be exchanged. A yes can be made to stand for "
        "every later roll of that kind.",
        ("text", "house"),
    ),
    "ND-7": Rule(
        "The roll",
        "Add the ability's modifier, the skills and any bonus from the GM to a d20. Reaching the "
        "DC is success. No face is special.",
        ("text", "reading"),
    ),
    "ND-8": Rule(
        "Failure",
        "A roll that falls short costs what was stated and no more. Damage is rolled and taken at "
        "once; the rest goes in the log.",
        ("text",),
    ),
    "ND-9": Rule(
        "Attacks and saves",
        "They are rolls like any other, against the foe's AC or its listed DC, and a hit takes "
        "the weapon's damage from its HP. Grabs, disarms and risky retreats are calls too; nobody "
        "gets a free attack.",
        ("text",),
    ),
    "ND-10": Rule(
        "Foes never roll",
        "A foe does its harm through the stakes of a failure, or by forcing a defence: d20 + AC - "
        "10 against 12 + its attack bonus.",
        ("reading", "house"),
    ),
    "ND-11": Rule(
        "Running the table",
        "Any number of rolls can be open, a call can go to everyone, and the timeline shows who "
        "has waited longest. At 0 HP a character is down. Class abilities have limited uses. A "
        "short rest gives back a quarter of HP, and a long one all HP and uses. Each level raises "
        "HP by a hit die's roll and the Constitution modifier.",
        ("house",),
    ),
    "ND-12": Rule(
        "First skills",
        "Clerics and wizards begin with Spell Attack, rogues with Sneaky Weapons, and fighters "
        "with both Melee Weapon and Ranged Weapon.",
        ("text",),
    ),
    "ND-13": Rule(
        "New skills",
        "At every even level a character gains a skill: one that the class lists, or an invention "
        "that the GM approves.",
        ("text",),
    ),
    "ND-14": Rule(
        "Rounds",
        "A round holds one deed for each character who can act, and ends as the next deed is "
        "begun, or when the GM says so. Everyone's turn starts and ends as a round passes. "
        "Standing up is no deed.",
        ("house",),
    ),
    "ND-15": Rule(
        "Rolls that rules call for",
        "A roll from a spell, a feature or a condition is a call like any other, with its stakes "
        "stated first. In place of a foe's save, the character behind it rolls d20 + the save's DC "
        "- 10 against 12 + the foe's modifier. Where no character can roll, the die counts as 10.",
        ("house",),
    ),
}
