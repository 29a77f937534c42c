"""The odds of each tier, with nothing spent and with each spend that changes them.

A TN is no secret in this game, since the players make every roll.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any

from fightlog import scene
from fightlog.rulesets.fudge6e import commands as cmd
from fightlog.rulesets.fudge6e.combat import attacks, rolls, spells, tiers
from fightlog.rulesets.fudge6e.decide import decide
from fightlog.rulesets.fudge6e.events import Attempting, Landing, Reacting, Testing, Unleashed
from fightlog.rulesets.fudge6e.sheet.library import look_up, skills_of, weapons_of
from fightlog.rulesets.fudge6e.sheet.sheet import by_name
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog_schemas.base import Actor, Command, Number
from fightlog_schemas.captions import caption
from fightlog_schemas.odds import Catch, Odds
from fightlog_schemas.prompts import Answer, Prompt, Prompted

_BEST_FIRST = tiers.TIERS[::-1]


class Question(scene.OddsQuestion, frozen=True):
    """The odds of each tier on four Fudge dice."""

    modifier: Annotated[Number, caption("Modifier", "The skill, with any points spent.")]
    tn: Annotated[Number, caption("TN", "The target number.")]

    def chances(self) -> scene.Chances:
        return _chances(tiers.odds(self.modifier - self.tn))


def of_command(draft: Draft, actor: Actor, command: Command) -> Iterator[Odds | Catch]:
    fight = draft.state
    match command:
        case cmd.Attack(combatant, target, name, spend):
            who = scene.commanded(draft, actor, combatant)
            weapon = look_up(weapons_of(who.sheet), name, "weapon")
            yield from _of_attack(fight, actor, who, target, weapon.skill, spend)
        case cmd.Cast(combatant, target, name, spend):
            who = scene.commanded(draft, actor, combatant)
            spell = look_up(by_name(who.sheet.spells), name, "spell")
            if spell.target == "foe":
                skill = spells.as_weapon(who.sheet, spell).skill
                yield from _of_attack(fight, actor, who, target, skill, spend)
        case cmd.OneOff(target=target, skill=skill, spend=spend):
            who = scene.commanded(draft, actor, command.combatant)
            look_up(skills_of(who.sheet), skill, "skill")
            yield from _of_attack(fight, actor, who, target, skill, spend)
        case cmd.CallFor() | cmd.Unleash():
            decide(draft, actor, command)
            for event in (step.event for step in draft.steps):
                if isinstance(event, Unleashed):
                    yield scene.catch_of([fight.combatants[key] for key in event.targets])
                elif isinstance(event, Prompted) and isinstance(event.prompt.resume, Testing):
                    yield _of_test(fight, event.prompt.resume, 0)


def of_answer(draft: Draft, actor: Actor, prompt: Prompt[Any], answer: Answer) -> Iterator[Odds]:
    fight, pending = draft.state, prompt.resume
    who = scene.known(fight, actor, pending.combatant)
    match pending:
        case Testing():
            yield _of_test(fight, pending, answer.number)
        case Attempting() if answer.reply == "roll":
            look_up(skills_of(who.sheet), answer.text, "skill")
            yield _of_roll(fight, who, who.name, "check", answer.text, answer.number, 0)
        case Reacting() if answer.reply != "pass":
            name = pending.weapons[int(answer.reply.removeprefix("strike/"))]
            skill = look_up(weapons_of(who.sheet), name, "weapon").skill
            yield from _of_attack(fight, actor, who, pending.target, skill, answer.number)
        case Landing(spell=spell) if answer.reply != "pass":
            skill = spells.as_weapon(who.sheet, spell).skill
            yield from _of_attack(fight, actor, who, answer.reply, skill, answer.number)


def _of_attack(
    fight: Fight, actor: Actor, who: Combatant, target: str, skill: str, spend: int
) -> Iterator[Odds]:
    if (foe := scene.known(fight, actor, target)).side == "foes":
        tn = attacks.target_number(fight, who, foe, foreseen=not scene.controls(actor, foe)).value
        yield _of_roll(fight, who, f"At {foe.name}", "attack", skill, tn, spend)


def _of_test(fight: Fight, test: Testing, spend: int) -> Odds:
    who = fight.combatants[test.combatant]
    return scene.odds_about(
        who, _of_roll(fight, who, who.name, test.kind, test.skill, test.tn, spend)
    )


def _of_roll(
    fight: Fight, who: Combatant, about: str, purpose: str, skill: str, tn: int, spend: int
) -> Odds:
    rolls.require_points(fight, who, skill, max(0, spend))
    ahead = rolls.spend_odds(fight, who, purpose, skill, tn)
    title, good = f"{about}, {ahead.summary}", _BEST_FIRST[:-1]
    if len(ahead.spends) == 1:
        return scene.plain_odds(title, _chances(ahead.spends[0]), good)
    choices = {f"Spend {points}": _chances(ways) for points, ways in ahead.spends.items()}
    as_good = max((points for points in ahead.spends if points <= spend), default=0)
    return scene.odds_by_choice(title, choices, f"Spend {as_good}", good)


def _chances(ways: tiers.Odds) -> scene.Chances:
    return {tier: Fraction(ways.get(tier, 0), sum(ways.values())) for tier in _BEST_FIRST}


ODDS = scene.Reckoner(command=of_command, answer=of_answer, question=Question)
