"""Who or what set the rules going."""

from fightlog.core.snapshot import AppliedCommit
from fightlog.history.context import Case
from fightlog.history.indexed_lines import Heard
from fightlog.scene.state import AnyFight
from fightlog.scene.views.visibility import controls, may_know
from fightlog_schemas.base import GM, Actor
from fightlog_schemas.enquiries import Impetus
from fightlog_schemas.log import LogEvent


def impetus_of(case: Case, page: AppliedCommit[AnyFight], heard: list[Heard]) -> Impetus:
    """For a commit that the rules did not make by themselves."""
    commit = page.commit
    by = _sender_as_known(case.actor, page, heard)
    # Only a line's marks tell a player that a stand-in moved.
    is_told = heard or case.actor.role == "gm" or commit.cause == "pace"
    cause = commit.cause if is_told else "person"
    who = "the GM" if by == GM else by.seat
    match cause:
        case "pace":
            return Impetus(commit.seq, cause, None, "The running clock moved on.")
        case "timeout":
            text = f"Time ran out for {who}, so the default was taken."
        case "bot":
            text = f"A bot gave the command for {who}."
        case _:
            text = f"The command came from {who}."
    return Impetus(commit.seq, cause, by.seat, text)


def _sender_as_known(actor: Actor, page: AppliedCommit[AnyFight], heard: list[Heard]) -> Actor:
    """A foe's card says that it is the GM's, even when a player runs it. So does this."""
    by = page.commit.by or GM
    if by.role != "player" or by == actor:
        return by
    theirs = [who for who in page.snapshot.state.combatants.values() if controls(by, who)]
    in_the_open = {who.id for who in theirs if may_know(actor, "side", who)}
    acts_openly = len(in_the_open) == len(theirs) or any(
        one.told.account.about in in_the_open
        or one.told.step.event.is_talk
        or isinstance(one.told.step.event, LogEvent)
        for one in heard
    )
    return by if acts_openly else GM
