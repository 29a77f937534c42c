"""Who has waited longest (ND-11). It guides the GM, and binds nobody."""

from fightlog.rulesets.notdnd.state import Combatant, Fight


def longest_waiting(fight: Fight, among: list[Combatant]) -> list[Combatant]:
    """Ties keep the order of joining (ALL-5)."""
    return sorted(among, key=lambda who: fight.rules.acted.get(who.id, 0))


def idle(fight: Fight) -> list[Combatant]:
    """The characters with nothing on the table, the one who has waited longest first."""
    busy = {item.combatant for item in fight.rules.open_items.values()}
    return longest_waiting(fight, [who for who in fight.standing("party") if who.id not in busy])


def foes_in_view(fight: Fight) -> list[Combatant]:
    return [foe for foe in fight.standing("foes") if not foe.unseen]


def free_to_fight(fight: Fight) -> list[Combatant]:
    """The idle, while there is a foe to face. None waits for another, who may never speak up."""
    return idle(fight) if fight.phase == "fighting" and foes_in_view(fight) else []


def restless_foes(fight: Fight) -> list[Combatant]:
    """Foes that have sat out a deed for each character standing. Lurkers wait to be the last."""
    party, state = fight.standing("party"), fight.rules
    if fight.phase != "fighting" or not party:
        return []
    if not (in_view := foes_in_view(fight)):
        return longest_waiting(fight, fight.standing("foes"))
    since = state.deeds - len(party)
    return longest_waiting(
        fight, [foe for foe in in_view if state.deeds_at.get(foe.id, 0) <= since]
    )
