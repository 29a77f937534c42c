"""Candle'Bre: 5e with a clock of one-second ticks in place of turns.

Start reading at `clock/tick.py`, which runs one tick.
"""

from importlib.resources import files

from fightlog.rulesets.candlebre import events
from fightlog.rulesets.candlebre.clock.movement import TICKS_A_ROUND
from fightlog.rulesets.candlebre.clock.run import advance, beat
from fightlog.rulesets.candlebre.clock.tasks import RESUMES
from fightlog.rulesets.candlebre.combat import conditions
from fightlog.rulesets.candlebre.commands import COMMANDS
from fightlog.rulesets.candlebre.decide import decide, resume
from fightlog.rulesets.candlebre.display.cards import card
from fightlog.rulesets.candlebre.display.lines import describe
from fightlog.rulesets.candlebre.display.timeline import situation
from fightlog.rulesets.candlebre.evolve import evolve
from fightlog.rulesets.candlebre.offers import offers, worthwhile
from fightlog.rulesets.candlebre.offers.odds import ODDS
from fightlog.rulesets.candlebre.options import Options, unforecast
from fightlog.rulesets.candlebre.rules import RULES
from fightlog.rulesets.candlebre.sheet.downtime import carry_over
from fightlog.rulesets.candlebre.sheet.from_stat_block import adopt, caveats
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
    resumes=RESUMES,
    clock=Clock("tick", TICKS_A_ROUND),
    conditions=conditions.NAMES,
    purposes=("attack", "damage", "delay", "reaction", "save", "check", "healing", "table"),
    better_low=("delay",),
    start=lambda options: State(),
    fill_in=fill_in,
    vet=vet,
    known=known_entries,
    adopt=adopt,
    caveats=caveats,
    gauges=gauges,
    carry_over=carry_over,
    decide=decide,
    resume=resume,
    advance=advance,
    beat=beat,
    evolve=evolve,
    offers=offers,
    worthwhile=worthwhile,
    unforecast=unforecast,
    odds=ODDS,
    card=card,
    describe=describe,
    situation=situation,
)
