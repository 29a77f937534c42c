"""Attacking a foe: its TN, the boxes ticked off, and what it costs the attacker."""

from math import floor

from fightlog import scene
from fightlog.rulesets.fudge6e.clock import cooldowns
from fightlog.rulesets.fudge6e.combat import reach, rolls
from fightlog.rulesets.fudge6e.combat.penalties import prolong, suffer
from fightlog.rulesets.fudge6e.combat.tiers import PENALTIES, Tier
from fightlog.rulesets.fudge6e.commands import Attack, MarkOneOnOne
from fightlog.rulesets.fudge6e.events import Attacked, DamageTested, OneOnOneMarked
from fightlog.rulesets.fudge6e.options import Options
from fightlog.rulesets.fudge6e.sheet.library import look_up, weapons_of
from fightlog.rulesets.fudge6e.sheet.sheet import ROOTED, Weapon
from fightlog.rulesets.fudge6e.state import Combatant, Draft, Fight
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.combatants import Condition
from fightlog_schemas.offers import Field
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Term, Total

NO_DAMAGE = "0"


def target_number(fight: Fight, who: Combatant, foe: Combatant, foreseen: bool = False) -> Total:
    """F6-17. A TN that is only `foreseen` does not tell that a secret count is down to one."""
    sheet = foe.sheet
    tn = Total.of(Term("TN", sheet.tn, "F6-15"))
    if sheet.one_on_one_tn is None:
        return tn
    marked_at = fight.rules.of(who.id).one_on_one.get(foe.id)
    countable = not foreseen or foe.secrecy.health == "exact"
    if marked_at or (sheet.horde and countable and foe.gauges[sheet.health].value == 1):
        return tn.plus(Term("one-on-one", sheet.one_on_one_tn - sheet.tn, "F6-17", marked_at))
    return tn


def average_damage(weapon: Weapon) -> float:
    try:
        return scene.average(scene.parse(weapon.damage))
    except Refusal:
        # A sheet in an old log may never have been vetted. Attacking says what is wrong.
        return 0


def fudge_boxes(tier: Tier, options: Options) -> int:
    """F6-16"""
    strong, moderate, weak = options.fudge_boxes
    return {"strong": strong, "moderate": moderate, "weak": weak, "failure": 0}[tier]


def roots(weapon: Weapon, tier: Tier) -> bool:
    """F6-14"""
    return weapon.has("rooting") and tier in ("moderate", "strong")


def attack_odds(fight: Fight, who: Combatant, foe: Combatant, weapon: Weapon) -> rolls.SpendOdds:
    tn = target_number(fight, who, foe, foreseen=True)
    return rolls.spend_odds(fight, who, "attack", weapon.skill, tn.value)


def attack_dice(fight: Fight, who: Combatant, weapon: Weapon) -> tuple[Field, ...]:
    if weapon.damage == NO_DAMAGE:
        return rolls.dice_field(who)
    damage = "4dF" if fight.options.damage == "fudge" else weapon.damage
    return rolls.dice_field(who, f"4dF, then {damage} on a success")


def attack(draft: Draft, actor: Actor, command: Attack) -> None:
    who = cooldowns.character(draft, actor, command.combatant)
    fight = draft.state
    weapon = look_up(weapons_of(who.sheet), command.weapon, "weapon on that sheet")
    foe = scene.known(fight, actor, command.target)
    cooldowns.require_ready(fight, who)
    reach.require_target(fight, who, foe, "foes", weapon.reach_spaces)
    rolls.require_points(fight, who, weapon.skill, command.spend)
    attacks = cooldowns.flurry_of(who.sheet, weapon) if command.flurry else 1
    if command.flurry and attacks == 1:
        raise Refusal("illegal", f"{scene.mention(who.id)} has no flurry with {weapon.name}.")

    scene.begin_action(draft, who.id)
    for number in range(attacks):
        if not any(draft.state.combatants[one.id].down for one in (who, foe)):
            recovery = None if number else cooldowns.recovery_of(who.sheet, weapon)
            with scene.in_action(draft, scene.new_part(draft)):
                strike(draft, who.id, foe.id, weapon, command.spend, recovery)


