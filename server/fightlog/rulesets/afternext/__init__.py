"""D&D After Next: Vitality and Wounds for HP, Defense and Armor for AC, and Stamina for luck."""

from fightlog import effects
from fightlog.rulesets.afternext import commands, events
from fightlog.rulesets.afternext.clock.rounds import advance
from fightlog.rulesets.afternext.combat import healing
from fightlog.rulesets.afternext.decide import ROUTES
from fightlog.rulesets.afternext.display import cards, lines, timeline
from fightlog.rulesets.afternext.evolve import evolve
from fightlog.rulesets.afternext.game import GAME
from fightlog.rulesets.afternext.migrations import from_format_1
from fightlog.rulesets.afternext.offers import offers, worthwhile
from fightlog.rulesets.afternext.offers.odds import ODDS
from fightlog.rulesets.afternext.options import Options
from fightlog.rulesets.afternext.sheet import from_stat_block, library
from fightlog.rulesets.afternext.sheet.building import BUILDER
from fightlog.rulesets.afternext.sheet.sheet import Sheet, gauges
from fightlog.rulesets.afternext.sheet.written import WrittenSheet, fill_in, known_entries, vet
from fightlog.rulesets.afternext.state import State
from fightlog.scene import Clock, Ruleset, events_in, rules_in, samples_in

RULESET: Ruleset[Sheet, Options, State] = Ruleset(
    id="afternext",
    title="D&D After Next",
    rules=rules_in(__name__),
    samples=samples_in(__name__, "toll-bridge"),
    options=Options,
    sheet=Sheet,
    written_sheet=WrittenSheet,
    commands=ROUTES.commands,
    events=events_in(events),
    effects=effects.Engine(GAME),
    migrations={1: from_format_1},
    clock=Clock("round", 1),
    conditions=library.LIBRARY.conditions,
    purposes=("attack", "defense", "damage", "check", "save", "armor", "crit", "power"),
    start=lambda options: State(),
    fill_in=fill_in,
    vet=vet,
    builder=BUILDER,
    known=known_entries,
    adopt=from_stat_block.adopt,
    caveats=from_stat_block.caveats,
    by_hand=lambda sheet: ((one.name, one.text) for one in sheet.notes),
    gauges=gauges,
    carry_over=healing.carry_over,
    decide=ROUTES.decide,
    advance=advance,
    evolve=evolve,
    offers=offers,
    offered_last=(commands.Attempt, commands.Wait, commands.OneOff),
    worthwhile=worthwhile,
    odds=ODDS,
    card_in_play=cards.card,
    describe=lines.describe,
    situation=timeline.situation,
)
