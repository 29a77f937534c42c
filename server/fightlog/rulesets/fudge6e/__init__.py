"""A sixth edition on Fudge dice: ticks and cooldowns, and only the players roll."""

from importlib.resources import files

from fightlog.rulesets.fudge6e import events
from fightlog.rulesets.fudge6e.clock.run import advance, beat
from fightlog.rulesets.fudge6e.combat.answers import resume
from fightlog.rulesets.fudge6e.commands import COMMANDS
from fightlog.rulesets.fudge6e.decide import decide
from fightlog.rulesets.fudge6e.display.cards import card
from fightlog.rulesets.fudge6e.display.lines import describe
from fightlog.rulesets.fudge6e.display.timeline import situation
from fightlog.rulesets.fudge6e.events import RESUMES
from fightlog.rulesets.fudge6e.evolve import evolve
from fightlog.rulesets.fudge6e.offers import offers
from fightlog.rulesets.fudge6e.offers.odds import ODDS
from fightlog.rulesets.fudge6e.options import Options, unforecast
from fightlog.rulesets.fudge6e.rules import RULES
from fightlog.rulesets.fudge6e.sheet.downtime import carry_over
from fightlog.rulesets.fudge6e.sheet.from_stat_block import adopt, caveats
from fightlog.rulesets.fudge6e.sheet.sheet import ROOTED, Sheet, gauges
from fightlog.rulesets.fudge6e.sheet.written import WrittenSheet, fill_in, known_entries, vet
from fightlog.rulesets.fudge6e.state import State
from fightlog.scene import Clock, Ruleset, events_in

RULESET: Ruleset[Sheet, Options, State] = Ruleset(
    id="fudge6e",
    title="Sixth edition on Fudge dice",
    rules=RULES,
    samples={name: files(__name__) / "samples" / f"{name}.toml" for name in ("dragon", "goblins")},
    options=Options,
    sheet=Sheet,
    written_sheet=WrittenSheet,
    commands=COMMANDS,
    events=events_in(events),
    resumes=RESUMES,
    clock=Clock("tick", 6),
    conditions=(ROOTED, "Prone", "Frightened", "Burning"),
    purposes=("attack", "save", "check", "damage"),
    gm_rolls=False,
    foe_health="exact",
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
    unforecast=unforecast,
    odds=ODDS,
    card=card,
    describe=describe,
    situation=situation,
)
