"""How things stand: who is waited for, and what is at stake."""

from collections import Counter
from collections.abc import Hashable, Iterator

from fightlog.rulesets.notdnd.conversation.checks import Check
from fightlog.rulesets.notdnd.conversation.spotlight import free_to_fight, idle, restless_foes
from fightlog.rulesets.notdnd.display.words import aim, the_call
from fightlog.rulesets.notdnd.state import Fight, OpenItem
from fightlog.scene import Account, Due, Situation, listed, mention


def situation(fight: Fight) -> Situation:
    checks = fight.rules.checks
    due = [Due(m.combatant, None, _state_of(m)) for m in fight.rules.open_items.values()]
    if fight.phase == "fighting":
        due += [
            Due(who.id, None, "is free to act" if index else "has waited longest")
            for index, who in enumerate(idle(fight))
        ]
    waiting = [check.combatant for check in checks if not check.suggested]
    waiting += [who.id for index, who in enumerate(free_to_fight(fight)) if who.bot or not index]
    waiting += [foe.id for foe in restless_foes(fight)]
    label = f"Round {fight.now}" if fight.now else ""
    return Situation(label, tuple(due), tuple(_open_stakes(fight)), tuple(waiting))


def _state_of(item: OpenItem) -> str:
    if not isinstance(item, Check):
        return f"waits for the GM{aim(item.deed, ', to ')}"
    if item.suggested:
        return f"waits for a word on {listed(item.suggested)}"
    return f"rolls{aim(item.deed, ' to ')}"


def _open_stakes(fight: Fight) -> Iterator[Account]:
    """One notice for all the rolls on the same terms (ND-4). The unseen have their own."""
    alike: dict[Hashable, list[Check]] = {}
    for check in fight.rules.checks:
        if who := fight.combatants.get(check.combatant):
            terms = check.deed, check.ability, check.dc, check.stakes
            alike.setdefault((terms, who.unseen and who.id), []).append(check)
    for checks in alike.values():
        rolls = Counter(check.combatant for check in checks)
        names = (mention(who) + (f" ({n} times)" if n > 1 else "") for who, n in rolls.items())
        about = checks[0].combatant if len(rolls) == 1 else None
        yield Account(the_call(checks[0], listed([*names])), about, rule="ND-4", stakes=True)
