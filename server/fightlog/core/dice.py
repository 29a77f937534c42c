"""The dice of one commit: keyed, or entered by a person."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping

from fightlog.core.epochs import keyed_face
from fightlog.core.notation import Expression, evaluate, parse
from fightlog.core.notation.tree import faces_of
from fightlog_schemas.limits import Limits
from fightlog_schemas.log import Draw
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.terms import Die, Sides, Source, Total

Counts = Mapping[tuple[str, str], int]
"""How many keyed dice each roller has thrown for each purpose, on the live timeline."""


class EnteredDice:
    """Faces that a person entered. They stand in for the next dice that are theirs to roll."""

    def __init__(
        self, faces: Iterable[int], source: Source, rolls_for: Callable[[str], bool]
    ) -> None:
        self.faces = deque(faces)
        self._source: Source = source
        self._rolls_for = rolls_for

    def take(self, roller: str, sides: Sides) -> Die | None:
        if not self.faces or not self._rolls_for(roller):
            return None
        face, faces = self.faces.popleft(), faces_of(sides)
        if face not in faces:
            raise Refusal("illegal", f"A d{sides} shows {faces[0]} to {faces[-1]}, not {face}.")
        return Die(sides, face, self._source)


class Dice:
    def __init__(
        self, key: bytes, counts: Counts, entered_dice: EnteredDice, limits: Limits
    ) -> None:
        self.draws: list[Draw] = []
        self._key = key
        self._counts = counts
        self._thrown: dict[tuple[str, str], int] = {}
        self._entered = entered_dice
        self._limits = limits

    @property
    def has_spare_faces(self) -> bool:
        """Whether some entered face is still waiting for a die."""
        return bool(self._entered.faces)

    def throw(self, sides: Sides, roller: str, purpose: str) -> Die:
        """`purpose` is a fixed word, never a target or a weapon, so a retry throws the same."""
        die = self._entered.take(roller, sides)
        if die is None:
            pair = roller, purpose
            count = self._thrown.get(pair, self._counts.get(pair, 0))
            self._thrown[pair] = count + 1
            die = Die(sides, keyed_face(self._key, roller, purpose, count, sides))
        self.draws.append(Draw(roller, purpose, sides, die.face, die.source))
        return die

    def roll(self, dice: str | Expression, roller: str, purpose: str) -> Total:
        expression = parse(dice, self._limits) if isinstance(dice, str) else dice
        terms = evaluate(expression, lambda sides: self.throw(sides, roller, purpose), self._limits)
        return Total.of(*terms)
