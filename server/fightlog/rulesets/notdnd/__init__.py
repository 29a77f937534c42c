"""Not&D Next: no turns and no clock, and one kind of roll whose stakes are stated first."""

from functools import partial

from fightlog.effects import Engine
from fightlog.rulesets.notdnd import commands, events, migrations
from fightlog.rulesets.notdnd.conversation.rounds import advance
from fightlog.rulesets.notdnd.decide import ROUTES
from fightlog.rulesets.notdnd.display import cards, lines, timeline
from fightlog.rulesets.notdnd.evolve import evolve
from fightlog.rulesets.notdnd.game import GAME
from fightlog.rulesets.notdnd.offers import offers
from fightlog.rulesets.notdnd.offers.odds import ODDS
from fightlog.rulesets.notdnd.options import Options
from fightlog.rulesets.notdnd.sheet.building import BUILDER
from fightlog.rulesets.notdnd.sheet.from_stat_block import adopt, caveats
from fightlog.rulesets.notdnd.sheet.sheet import Sheet, gauges
from fightlog.rulesets.notdnd.sheet.written import WrittenSheet, fill_in, known_entries, vet
from fightlog.rulesets.notdnd.state import State
from fightlog.scene import Ruleset, events_in, rules_in, samples_in

RULESET: Ruleset[Sheet, Options, State] = Ruleset(
    id="notdnd",
    title="Not&D Next",
    rules=rules_in(__name__),
    samples=samples_in(__name__, "bell"),
    options=Options,
    sheet=Sheet,
    written_sheet=WrittenSheet,
    commands=ROUTES.commands,
    events=events_in(events),
    migrations={1: migrations.from_format_1},
    effects=Engine(GAME),
    conditions=("Prone", "Grabbed", "Disarmed", "Frightened", "Poisoned", "Blinded", "Stunned"),
    purposes=("check", "damage", "healing"),
    foes_roll=False,
    start=lambda options: State(),
    fill_in=fill_in,
    vet=vet,
    builder=BUILDER,
    known=known_entries,
    adopt=adopt,
    caveats=caveats,
    by_hand=lambda sheet: ((one.name, one.text) for one in sheet.traits),
    gauges=gauges,
    decide=ROUTES.decide,
    advance=advance,
    evolve=evolve,
    offers=offers,
    offered_last=(commands.Declare, commands.Move, commands.OneOff),
    worthwhile=partial(offers, for_bot=True),
    unforecast=lambda options: ("short_rest_percent",),
    odds=ODDS,
    card_in_play=cards.card,
    describe=lines.describe,
    situation=timeline.situation,
)