def strike(
    draft: Draft,
    attacker: str,
    target: str,
    weapon: Weapon,
    spend: int,
    recovery: Total | None = None,
    reacting: bool = False,
) -> Tier:
    """One attack roll and all that comes of it (F6-3). Any delay comes on top of `recovery`."""
    scene.parse(weapon.damage, draft.limits)
    who, foe = draft.state.combatants[attacker], draft.state.combatants[target]
    tn = target_number(draft.state, who, foe)
    rolled = rolls.roll_skill(draft, attacker, "attack", weapon.skill, tn, spend)
    draft.record(Attacked(attacker, target, weapon.name, rolled))
    if rolled.tier != "failure" and weapon.damage != NO_DAMAGE:
        _tick_off(draft, attacker, foe, _damage(draft, who, foe, weapon))
    cooldown = cooldowns.cool_down(draft, attacker, recovery, reacting) if recovery else "main"
    for degree in PENALTIES[rolled.tier]:
        penalty = foe.sheet.minor if degree == "minor" else foe.sheet.major
        suffer(draft, attacker, degree, penalty, target)
    if roots(weapon, rolled.tier):
        _root(draft, attacker, target, cooldown)
    return rolled.tier


def _tick_off(draft: Draft, attacker: str, foe: Combatant, boxes: Total) -> None:
    """F6-16: damage spills across a horde, as far as its last member."""
    spare = boxes.value - foe.gauges[foe.sheet.health].value
    if foe.sheet.horde and spare > 0:
        boxes = boxes.plus(Term("none left", -spare, "F6-16"))
    scene.lose(draft, foe.id, foe.sheet.health, boxes, attacker)


def _damage(draft: Draft, who: Combatant, foe: Combatant, weapon: Weapon) -> Total:
    """F6-16"""
    usual = Total.of(Term(f"average of {weapon.damage}", floor(average_damage(weapon)), "F6-16"))
    if draft.state.options.damage == "fudge":
        tn = Total.of(Term("damage TN", foe.sheet.damage_tn, "F6-16"))
        rolled = rolls.roll_against(draft, who, "damage", usual, tn)
        draft.record(DamageTested(who.id, rolled))
        return Total.of(Term(rolled.tier, fudge_boxes(rolled.tier, draft.state.options), "F6-16"))
    if rolls.throws_dice(who):
        return scene.roll(draft, who.id, "damage", weapon.damage).under("F6-16")
    return usual.plus(*scene.take_bonuses(draft, who.id, "damage"))


def _root(draft: Draft, attacker: str, target: str, cooldown: cooldowns.Cooldown) -> None:
    """F6-14"""
    fight = draft.state
    if fight.combatants[target].down:
        return
    if fight.options.root_ticks:
        prolong(draft, target, Condition(ROOTED, fight.now + fight.options.root_ticks))
        return
    status = fight.rules.of(attacker)
    ready_at = status.ready_at if cooldown == "main" else status.reacts_at
    prolong(draft, target, Condition(ROOTED, max(ready_at, fight.now + 1), source=attacker))


def mark_one_on_one(draft: Draft, command: MarkOneOnOne) -> None:
    """F6-17"""
    who = scene.known(draft.state, GM, command.combatant)
    horde = scene.known(draft.state, GM, command.horde)
    if who.side != "party":
        raise Refusal("illegal", f"{scene.mention(who.id)} is not in the party.")
    if horde.side != "foes" or horde.sheet.one_on_one_tn is None:
        raise Refusal("illegal", f"{scene.mention(horde.id)} is no foe with a one-on-one TN.")
    scene.mark_as_ruling(draft)
    draft.record(OneOnOneMarked(who.id, horde.id, command.one_on_one))
