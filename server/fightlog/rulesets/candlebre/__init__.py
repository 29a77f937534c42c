"""Candle'Bre: 5e with a clock of one-second ticks in place of turns.

Start reading at `clock/tick.py`, which runs one tick.
"""

from importlib.resources import files

from fightlog.rulesets.candlebre import events
from fightlog.rulesets.candlebre.clock import movement, run, tasks
from fightlog.rulesets.candlebre.combat import conditions
from fightlog.rulesets.candlebre.commands import COMMANDS
from fightlog.rulesets.candlebre.decide import decide, resume
from fightlog.rulesets.candlebre.display import cards, lines, timeline
from fightlog.rulesets.candlebre.evolve import evolve
from fightlog.rulesets.candlebre.offers import offers, worthwhile
from fightlog.rulesets.candlebre.offers.odds import ODDS
from fightlog.rulesets.candlebre.options import Options, unforecast
from fightlog.rulesets.candlebre.rules import RULES
from fightlog.rulesets.candlebre.sheet import downtime, from_stat_block
from fightlog.rulesets.candlebre.sheet.sheet import Sheet, gauges
from fightlog.rulesets.candlebre.sheet.written import WrittenSheet, fill_in, known_entries, vet
from fightlog.rulesets.candlebre.state import State
from fightlog.scene import Clock, Ruleset, events_in

RULESET = Ruleset(
    id="candlebre",
    title="Candle'Bre",
    rules=RULES,
    samples={name: files(__name__) / "samples" / f"{name}.toml" for name in ("toll", "chapel")},
    options=Options,
    sheet=Sheet,
    written_sheet=WrittenSheet,
    commands=COMMANDS,
    events=events_in(events),
    resumes=tasks.RESUMES,
    clock=Clock("tick", movement.TICKS_A_ROUND),
    conditions=conditions.NAMES,
    purposes=("attack", "damage", "delay", "reaction", "save", "check", "healing", "table"),
    better_low=("delay",),
    start=lambda options: State(),
    fill_in=fill_in,
    vet=vet,
    known=known_entries,
    adopt=from_stat_block.adopt,
    caveats=from_stat_block.caveats,
    gauges=gauges,
    carry_over=downtime.carry_over,
    decide=decide,
    resume=resume,
    advance=run.advance,
    beat=run.beat,
    evolve=evolve,
    offers=offers,
    worthwhile=worthwhile,
    unforecast=unforecast,
    odds=ODDS,
    card=cards.card,
    describe=lines.describe,
    situation=timeline.situation,
)
