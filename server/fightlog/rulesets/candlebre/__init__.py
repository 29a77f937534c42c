"""Candle'Bre: 5e with a clock of one-second ticks in place of turns.

Start at `clock/tick.py`, which runs one tick, and `game.py`, which says who does each task.
"""

from fightlog import effects
from fightlog.d20 import carry_over, from_stat_block
from fightlog.d20 import events as d20_events
from fightlog.rulesets.candlebre import events, migrations
from fightlog.rulesets.candlebre.clock import movement, run
from fightlog.rulesets.candlebre.decide import ROUTES
from fightlog.rulesets.candlebre.display import cards, lines, timeline
from fightlog.rulesets.candlebre.evolve import evolve
from fightlog.rulesets.candlebre.game import GAME, gauges
from fightlog.rulesets.candlebre.offers import offers, worthwhile
from fightlog.rulesets.candlebre.offers.odds import ODDS
from fightlog.rulesets.candlebre.options import Options, unforecast
from fightlog.rulesets.candlebre.sheet import written
from fightlog.rulesets.candlebre.sheet.library import CONDITIONS, HELPED, LIBRARY, OFF_BALANCE
from fightlog.rulesets.candlebre.sheet.sheet import Sheet
from fightlog.rulesets.candlebre.state import State
from fightlog.scene import Clock, Ruleset, events_in, rules_in, samples_in

RULESET = Ruleset(
    id="candlebre",
    title="Candle'Bre",
    rules=rules_in(__name__),
    plays_on_zones=False,
    samples=samples_in(__name__, "toll", "chapel", "lair"),
    options=Options,
    sheet=Sheet,
    written_sheet=written.WrittenSheet,
    commands=ROUTES.commands,
    events=(*events_in(events), *events_in(d20_events)),
    migrations={1: migrations.lift},
    effects=effects.Engine(GAME),
    clock=Clock("tick", movement.TICKS_A_ROUND),
    conditions=CONDITIONS,
    purposes=("attack", "damage", "delay", "reaction", "save", "check", "healing", "table"),
    better_low=("delay",),
    start=lambda options: State(),
    fill_in=written.MAKER.fill_in,
    builder=written.BUILDER,
    vet=written.MAKER.vet,
    known=written.MAKER.known,
    adopt=written.adopt,
    caveats=lambda block: from_stat_block.caveats(block, LIBRARY),
    by_hand=lambda sheet: ((one.name, one.text) for one in sheet.notes),
    gauges=gauges,
    carry_over=lambda member: carry_over(member, (OFF_BALANCE, HELPED)),
    decide=ROUTES.decide,
    advance=run.advance,
    beat=run.beat,
    evolve=evolve,
    offers=offers,
    worthwhile=worthwhile,
    unforecast=unforecast,
    odds=ODDS,
    card_in_play=cards.card,
    describe=lines.describe,
    situation=timeline.situation,
)
