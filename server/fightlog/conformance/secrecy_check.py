"""Two fights that differ only in a secret must look the same, until the secret affects play."""

import re
from typing import Any

import msgspec
from msgspec.structs import replace

from fightlog.conformance.preparation_check import preparations_do_not_show
from fightlog.conformance.random_play import COMMANDS, Move, moves, require
from fightlog.conformance.secret_cases import looking_like, secret_cases
from fightlog.core.snapshot import AppliedCommit
from fightlog.rehearsal import Rehearsal
from fightlog.scene.lines.build import describe_commits, lines_for
from fightlog.scene.lines.types import mention
from fightlog.scene.lines.walks import Telling, telling_of, walks_for
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyCombatant, AnyFight
from fightlog.scene.views.visibility import board_as_known, is_from_the_unseen
from fightlog_clients.choosing import fill
from fightlog_schemas.base import GM, SPECTATOR, Actor
from fightlog_schemas.combatants import Condition
from fightlog_schemas.offers import Offer
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Begin, Open, SetGauge, Whisper

# Seqs show how often the GM acted, which is allowed. Prompts' ids begin with one.
_SEQS = re.compile(
    r'"(?:action":"[^"]*"|(?:seq|marker|cites|revision|last_step)":\d+|undone":\[[][\d,]*\]|p\d+-)'
)
_PROMPT_SEQ = re.compile(r"^p\d+(?=-)")
_REVEALS_ANY_SECRET = "set_secrecy", "hand_over", "rewind"


