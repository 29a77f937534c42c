"""Players before spectators, across all the tables of a node."""

from asyncio import sleep

STEP_ASIDE_S = 0.002


class RightOfWay:
    """A command holds it, in a `with`, from when it is read until it has been shown.

    A command takes many turns of the event loop, and would wait on the crowd in each of them.
    """

    def __init__(self) -> None:
        self._commands = 0

    def __enter__(self) -> None:
        self._commands += 1

    def __exit__(self, *_: object) -> None:
        self._commands -= 1

    async def give(self) -> None:
        """Never for long, so that a node which is always busy still gets round its crowds."""
        await sleep(STEP_ASIDE_S if self._commands else 0)
