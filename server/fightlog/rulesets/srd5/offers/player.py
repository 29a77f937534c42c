"""What one combatant is offered on its turn. The one thing that a bot would do has a weight."""

from collections.abc import Iterator

from msgspec.structs import replace

from fightlog import d20, effects
from fightlog.d20 import PRONE, one_offs
from fightlog.effects import Aim, Source
from fightlog.rulesets.srd5 import commands as cmd
from fightlog.rulesets.srd5.combat import acting, movement, reactions, routes
from fightlog.rulesets.srd5.sheet.library import BASIC
from fightlog.rulesets.srd5.state import Combatant, Fight, Turn, turn_of
from fightlog.rulesets.srd5.turns import budget
from fightlog.rulesets.srd5.turns.tactics import Deed, Tactics
from fightlog.scene import faces, offer_for, one_of, pick_from, remembered
from fightlog_schemas.effects import definitions as d
from fightlog_schemas.effects.commands import UseFeature
from fightlog_schemas.offers import Field, NumberField, Offer, PlaceField, TextField

_DICE = faces("Each die, in order")
_DICEY = d.Attack, d.Damage, d.Heal, d.UseAction, d.Deed, d.Check
_TAKES = {"bonus": "a bonus action; ", "free": "free; "}
_STAYING = one_of("stays", "First", {False: "Move if it helps", True: "Don't move"})
_CRAWLING = one_of("crawls", "Prone", {False: "Stand up first", True: "Crawl"})


def of_a_turn(fight: Fight, who: Combatant, is_weighed: bool, for_bot: bool) -> Iterator[Offer]:
    turn, tactics = turn_of(fight, who), Tactics(fight, who)
    assert turn
    deed = tactics.deed if is_weighed else None
    best = deed.source.name if deed and deed.source else None
    usable = (
        [*tactics.usable(lambda one: not for_bot or one.name == best)]
        if best or not for_bot
        else []
    )
    # A tap on a foe opens the first that can be aimed at it.
    usual = None if for_bot else tactics.usual_attack()
    is_a_caster = any(one.name == usual and one.definition.kind == "spell" for one in usable)
    usable.sort(key=lambda one: (one.name != usual, is_a_caster and one.definition.kind != "spell"))
    strongest = None if for_bot else tactics.best(bonus=False)

    def uses(are_basic: bool) -> Iterator[Offer]:
        for source in usable:
            aim = deed.aim if deed and source.name == best else tactics.aim(source)
            if aim is not None and (BASIC in source.definition.tags) == are_basic:
                offer = _use(fight, who, turn, source, aim, tactics, for_bot)
                section = "" if are_basic else effects.section_of(source.definition)
                advised = source.name in (best, strongest and strongest.source.name)
                weight = float(source.name == best)
                yield replace(offer, weight=weight, section=section, advised=advised)

    yield from uses(are_basic=False)
    yield from _moves(fight, who, deed if deed and not deed.source else None, for_bot)
    label = "End turn" if is_weighed else f"End {who.name}'s turn"
    end = offer_for(who, cmd.EndTurn, label, weight=float(is_weighed and not deed))
    yield replace(end, group="clock")  # There it is always in view.
    yield from uses(are_basic=True)
    if turn.actions and effects.can(fight, who, "act") and not for_bot:
        yield from _other_actions(fight, who, usable, tactics)


def releasing(fight: Fight, who: Combatant) -> Iterator[Offer]:
    if (readied := reactions.readied_by(fight, who)) is None:
        return
    hint = f"your reaction; {readied.when}".removesuffix("; ")
    if readied.action is None:
        if who.place is not None:
            where = PlaceField("aim", "To", who.place)
            yield offer_for(who, cmd.Release, "Readied: move", where, hint=hint)
    elif source := effects.action_named(fight, who, readied.action):
        source = acting.as_released(source)
        near = [
            one
            for one in effects.candidates(fight, who, source)
            if routes.is_in_range(fight, who, source.definition, Aim((one.id,)), long=True)
        ]
        if near:
            aim = Aim((near[0].id,))
            fields = effects.aim_fields(fight, who, source, aim, near)
            form = (one for one in fields if one.name in cmd.Release.__struct_fields__)
            yield offer_for(who, cmd.Release, f"Readied: {source.name}", *form, hint=hint)


