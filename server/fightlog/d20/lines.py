"""The events of 5e as lines of the story. An attack's is the game's, which names its outcomes."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from fightlog import effects
from fightlog.d20 import events as ev
from fightlog.d20.combat.dying import ENOUGH, dying_in
from fightlog.d20.cues import with_cue
from fightlog.d20.game import rule_ids
from fightlog.scene import Account, Phrases, Working, mention
from fightlog.scene.state import AnyFight
from fightlog_schemas.base import CombatantEvent, Event
from fightlog_schemas.views import Tone

_TONE_FOR_A_FOE: dict[Tone, Tone] = {"good": "bad", "great": "bad", "bad": "good"}
_tell = Phrases("fightlog.d20").tell


def describe(event: Event, fight: AnyFight, own: Iterable[Account]) -> Iterator[Account]:
    """The game's `own` lines for an event, or those of 5e."""
    shared = [_test(event)] if isinstance(event, ev.Tested) else _tell(event, rules=rule_ids(fight))
    for account in (*own, *shared):
        yield _for_the_party(account, event, fight)


def _for_the_party(account: Account, event: Event, fight: AnyFight) -> Account:
    """With its cue, and in the party's tone: what goes well for a foe goes badly for them."""
    if not isinstance(event, CombatantEvent):
        return account
    account, doer = with_cue(account, event), fight.combatants[event.combatant]
    tone = _TONE_FOR_A_FOE.get(account.tone) if doer.side == "foes" else None
    return replace(account, tone=tone) if tone else account


def dying_notices(fight: AnyFight) -> Iterator[Account]:
    for key, fallen in dying_in(fight).items():
        tally = f"{fallen.successes} made and {fallen.failures} failed, of {ENOUGH}"
        yield Account(f"{mention(key)} is dying. Death saves: {tally}.", key, stakes=True)


def _test(event: ev.Tested) -> Account:
    who, against, sums = event.combatant, event.against, list[Working]()
    if event.roll:
        dc = Working("DC", event.dc, against, "side" if against else "gm")
        sums += Working("Roll", event.roll), dc
    if avoided := event.avoided:
        roller = effects.thrower(avoided, against)
        sums.append(Working("Damage avoided", avoided, against, roller=roller))
    text = f"{mention(who)} {'passes' if event.passed else 'fails'} the {event.test}."
    return Account(text, who, "gm" if event.secret else "public", sums=(*sums,), rule=event.rule)
