"""Candle'Bre: 5e with a clock of one-second ticks in place of turns.

`ticks.py` is the place to start reading: it runs one tick, and names the file of every mechanic.
"""

from importlib.resources import files

from fightlog.rulesets.candlebre import clock, conditions
from fightlog.rulesets.candlebre.adoption import adopt, caveats
from fightlog.rulesets.candlebre.cards import card
from fightlog.rulesets.candlebre.commands import COMMANDS
from fightlog.rulesets.candlebre.decide import decide, resume
from fightlog.rulesets.candlebre.downtime import carry_over
from fightlog.rulesets.candlebre.editing import known_entries, vet
from fightlog.rulesets.candlebre.events import EVENTS
from fightlog.rulesets.candlebre.evolve import evolve
from fightlog.rulesets.candlebre.lines import describe
from fightlog.rulesets.candlebre.movement import TICKS_A_ROUND
from fightlog.rulesets.candlebre.odds import ODDS
from fightlog.rulesets.candlebre.offers import offers, worthwhile
from fightlog.rulesets.candlebre.options import Options, unforecast
from fightlog.rulesets.candlebre.rulebook import RULES
from fightlog.rulesets.candlebre.sheets import Sheet, gauges
from fightlog.rulesets.candlebre.state import State
from fightlog.rulesets.candlebre.tasks import RESUMES
from fightlog.rulesets.candlebre.timeline import situation
from fightlog.rulesets.candlebre.writing import WrittenSheet, fill_in
from fightlog.scene import Clock, Ruleset

RULESET = Ruleset(
    id="candlebre",
    title="Candle'Bre",
    rules=RULES,
    samples={name: files(__name__) / "samples" / f"{name}.toml" for name in ("toll", "chapel")},
    options=Options,
    sheet=Sheet,
    written_sheet=WrittenSheet,
    commands=COMMANDS,
    events=EVENTS,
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
    advance=clock.advance,
    beat=clock.beat,
    evolve=evolve,
    offers=offers,
    worthwhile=worthwhile,
    unforecast=unforecast,
    odds=ODDS,
    card=card,
    describe=describe,
    situation=situation,
)

__all__ = ["RULESET"]
