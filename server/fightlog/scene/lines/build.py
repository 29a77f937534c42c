"""The log as lines, built up for each audience from what it could see at the time."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import cast

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from fightlog.core.commit_traits import LOG_EVENTS
from fightlog.core.draft import Step
from fightlog.core.history import History
from fightlog.core.snapshot import AppliedCommit, is_undoable
from fightlog.scene.evolve import is_scene_event
from fightlog.scene.lines.attribution import action_id, actions_in
from fightlog.scene.lines.cues import cue_for
from fightlog.scene.lines.describe import describe_scene
from fightlog.scene.lines.describe_log import describe_log_event
from fightlog.scene.lines.types import Account, Audience, Working, mentioned
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog.scene.views.effect_display import display_of
from fightlog.scene.views.masking import Mask
from fightlog.scene.views.preparation import is_preparation
from fightlog.scene.views.visibility import better_informed_player, clearance, put_in_words, seen_in
from fightlog_schemas.actions import ActionMarked, ActionRef
from fightlog_schemas.base import SPECTATOR, Actor, Event
from fightlog_schemas.log import Commit, LogEvent
from fightlog_schemas.scene_events import Corrected
from fightlog_schemas.terms import Term, Total
from fightlog_schemas.views import Line, Mark, Sum

LATEST_LINES = 200
LATEST_BYTES = 384 * 1024
FURTHEST_BACK = 2048


class PreparedLine(Struct, dict=True):
    """An account with its setting: worked out once, then filtered for each audience."""

    account: Account
    step: Step[AnyFight]
    commit: Commit[Event]
    marks: tuple[Mark, ...]
    action: ActionRef | None
    action_id: str | None
    corrects: Corrected | None
    outcome: AnyFight

    @cached_property
    def in_public(self) -> Line | None:
        return _line_if_allowed(SPECTATOR, self)

    @cached_property
    def involved(self) -> list[AnyCombatant]:
        account, everyone = self.account, self.step.after.combatants
        behind = (key for working in account.sums for key in (working.roller, working.about))
        keys = dict.fromkeys((*mentioned(account.text), account.about, *behind))
        return [everyone[key] for key in keys if key and key in everyone]

    @cached_property
    def better_informed(self) -> set[str | None]:
        """The players whose line may differ from the public's."""
        account, step = self.account, self.step
        touched: dict[str | None, Audience] = dict.fromkeys(mentioned(account.text), "public")
        touched[account.about] = account.audience
        for working in account.sums:
            about = working.about or account.about
            touched.setdefault(working.roller, "public")
            if working.audience == "owner" or about not in touched:
                touched[about] = working.audience
        better_informed: set[str | None] = {*account.whisper}
        for everyone in step.before.combatants, step.after.combatants:
            for key, audience in touched.items():
                if key and (who := everyone.get(key)) and who.player:
                    better_informed.add(better_informed_player(who, audience))
            for key in (account.cue.by, *account.cue.on) if account.cue else ():
                if key and (who := everyone.get(key)) and who.player:
                    is_open = (who.secrecy.presence, who.secrecy.health) == ("shown", "exact")
                    better_informed.add(
                        better_informed_player(who, "public" if is_open else "owner")
                    )
        return better_informed


def describe_commit(ruleset: AnyRuleset, applied: AppliedCommit[AnyFight]) -> list[PreparedLine]:
    commit = applied.commit
    marks: tuple[Mark, ...] = ()
    if commit.cause == "timeout" or commit.cause == "bot":
        marks = (commit.cause,)
    described = [_describe(ruleset, step, commit) for step in applied.steps]
    if not any(described):
        return []
    prepared, corrects, outcome = [], None, applied.steps[-1].after
    for step, accounts, action in zip(
        applied.steps, described, actions_in(applied, described), strict=True
    ):
        if isinstance(step.event, Corrected):
            corrects = step.event
        if not accounts:
            continue
        # A correction is one more thing that comes of the action which it names.
        named = corrects.action if corrects else None
        its_id = (named or action_id(action, applied.snapshot.secret)) if action else None
        ruled: tuple[Mark, ...] = ("ruling",) if action and action.ruled else ()
        for account in accounts:
            cited = replace(account, cites=corrects.cites) if corrects else account
            its_marks = marks + ruled + _dice_marks(account)
            prepared.append(
                PreparedLine(cited, step, commit, its_marks, action, its_id, corrects, outcome)
            )
    return prepared


def describe_commits(
    ruleset: AnyRuleset, commits: Iterable[AppliedCommit[AnyFight]]
) -> list[PreparedLine]:
    return [line for applied in commits for line in describe_commit(ruleset, applied)]


def _describe(ruleset: AnyRuleset, step: Step[AnyFight], commit: Commit[Event]) -> list[Account]:
    event, before, after = step.event, step.before, step.after
    if type(event) is ActionMarked:
        return []
    if type(event) in LOG_EVENTS:
        return [*describe_log_event(cast(LogEvent, event), commit)]
    accounts = [*ruleset.describe(event, before, after)]
    if is_scene_event(type(event)):
        retold = ruleset.effects.display.retell(event, before, after) if ruleset.effects else None
        accounts += describe_scene(ruleset, event, before, after) if retold is None else retold
    elif ruleset.effects:
        accounts += ruleset.effects.describe(event, before, after)
    return accounts


def lines_for(actor: Actor, prepared: Iterable[PreparedLine]) -> list[Line]:
    """One that the public has too is the public's own object, so that it is encoded once."""
    lines, is_gm, seat = [], actor.role == "gm", actor.role == "player" and actor.seat
    for one in prepared:
        line = one.in_public
        if is_gm or (seat and seat in one.better_informed):
            own = _line_if_allowed(actor, one)
            line = line if own == line else own
        if line:
            lines.append(line)
    return lines


