"""Fifth edition, as its System Reference Document 5.1 has it.

Start at `turns/rounds.py`, which says whose turn is next, and `game.py`, which says who does each
task. Spells, features and monsters are in the common packs, and 5e's rolls in `d20`.
"""

from fightlog import d20, effects
from fightlog.d20 import events as d20_events
from fightlog.rulesets.srd5 import events
from fightlog.rulesets.srd5.commands import COMMANDS
from fightlog.rulesets.srd5.decide import advance, decide
from fightlog.rulesets.srd5.display import cards, lines, timeline
from fightlog.rulesets.srd5.evolve import evolve
from fightlog.rulesets.srd5.game import GAME, gauges
from fightlog.rulesets.srd5.offers import offers, worthwhile
from fightlog.rulesets.srd5.offers.odds import ODDS
from fightlog.rulesets.srd5.options import Options
from fightlog.rulesets.srd5.sheet import sheet
from fightlog.rulesets.srd5.sheet.library import CATALOGUE, LIBRARY, MAKER
from fightlog.rulesets.srd5.state import State
from fightlog.rulesets.srd5.turns import rounds
from fightlog.scene import Clock, Ruleset, events_in, rules_in, samples_in

RULESET = Ruleset(
    id="srd5",
    title="Fifth edition",
    is_default=True,
    rules=rules_in(__name__),
    samples=samples_in(__name__, "ambush", "dragon"),
    options=Options,
    sheet=sheet.Sheet,
    written_sheet=sheet.WrittenSheet,
    commands=COMMANDS,
    events=(*events_in(events), *events_in(d20_events)),
    effects=effects.Engine(GAME),
    clock=Clock("round", 1),
    conditions=("Surprised", *d20.COMMON_CONDITIONS),
    purposes=("attack", "damage", "save", "check", "initiative", "healing", "table"),
    start=lambda options: State(),
    fill_in=MAKER.fill_in,
    builder=MAKER.builder(),
    vet=MAKER.vet,
    known=MAKER.known,
    adopt=lambda block, _: d20.from_stat_block.adopt(sheet.Sheet, block, CATALOGUE),
    caveats=lambda block: d20.from_stat_block.caveats(block, LIBRARY),
    by_hand=lambda whole: ((one.name, one.text) for one in whole.notes),
    gauges=gauges,
    carry_over=lambda member: d20.carry_over(member, ("Surprised",)),
    decide=decide,
    advance=advance,
    beat=rounds.beat,
    evolve=evolve,
    offers=offers,
    worthwhile=worthwhile,
    odds=ODDS,
    card_in_play=cards.card,
    describe=lines.describe,
    situation=timeline.situation,
    highlights=timeline.squares_in_reach,
)
