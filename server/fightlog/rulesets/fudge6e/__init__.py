"""A sixth edition on Fudge dice: ticks and cooldowns, and only the players roll."""

from importlib.resources import files

from fightlog.rulesets.fudge6e.adopting import adopt, caveats
from fightlog.rulesets.fudge6e.answers import resume
from fightlog.rulesets.fudge6e.armoury import fill_in, gauges, known_entries, vet
from fightlog.rulesets.fudge6e.cards import card
from fightlog.rulesets.fudge6e.clock import advance, beat
from fightlog.rulesets.fudge6e.commands import COMMANDS
from fightlog.rulesets.fudge6e.decide import decide
from fightlog.rulesets.fudge6e.downtime import carry_over
from fightlog.rulesets.fudge6e.events import EVENTS, RESUMES
from fightlog.rulesets.fudge6e.lines import describe
from fightlog.rulesets.fudge6e.odds import ODDS
from fightlog.rulesets.fudge6e.offers import offers
from fightlog.rulesets.fudge6e.rules import RULES
from fightlog.rulesets.fudge6e.sheets import ROOTED, Options, Sheet, WrittenSheet, unforecast
from fightlog.rulesets.fudge6e.situation import situation
from fightlog.rulesets.fudge6e.state import State, evolve
from fightlog.scene import Clock, Ruleset

RULESET: Ruleset[Sheet, Options, State] = Ruleset(
    id="fudge6e",
    title="Sixth edition on Fudge dice",
    rules=RULES,
    samples={name: files(__name__) / "samples" / f"{name}.toml" for name in ("dragon", "goblins")},
    options=Options,
    sheet=Sheet,
    written_sheet=WrittenSheet,
    commands=COMMANDS,
    events=EVENTS,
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

__all__ = ["RULESET"]
