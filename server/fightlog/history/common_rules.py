"""The rules that hold in every game, which lines cite beside a ruleset's own."""

from fightlog.scene.ruleset import Rule

COMMON_RULES = {
    "ALL-1": Rule(
        "Meeting a target",
        "A roll succeeds when it equals or passes its target, unless the table has ties fail.",
        ("reading",),
    ),
    "ALL-2": Rule(
        "Ability modifiers", "Take 10 from the score, halve it, and round down.", ("5e",)
    ),
    "ALL-3": Rule(
        "The GM's rulings",
        "The GM may change who is in the fight, where they stand, their gauges and their "
        "conditions, give a roll a bonus, advantage or disadvantage, or act for a player. The GM "
        "may also deal damage, heal and force a save, and then the game's rules apply as they "
        "would to a blow or a spell. The log marks each as a ruling.",
        ("house",),
    ),
    "ALL-4": Rule(
        "How long conditions last",
        "A condition ends at a set time, when a named combatant next acts, or when it is removed. "
        "One that the game has no rule for is only a reminder.",
        ("house",),
    ),
    "ALL-5": Rule(
        "Order of play",
        "Ties always fall in the same order. Nobody's turn moves when someone joins or leaves, "
        "and the fallen are passed over.",
        ("house",),
    ),
    "ALL-6": Rule(
        "Anything else",
        "Say what you try, and the GM settles it, with a roll or without.",
        ("house",),
    ),
    "ALL-7": Rule(
        "With no map",
        "Everyone can see and reach everyone. The GM calls for whatever position would bring on.",
        ("house",),
    ),
    "ALL-8": Rule(
        "Between fights",
        "Rests and advancement are taken before the fight begins or after it ends.",
        ("house",),
    ),
    "ALL-9": Rule(
        "The end of a fight",
        "The GM is told when a side has nobody standing, and decides when the fight is over.",
        ("house",),
    ),
    "ALL-10": Rule(
        "Checks and saves",
        "The GM may ask one character or all for a check or a save. In a game where the GM rolls, "
        "it may be rolled in secret.",
        ("house",),
    ),
}
