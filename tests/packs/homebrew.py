"""A table's own pack, with one of everything that has to travel."""

OURS = """
credit = "The Friday table"

[[house_rule]]
name = "Bitter cold"
triggers = [{ on = "hit", do = [{ apply = "Chilled", lasts = "1 minute" }] }]

[[condition]]
name = "Chilled"
modifiers = [{ roll = "attack", add = -1 }]

[[feature]]
name = "Frost Lance"
values = { lance = { 1 = "1d6", 5 = "2d6" } }
uses = 2
range_ft = 30
do = [{ damage = "lance", type = "cold" }, { apply = "Chilled", lasts = "1 minute" }]

[[creature]]
name = "Ice imp"
hp = 9
ac = 11
features = ["Frost Lance"]
attacks = [{ name = "Shard", bonus = 3, damage = "1d4", reach_ft = 0, range_ft = 30 }]

[[creature.trait]]
name = "Rime"
modifiers = [{ resist = "cold" }]
"""