def _read_alone(ruleset: AnyRuleset, applied: AppliedCommit[AnyFight], actor: Actor) -> list[Line]:
    """With nobody to share the GM's lines with, the public's need not be made as well."""
    prepared = describe_commit(ruleset, applied)
    if actor.role == "gm":
        return [_line(actor, one) for one in prepared]
    return lines_for(actor, prepared)


def story(
    ruleset: AnyRuleset, history: History[AnyFight], actor: Actor, first: int, last: int
) -> Iterator[Line]:
    for applied in history.replay(first, last):
        yield from _read_alone(ruleset, applied, actor)


def latest_lines(
    ruleset: AnyRuleset, history: History[AnyFight], actor: Actor, last: int
) -> tuple[Line, ...]:
    """The lines that lead up to a commit, at a cost that does not grow with the log."""
    commits = islice(history.replay_backwards(last), FURTHEST_BACK)
    backwards = (
        line for applied in commits for line in reversed(_read_alone(ruleset, applied, actor))
    )
    lines: list[Line] = []
    room_bytes = LATEST_BYTES
    for line in islice(backwards, LATEST_LINES):
        room_bytes -= len(encode(line))
        if room_bytes < 0 and lines:
            break
        lines.append(line)
    return tuple(reversed(lines))


def _dice_marks(account: Account) -> tuple[Mark, ...]:
    """A reader learns that a die was not rolled by the server, even of a sum kept from them."""
    sources = {d.source for one in account.sums for term in one.total.terms for d in term.dice}
    if sources <= {"rolled"}:
        return ()
    marks: tuple[Mark, ...] = ("entered", "overridden")
    return tuple(mark for mark in marks if mark in sources)


def _allowed(actor: Actor, audience: Audience, about: str | None, step: Step[AnyFight]) -> bool:
    """As the actor saw it after the step, or else before."""
    if actor.role == "gm":
        return True
    if about is None:
        return audience == "public"
    for fight in step.after, step.before:
        if (who := fight.combatants.get(about)) and (cleared := clearance(actor, who)):
            return audience in cleared
    return False


def _line_if_allowed(actor: Actor, prepared: PreparedLine) -> Line | None:
    return _line(actor, prepared) if _may_read(actor, prepared.account, prepared.step) else None


def _may_read(actor: Actor, account: Account, step: Step[AnyFight]) -> bool:
    if actor.role != "gm" and is_preparation(step, account):
        return False
    is_whispered = actor.role == "player" and actor.seat in account.whisper
    return is_whispered or _allowed(actor, account.audience, account.about, step)


def _line(actor: Actor, prepared: PreparedLine) -> Line:
    account, step, marks = prepared.account, prepared.step, prepared.marks
    if actor.role == "gm" and not _may_read(SPECTATOR, account, step):
        marks = (*marks, "secret")
    sums = {
        place: _sum(actor, working, account, step)
        for place, working in enumerate(account.sums)
        if _allowed(actor, working.audience, working.about or account.about, step)
    }
    text, cue, rule = account.text, None, account.rule
    if account.tone != "speech" and not step.event.is_talk:
        mask = Mask(actor, step.after, [who.id for who in prepared.involved])
        if mask.phrases:
            text = mask(text)
            sums = {
                place: replace(one, label=mask(one.label), total=mask.total(one.total))
                for place, one in sums.items()
            }
        cue = cue_for(actor, account.cue, step, sums, mask) if account.cue else None
    shown = tuple(sums.values())
    if actor.role != "gm" and (display := display_of(step.after)):
        rules = {rule, *[term.rule for one in shown for term in one.total.terms]}
        cited = {one: display.cited_as(step.after, actor, one, prepared.involved) for one in rules}
        if [*cited] != [*cited.values()]:
            rule, shown = cited[rule], tuple(_as_cited(one, cited) for one in shown)
    return Line(
        seq=prepared.commit.seq,
        at_ms=prepared.commit.at_ms,
        time=step.after.now,
        text=put_in_words(text, actor, step.after, step.before, then=prepared.outcome),
        tone=account.tone,
        sums=shown,
        marks=marks,
        rule=rule,
        undoable=is_undoable(step.event),
        cites=account.cites,
        whisper=account.whisper,
        action=prepared.action_id,
        cue=cue,
    )


def _as_cited(one: Sum, cited: Mapping[str, str]) -> Sum:
    """`cited` has what the reader is given for each rule's id."""
    terms = tuple(replace(term, rule=cited[term.rule]) for term in one.total.terms)
    return replace(one, total=Total(one.total.value, terms))


def _sum(actor: Actor, working: Working, account: Account, step: Step[AnyFight]) -> Sum:
    total, about = working.total.under(account.rule), working.about or account.about
    thrower = (working.roller or about) if total.dice else None
    game, who = step.after.ruleset, step.after.combatants.get(thrower or "")
    if not game.foes_roll and who and who.side == "foes":
        thrower = None
    roller = thrower if thrower and seen_in(actor, thrower, step.after, step.before) else None
    if about is None or working.itemised or _allowed(actor, "side", about, step):
        return Sum(working.label, total, roller)
    rolled = [term for term in total.terms if term.dice]
    rest = total.value - sum(term.value for term in rolled)
    modifiers = [Term("modifiers", rest, account.rule)] if rest else []
    return Sum(working.label, Total.of(*rolled, *modifiers), roller)
