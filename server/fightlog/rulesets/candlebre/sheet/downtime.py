"""Between fights: rests, levels, and what a character takes along (CB-31, ALL-8)."""

from msgspec.structs import replace

from fightlog.rulesets.candlebre.combat.conditions import (
    CONCENTRATING,
    DEAD,
    HELPED,
    HIDDEN,
    OFF_BALANCE,
    PRONE,
    STABLE,
)
from fightlog.rulesets.candlebre.combat.spells import adjust_count
from fightlog.rulesets.candlebre.commands import LevelUp, Rest
from fightlog.rulesets.candlebre.events import LevelGained, Rested
from fightlog.rulesets.candlebre.sheet.library import LIBRARY, CharacterClass
from fightlog.rulesets.candlebre.sheet.sheet import (
    HIT_DICE,
    HP,
    SPIRIT_TOKENS,
    TEMPORARY_HP,
    Sheet,
    ability_term,
    proficiency_at,
    uses_gauge,
)
from fightlog.rulesets.candlebre.state import Combatant, Draft, Fight
from fightlog.scene import end_timed_conditions, gain, known, lose, mention, refill, roll
from fightlog_schemas.base import GM
from fightlog_schemas.combatants import Recruit
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_events import GaugeSet, SheetChanged
from fightlog_schemas.terms import Term, Total

TOP_LEVEL = 20
MOST_HP = 1_000_000
_PASSING = {name.casefold() for name in (OFF_BALANCE, PRONE, HIDDEN, HELPED, CONCENTRATING)}


def living_party(fight: Fight) -> list[Combatant]:
    return [who for who in fight.party if not (who.down and who.condition(DEAD))]


def rest(draft: Draft, command: Rest) -> None:
    draft.record(Rested(command.length))
    why = f"a {command.length} rest"
    for who in living_party(draft.state):
        end_timed_conditions(draft, who)
        if command.length == "long":
            _sleep(draft, who, why)
        else:
            _spend_hit_dice(draft, who, command.hit_dice)
        for action in who.sheet.actions:
            if (key := uses_gauge(action)) and (command.length == "long" or action.rest == "short"):
                refill(draft, who.id, key, why, "CB-31")


def _sleep(draft: Draft, who: Combatant, why: str) -> None:
    """All HP and Spirit Tokens come back, and half the Hit Dice. Temporary HP fade."""
    for key in (HP, SPIRIT_TOKENS):
        if key in who.gauges:
            refill(draft, who.id, key, why, "CB-31")
    if (dice := who.gauges.get(HIT_DICE)) and dice.missing:
        gain(draft, who.id, HIT_DICE, Total.of(Term(why, max(1, who.sheet.level // 2), "CB-31")))
    if (buffer := who.gauges.get(TEMPORARY_HP)) and buffer.value:
        lose(draft, who.id, TEMPORARY_HP, Total.of(Term(why, buffer.value, "CB-31")))


def _spend_hit_dice(draft: Draft, who: Combatant, most: int) -> None:
    """One at a time, until fewer HP are missing than half the die."""
    dice, sheet = who.gauges.get(HIT_DICE), who.sheet
    for _ in range(min(most, dice.value if dice else 0)):
        hp = draft.state.combatants[who.id].gauges[HP]
        if hp.value and hp.missing < sheet.hit_die / 2:
            return
        adjust_count(draft, who.id, HIT_DICE, -1)
        constitution = ability_term(sheet, "constitution")
        healed = roll(draft, who.id, "healing", f"1d{sheet.hit_die}", constitution)
        gain(draft, who.id, HP, healed.under("CB-31"))


def can_level_up(who: Combatant) -> bool:
    return who.sheet.level < TOP_LEVEL and not (who.down and who.condition(DEAD))


def level_up(draft: Draft, command: LevelUp) -> None:
    who = known(draft.state, GM, command.combatant)
    if not can_level_up(who):
        raise Refusal("illegal", f"{mention(who.id)} can gain no more levels.")
    sheet, level = who.sheet, who.sheet.level + 1
    if command.roll:
        die = draft.dice.roll(f"1d{sheet.hit_die}", who.id, "level")
    else:
        die = Total.of(Term(f"a d{sheet.hit_die}'s average", sheet.hit_die // 2 + 1, "CB-31"))
    more = die.plus(ability_term(sheet, "constitution")).at_least(1, "CB-31")
    proficiency = sheet.proficiency + proficiency_at(level) - proficiency_at(sheet.level)
    hp = min(MOST_HP, sheet.hp + more.value)
    usual = LIBRARY.classes.get(sheet.character_class.casefold(), CharacterClass())
    attacks = min(20, sheet.attacks + (level in usual.extra_attack_at))
    grown = replace(sheet, level=level, hp=hp, proficiency=min(100, proficiency), attacks=attacks)
    draft.record(LevelGained(who.id, level, more), SheetChanged(who.id, grown))
    for key, extra in ((HP, more.value), (HIT_DICE, 1)):
        if gauge := who.gauges.get(key):
            draft.record(GaugeSet(who.id, key, gauge.grown(extra)))


def carry_over(member: Recruit[Sheet]) -> Recruit[Sheet]:
    """Wounds, spent uses and death stay. Whoever was still dying has been tended."""
    kept = [name for name in member.conditions if name.casefold() not in _PASSING]
    if not member.gauges[HP].value and not {DEAD, STABLE} & set(kept):
        kept.append(STABLE)
    return replace(member, conditions=tuple(kept))