def _use(
    fight: Fight,
    who: Combatant,
    turn: Turn,
    source: Source,
    aim: Aim,
    tactics: Tactics,
    for_bot: bool,
) -> Offer:
    definition, takes = source.definition, budget.takes_of(fight, turn, source.definition)
    targets = tactics.targets(source)
    hint = "" if for_bot else _TAKES.get(takes, "") + effects.summary(fight, who, source, aim)
    if (
        not for_bot
        and aim.targets
        and routes.is_beyond_a_move(fight, who, definition, aim.targets[0])
    ):
        hint = f"too far for this move; {hint}"
    dice = (_DICE,) * (not who.sheet.own_dice and _throws_dice(definition))
    if d20.WEAPON not in definition.tags or definition.takes != "action" or definition.choices:
        form = *effects.aim_fields(fight, who, source, aim, targets), *dice
        return offer_for(who, UseFeature, source.name, *form, hint=hint, name=source.name)
    whom = pick_from("target", "Attack", targets, effects.LONGEST_LIST, aim.targets[0])
    fields: list[Field] = [whom]
    count = turn.attacks if takes == "attack" else d20.attacks_with(fight, who, source)
    if count > 1:
        fields.append(one_of("once", "Attacks", {False: f"Up to {count}", True: "Just one"}))
    is_long = effects.furthest_ft(definition) > effects.reach_ft(definition)
    everyone = Aim(tuple(one.id for one in targets))
    if who.condition(PRONE) or (is_long and routes.goal_for(fight, who, definition, everyone)):
        fields.append(_STAYING)
    return offer_for(who, cmd.Attack, source.name, *fields, *dice, hint=hint, weapon=source.name)


@remembered
def _throws_dice(definition: d.Definition) -> bool:
    return any(isinstance(one, _DICEY) for one in effects.parts(definition.do, d.BaseStep))


def _moves(fight: Fight, who: Combatant, deed: Deed | None, for_bot: bool) -> Iterator[Offer]:
    if routes.can_stand_up(fight, who):
        hint, weight = f"{d20.walking.standing_up_ft(fight, who)} ft", float(deed == Deed())
        offer = offer_for(who, cmd.Move, "Stand up", weight=weight, hint=hint)
        yield replace(offer, key=f"stand_up/{who.id}")
    if who.place is not None and (feet := budget.feet_left(fight, who)):
        to = deed.to if deed else None
        where = PlaceField("to", "To", to or who.place)
        fields: list[Field] = [where, _CRAWLING] if who.condition(PRONE) else [where]
        if not for_bot and d20.jumping.could_help(fight, who):
            longest = min(feet, d20.jumping.longest_ft(fight, who, movement.has_run_up(fight, who)))
            fields.append(one_of("jumps", "How", {False: "Walk", True: f"Jump up to {longest} ft"}))
        yield offer_for(
            who, cmd.Move, "Move", *fields, weight=float(bool(to)), hint=f"{feet} ft left"
        )


def _other_actions(
    fight: Fight, who: Combatant, usable: list[Source], tactics: Tactics
) -> Iterator[Offer]:
    actions = (one for one in usable if one.definition.takes == "action")
    what: dict[str | None, str] = {one.name: one.name for one in actions}
    what |= {None: "A move"} if fight.board else {}
    if what:
        form = one_of("action", "What", what), TextField("when", "When", "a foe comes into range")
        yield offer_for(who, cmd.Ready, "Ready", *form, hint="to use later, as your reaction")
    if tactics.foes and not effects.action_named(fight, who, one_offs.PLACEHOLDER):
        fields = one_offs.one_off_form(tactics.foes[0].id, fight.ruleset.conditions)
        rounds = NumberField("rounds", "Rounds (0: no end)", 1, 0, 100)
        yield offer_for(who, cmd.OneOff, "One-off", *fields, rounds, hint="its own roll and effect")
    words = TextField("text", "What", "Something bold")
    yield offer_for(who, cmd.Attempt, "Something else", words, hint="the GM settles it")
