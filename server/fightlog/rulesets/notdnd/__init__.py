"""Not&D Next: no turns and no clock, and one kind of roll whose stakes are stated first."""

from importlib.resources import files

import msgspec

from fightlog.rulesets.notdnd.adoption import adopt, caveats
from fightlog.rulesets.notdnd.cards import card
from fightlog.rulesets.notdnd.classes import KNOWN
from fightlog.rulesets.notdnd.commands import COMMANDS
from fightlog.rulesets.notdnd.conversation import Conversation, evolve
from fightlog.rulesets.notdnd.decide import decide, resume
from fightlog.rulesets.notdnd.describe import describe
from fightlog.rulesets.notdnd.events import EVENTS, Proposal, Suggestion
from fightlog.rulesets.notdnd.matters import drop_moot
from fightlog.rulesets.notdnd.odds import ODDS
from fightlog.rulesets.notdnd.offers import offers
from fightlog.rulesets.notdnd.sheets import Options, Sheet, fill_in, gauges
from fightlog.rulesets.notdnd.spotlight import situation
from fightlog.scene import Rule, Ruleset

_DATA = files(__name__)

RULESET: Ruleset[Sheet, Options, Conversation] = Ruleset(
    id="notdnd",
    title="Not&D Next",
    rules=msgspec.toml.decode((_DATA / "rules.toml").read_bytes(), type=dict[str, Rule]),
    samples={"bell": _DATA / "samples" / "bell.toml"},
    options=Options,
    sheet=Sheet,
    written_sheet=Sheet,
    commands=COMMANDS,
    events=EVENTS,
    resumes=(Suggestion, Proposal),
    conditions=("Prone", "Grabbed", "Disarmed", "Frightened", "Poisoned", "Blinded", "Stunned"),
    purposes=("check", "damage", "healing"),
    start=lambda options: Conversation(),
    fill_in=fill_in,
    vet=fill_in,
    known=lambda options: KNOWN,
    adopt=adopt,
    caveats=caveats,
    gauges=gauges,
    decide=decide,
    resume=resume,
    advance=drop_moot,
    evolve=evolve,
    offers=offers,
    unforecast=lambda options: ("short_rest_percent",),
    odds=ODDS,
    card=card,
    describe=describe,
    situation=situation,
)

__all__ = ["RULESET"]
