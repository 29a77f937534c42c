"""The odds of each kind of roll. A foe's numbers are used only for one who may know them."""

from collections.abc import Callable, Iterator, Sequence

from fightlog import effects, scene
from fightlog.d20.combat import hiding
from fightlog.d20.combat.rolls import D20Roll, Prospect, in_words, prospect_of
from fightlog.scene.state import AnyDraft
from fightlog_schemas.base import Actor
from fightlog_schemas.effects.definitions import Save
from fightlog_schemas.odds import Odds
from fightlog_schemas.terms import Total

LIKELY_ACS = (10, 12, 15, 18, 20)
LIKELY_DCS = (5, 10, 15, 20, 25)
LIKELY_BONUSES = (-2, 0, 3, 6, 9)
HITS = ("critical", "hit")
_WORDS = ("failure", "success")
_UNSAVED = "fails to save"

ToHit = Callable[[Sequence[str], int, int], scene.Chances]
"""The game's outcomes for an attack, from its dice, its bonus and the AC."""


def of_attack(draft: AnyDraft, actor: Actor, roll: D20Roll, ac: Total, to_hit: ToHit) -> Odds:
    prospect, target = (
        prospect_of(draft.state, roll),
        draft.state.combatants[roll.moment.victim or ""],
    )
    bonus = _bonus(draft, prospect, "attack")
    title = f"{roll.use.name} at {target.name}, {'+'.join(prospect.dice)}{bonus:+}"

    def against(number: int) -> scene.Chances:
        return to_hit(prospect.dice, bonus, number)

    if scene.may_know(actor, "side", target):
        return scene.plain_odds(f"{title} against AC {ac.value}", against(ac.value), HITS)
    return scene.odds_against_each(title, "AC {}", LIKELY_ACS, against, HITS)


def of_own_roll(draft: AnyDraft, roll: D20Roll, title: str, dc: int | None) -> Odds:
    """A check or a save, as its roller sees it. `dc` is None where it is a secret."""
    prospect = prospect_of(draft.state, roll)
    if prospect.modified.fails:
        return scene.plain_odds(title, scene.over_every_roll(lambda: "failure"), ["success"])
    return of_test(draft, title, prospect.dice, _bonus(draft, prospect, roll.moment.tags[0]), dc)


def of_test(draft: AnyDraft, title: str, dice: Sequence[str], bonus: int, dc: int | None) -> Odds:
    def against(number: int) -> scene.Chances:
        return _to_pass(draft, dice, bonus, number)

    title = f"{title}, {'+'.join(dice)}{bonus:+}"
    if dc is None:
        return scene.odds_against_each(title, "DC {}", LIKELY_DCS, against, ["success"])
    return scene.plain_odds(f"{title} against DC {dc}", against(dc), ["success"])


def of_forced_save(draft: AnyDraft, actor: Actor, roll: D20Roll) -> Odds:
    """A save, as the one who forces it sees it."""
    prospect, moment = prospect_of(draft.state, roll), roll.moment
    dc = moment.against.value if moment.against else 0
    title = f"{prospect.roller.name}: {moment.tags[1].title()} save against DC {dc}"
    if prospect.modified.fails:
        return scene.plain_odds(title, scene.over_every_roll(lambda: _UNSAVED), [_UNSAVED])

    def adding(bonus: int) -> scene.Chances:
        saving = _to_pass(draft, prospect.dice, bonus, dc)
        return {"saves": saving["success"], _UNSAVED: saving["failure"]}

    if scene.may_know(actor, "side", prospect.roller):
        return scene.plain_odds(title, adding(_bonus(draft, prospect, "save")), [_UNSAVED])
    return scene.odds_against_each(title, "{:+}", LIKELY_BONUSES, adding, [_UNSAVED])


def of_save_or_check(draft: AnyDraft, actor: Actor, roll: D20Roll) -> Odds:
    """Its DC is known to the side of whoever set it."""
    fight, moment = draft.state, roll.moment
    setter = fight.combatants.get(effects.dc_setter(fight, roll) or "")
    is_known, who = scene.may_know(actor, "side", setter), fight.combatants[roll.tested or ""]
    if isinstance(roll.step, Save) and is_known:
        return of_forced_save(draft, actor, roll)
    test = f"{roll.step.save} save" if isinstance(roll.step, Save) else moment.tags[-1]
    dc = moment.against.value if moment.against and is_known else None
    return of_own_roll(draft, roll, f"{who.name}: {in_words(test)}", dc)


def of_deed(
    draft: AnyDraft, actor: Actor, roll: D20Roll, resistance: D20Roll | None = None
) -> Iterator[Odds]:
    """One who is watched cannot hide, and has no odds."""
    fight, is_gm = draft.state, actor.role == "gm"
    who = fight.combatants[roll.moment.actor or ""]
    if resistance:
        yield of_contest(draft, actor, roll, resistance)
    elif roll.deed == "search":
        hiders = hiding.hiders_in_view(fight, who) if is_gm else []
        dc = min((hiding.dc_to_find(fight, hider) for hider in hiders), default=None)
        yield of_own_roll(draft, roll, "Perception", dc)
    elif not hiding.is_watched(fight, who, knowingly=not is_gm):
        yield of_own_roll(draft, roll, "Stealth", hiding.dc_to_hide(fight, who) if is_gm else None)


def of_contest(draft: AnyDraft, actor: Actor, deed: D20Roll, resistance: D20Roll) -> Odds:
    own, theirs = prospect_of(draft.state, deed), prospect_of(draft.state, resistance)
    bonus, count = _bonus(draft, own, "check"), len(own.dice)
    title = f"{resistance.resists.title()} {theirs.roller.name}, {'+'.join(own.dice)}{bonus:+}"

    def resisted_at(their_bonus: int) -> scene.Chances:
        def outcome(*totals: int) -> str:
            return _WORDS[sum(totals[:count]) + bonus > sum(totals[count:]) + their_bonus]

        return scene.over_every_roll(outcome, *own.dice, *theirs.dice, outcomes=_WORDS)

    if scene.may_know(actor, "side", theirs.roller):
        return scene.plain_odds(title, resisted_at(_bonus(draft, theirs, "check")), ["success"])
    title = f"{title}, by its skill"
    return scene.odds_against_each(title, "{:+}", LIKELY_BONUSES, resisted_at, ["success"])


def _to_pass(draft: AnyDraft, dice: Sequence[str], bonus: int, dc: int) -> scene.Chances:
    ties = draft.state.options.ties_succeed
    return scene.over_every_roll(
        lambda *totals: _WORDS[scene.meets(sum(totals) + bonus, dc, ties)], *dice, outcomes=_WORDS
    )


def _bonus(draft: AnyDraft, prospect: Prospect, purpose: str) -> int:
    granted = scene.take_bonuses(draft, prospect.roller.id, purpose)
    return Total.of(*prospect.terms, *prospect.modified.flat, *granted).value
