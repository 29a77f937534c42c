"""Rests, levels and new skills. They weigh nothing, so bots leave them to people."""

from collections.abc import Iterator

from fightlog.rulesets.notdnd import commands as cmd
from fightlog.rulesets.notdnd.offers.fields import one_or_all
from fightlog.rulesets.notdnd.sheet.downtime import can_be_awarded, hit_die
from fightlog.rulesets.notdnd.sheet.sheet import TOP_LEVEL
from fightlog.rulesets.notdnd.state import Combatant, Fight
from fightlog.scene import controls, faces, offer_for, rest_offers, template
from fightlog_schemas.base import Actor
from fightlog_schemas.offers import Offer, TextField


def downtime_offers(fight: Fight, actor: Actor) -> Iterator[Offer]:
    members = fight.party
    if actor.role == "gm" and members:
        heals = f"Heals {fight.options.short_rest_percent}% of HP."
        yield from rest_offers(cmd.Rest, heals, "Restores all HP and uses.")
        if rising := [who for who in members if can_be_awarded(who.sheet)]:
            whom = one_or_all("combatant", rising, None)
            yield Offer(
                "award_level", "Award a level", template(cmd.AwardLevel), (whom,), "downtime"
            )
    for who in members:
        if controls(actor, who):
            yield from _advancement(who)


def _advancement(who: Combatant) -> Iterator[Offer]:
    sheet = who.sheet
    if sheet.levels_due and sheet.level < TOP_LEVEL:
        label, die = f"Take level {sheet.level + 1}", hit_die(sheet)
        hint = f"{die}{sheet.scores.modifier('constitution'):+} more HP."
        yield offer_for(who, cmd.LevelUp, label, faces(die), group="downtime", hint=hint)
    if sheet.skills_due > 0:
        listed = tuple(one for one in sheet.class_details.later if one not in sheet.all_skills)
        default = listed[0] if listed else f"Knack {len(sheet.skills) + 1}"
        skill = TextField("skill", "Skill", default, listed)
        hint = "One from the class's list, or your own if the GM approves."
        yield offer_for(who, cmd.Learn, "Learn a skill", skill, group="downtime", hint=hint)
