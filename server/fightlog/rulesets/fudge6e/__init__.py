"""A sixth edition on Fudge dice: ticks and cooldowns, and only the players roll."""

from fightlog.effects import Engine
from fightlog.rulesets.fudge6e import commands, events
from fightlog.rulesets.fudge6e.clock.run import advance, beat
from fightlog.rulesets.fudge6e.decide import ROUTES, decide
from fightlog.rulesets.fudge6e.display import cards, lines, timeline
from fightlog.rulesets.fudge6e.evolve import evolve
from fightlog.rulesets.fudge6e.game import GAME
from fightlog.rulesets.fudge6e.migrations import from_format_1
from fightlog.rulesets.fudge6e.offers import offers, worthwhile
from fightlog.rulesets.fudge6e.offers.odds import ODDS
from fightlog.rulesets.fudge6e.options import Options, unforecast
from fightlog.rulesets.fudge6e.sheet import from_stat_block
from fightlog.rulesets.fudge6e.sheet.building import BUILDER
from fightlog.rulesets.fudge6e.sheet.sheet import ROOTED, TICKS_A_ROUND, Sheet, gauges
from fightlog.rulesets.fudge6e.sheet.written import WrittenSheet, fill_in, known_entries, vet
from fightlog.rulesets.fudge6e.state import State
from fightlog.scene import Clock, Ruleset, events_in, leaving_behind, rules_in, samples_in

RULESET: Ruleset[Sheet, Options, State] = Ruleset(
    id="fudge6e",
    title="Sixth edition on Fudge dice",
    rules=rules_in(__name__),
    samples=samples_in(__name__, "dragon", "goblins"),
    options=Options,
    sheet=Sheet,
    written_sheet=WrittenSheet,
    commands=ROUTES.commands,
    events=events_in(events),
    effects=Engine(GAME),
    migrations={1: from_format_1},
    clock=Clock("tick", TICKS_A_ROUND),
    conditions=(ROOTED, "Prone", "Frightened", "Burning"),
    purposes=("attack", "save", "check", "damage"),
    plays_on_zones=False,
    gm_rolls=False,
    foe_health="exact",
    start=lambda options: State(),
    fill_in=fill_in,
    vet=vet,
    builder=BUILDER,
    known=known_entries,
    adopt=from_stat_block.adopt,
    caveats=from_stat_block.caveats,
    by_hand=lambda sheet: ((one.name, one.text) for one in sheet.traits),
    gauges=gauges,
    carry_over=leaving_behind(ROOTED),
    decide=decide,
    advance=advance,
    beat=beat,
    evolve=evolve,
    offers=offers,
    offered_last=(commands.Wait, commands.Attempt, commands.OneOff),
    worthwhile=worthwhile,
    unforecast=unforecast,
    odds=ODDS,
    card_in_play=cards.card,
    describe=lines.describe,
    situation=timeline.situation,
)
