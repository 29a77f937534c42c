"""What happens in a conversation, and what its prompts carry."""

from typing import ClassVar, Literal

from fightlog.rulesets.notdnd.commands import RestLength
from fightlog.rulesets.notdnd.conversation.checks import Check, Declaration
from fightlog_schemas.base import Count, Event, Id, Name, Record, Text
from fightlog_schemas.terms import Total


class Declared(Event, frozen=True, tag="declared"):
    declaration: Declaration


class Settled(Event, frozen=True, tag="settled"):
    number: Count
    succeeded: bool
    text: Text


class Called(Event, frozen=True, tag="called"):
    """New checks, which take the place of the declaration or check numbered `replaces`."""

    reveals: ClassVar[bool] = True

    checks: tuple[Check, ...]
    replaces: Count | None
    whole_party: bool


class Suggested(Event, frozen=True, tag="suggested"):
    """The skills now wanted on a check. Any others no longer count on it."""

    number: Count
    skills: tuple[Name, ...]


class SkillQuestioned(Event, frozen=True, tag="skill_questioned"):
    combatant: Id
    skill: Name


class SkillExplained(Event, frozen=True, tag="skill_explained"):
    combatant: Id
    skill: Name
    text: Text


class SkillJudged(Event, frozen=True, tag="skill_judged"):
    """`already` is a yes that the GM gave on an earlier roll of this kind."""

    number: Count
    skill: Name
    verdict: Literal["yes", "always", "already", "no"]


class SkillRevoked(Event, frozen=True, tag="skill_revoked"):
    combatant: Id
    skill: Name


class Rolled(Event, frozen=True, tag="rolled"):
    number: Count
    total: Total
    succeeded: bool


class Dropped(Event, frozen=True, tag="dropped"):
    """A declaration or check came to nothing. It is `moot` if its people or place have gone."""

    number: Count
    why: Literal["withdrawn", "called_off", "moot"]


class Overcome(Event, frozen=True, tag="overcome"):
    combatant: Id


class Tended(Event, frozen=True, tag="tended"):
    combatant: Id
    power: Name
    target: Id


class Rested(Event, frozen=True, tag="rested"):
    length: RestLength


class LevelAwarded(Event, frozen=True, tag="level_awarded"):
    combatant: Id


class LevelledUp(Event, frozen=True, tag="levelled_up"):
    combatant: Id
    level: Count
    hp: Total


class SkillProposed(Event, frozen=True, tag="skill_proposed"):
    combatant: Id
    skill: Name


class SkillLearnt(Event, frozen=True, tag="skill_learnt"):
    combatant: Id
    skill: Name


class SkillDeclined(Event, frozen=True, tag="skill_declined"):
    combatant: Id
    skill: Name


EVENTS = (
    *(Declared, Settled, Called, Rolled, Dropped, Overcome, Tended),
    *(Suggested, SkillQuestioned, SkillExplained, SkillJudged, SkillRevoked),
    *(Rested, LevelAwarded, LevelledUp, SkillProposed, SkillLearnt, SkillDeclined),
)


class Suggestion(Record, frozen=True, tag="suggestion"):
    """A skill under discussion for a check (ND-6)."""

    number: Count
    skill: Name


class Proposal(Record, frozen=True, tag="proposal"):
    """A made-up skill that waits for the GM's approval (ND-13)."""

    combatant: Id
    skill: Name