def secrets_do_not_show(ruleset: AnyRuleset, opening: Open[Any, Any], seed: int) -> None:
    """Names, health, features, hiding, whispers, preparations, and whatever is under fog."""
    for secret in secret_cases(ruleset, opening):
        twins = Rehearsal(ruleset, secret.plain, seed), Rehearsal(ruleset, secret.other, seed)
        is_kept = secret.plain.recruits != secret.other.recruits
        keeper = list(twins[1].fight.combatants)[-1] if is_kept else ""
        was_hidden = _presence(twins[1].fight, keeper) == "hidden"
        for twin, words in zip(twins, secret.whispers, strict=False):
            twin.send(GM, Whisper("A confidant", words))
        _compare(twins, [[*t.history.replay(1, t.history.head.seq)] for t in twins], secret.name)
        if secret.is_wounded:
            _compare(twins, [_wound(twin, keeper) for twin in twins], secret.name)
        for move in moves(twins[0], seed, COMMANDS // 4 if secret.is_brief else COMMANDS):
            if move[1].command["type"] in (*_REVEALS_ANY_SECRET, *secret.revealed_by):
                continue
            commits = _play_both(twins, move, secret.name)
            if commits is None or _affects_play(twins, commits[1], keeper, was_hidden):
                break
            _compare(twins, commits, secret.name)
    preparations_do_not_show(ruleset, opening, seed)


def _wound(twin: Rehearsal, keeper: str) -> list[AppliedCommit[AnyFight]]:
    health = next(iter(twin.fight.combatants[keeper].gauges))
    return [*twin.send(GM, Begin()), *twin.send(GM, SetGauge(keeper, health, 1, "subtract"))]


def _play_both(
    twins: tuple[Rehearsal, Rehearsal], move: Move, secret: str
) -> list[list[AppliedCommit[AnyFight]]] | None:
    """None when the GM, who knows the secret, cannot make the same move in both."""
    actor, offer, values = move
    command = fill(offer, values)
    if (mirrored := _for_the_twin(twins, actor, offer, command)) is None:
        return None
    commands = command, mirrored
    commits, refusals = [], []
    for twin, sent in zip(twins, commands, strict=True):
        try:
            commits.append(twin.send(actor, sent))
            refusals.append("")
        except Refusal as refusal:
            require(refusal.reason != "ruleset_failed", f"{sent} fails: {refusal.__cause__!r}")
            commits.append([])
            refusals.append(refusal.message)
    if actor.role != "gm":
        require(refusals[0] == refusals[1], f"A refusal gives away {secret}: {refusals}")
    return commits if bool(refusals[0]) == bool(refusals[1]) else None


def _for_the_twin(
    twins: tuple[Rehearsal, Rehearsal], actor: Actor, offer: Offer, command: dict[str, Any]
) -> dict[str, Any] | None:
    """The same command, but for its seqs. None if the twin has no such offer."""
    if "revision" in command and (who := twins[1].fight.combatants.get(command["combatant"])):
        return command | {"revision": who.revision}
    if not (with_seqs := [key for key in ("prompt", "last_step") if key in offer.command]):
        return command
    key = _PROMPT_SEQ.sub("", offer.key)
    alike, twin_alike = (
        [o for o in twin.view(actor).offers if _PROMPT_SEQ.sub("", o.key) == key] for twin in twins
    )
    if len(alike) != len(twin_alike):
        return None
    fixed = twin_alike[alike.index(offer)].command if alike else command
    return command | {name: fixed[name] for name in with_seqs}


def _affects_play(
    twins: tuple[Rehearsal, Rehearsal],
    commits: list[AppliedCommit[AnyFight]],
    keeper: str,
    was_hidden: bool,
) -> bool:
    """Whether the fights themselves have parted, or a hidden foe has done something to someone."""
    for one in describe_commits(twins[1].ruleset, commits):
        hidden = (who := one.step.after.combatants.get(keeper)) is not None and who.unseen
        aimed_out = one.account.about != keeper and one.account.audience == "public"
        if hidden and aimed_out and mention(keeper) in one.account.text:
            return True
    # A hidden foe that shows itself has been seen, even if it hides again within the command.
    states = [step.after for applied in commits for step in applied.steps]
    if was_hidden and any(_presence(fight, keeper) not in ("hidden", None) for fight in states):
        return True
    plain, other = (_truth(twin, keeper) for twin in twins)
    return plain != other and _outward(plain) != _outward(other)


def _presence(fight: AnyFight, combatant: str) -> str | None:
    return who.secrecy.presence if (who := fight.combatants.get(combatant)) else None


def _truth(twin: Rehearsal, keeper: str) -> object:
    """The fight as it really is, but for the secret itself."""
    fight = twin.fight
    combatants = [
        replace(looking_like(who, ""), gauges={}, portrait=None, definitions=())
        if who.id == keeper
        else replace(who, name=_name_in_public(who), known_as=None)
        for who in (_as_it_shows(fight, one) for one in fight.combatants.values())
        if who.id != keeper or not who.unseen
    ]
    asked = [(prompt.combatant, prompt.holds) for prompt in fight.prompts.values()]
    waiting = twin.ruleset.situation(fight).waiting
    board = board_as_known(fight, SPECTATOR)
    return fight.phase, fight.now, board, combatants, asked, waiting


def _name_in_public(who: AnyCombatant) -> str:
    return "" if who.unseen else who.secrecy.alias or who.known_as or who.name


def _as_it_shows(fight: AnyFight, who: AnyCombatant) -> AnyCombatant:
    """An instance's id counts the events before it, and its values may be a secret's numbers."""
    shown = (one for one in who.conditions if not is_from_the_unseen(fight, SPECTATOR, one))
    return replace(who, conditions=tuple(Condition(c.name, c.ends_at, c.until_acts) for c in shown))


def _compare(
    twins: tuple[Rehearsal, Rehearsal], commits: list[list[AppliedCommit[AnyFight]]], secret: str
) -> None:
    tellings = [[telling_of(twins[0].ruleset, one) for one in own] for own in commits]
    players = [actor for actor in twins[0].seats() if actor.role == "player"]
    outsiders: list[Actor] = [*players[:2], SPECTATOR]
    for actor in outsiders:
        sent = [_sent(twin, actor, own) for twin, own in zip(twins, tellings, strict=True)]
        if sent[0] == sent[1]:
            continue
        one, other = (_SEQS.sub("#", text.decode()) for text in sent)
        if one != other:
            at = next(i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
            near = slice(max(0, at - 150), at + 100)
            require(False, f"{actor.seat} can tell {secret}:\n{one[near]}\n{other[near]}")


def _sent(twin: Rehearsal, actor: Actor, tellings: list[Telling]) -> bytes:
    """The view, the lines with their cues, and the walks."""
    lines = [line for one in tellings for line in lines_for(actor, one.lines)]
    return msgspec.json.encode((twin.view(actor), lines, walks_for(actor, tellings)))


def _outward(value: object) -> str:
    return _SEQS.sub("#", msgspec.json.encode(value).decode())
