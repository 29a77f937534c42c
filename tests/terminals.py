"""`fightlog play` in a process of its own, with a test at its keyboard."""

import asyncio
import re
from asyncio.subprocess import PIPE, STDOUT
from contextlib import asynccontextmanager

from tests.servers import FIGHTLOG

PATIENCE_S = 30


class Terminal:
    def __init__(self, process):
        self.process = process
        self.printed = ""

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())

    async def prints(self, words):
        """Reads on to a row with these words, and gives all that it read."""
        since = len(self.printed)
        async with asyncio.timeout(PATIENCE_S):
            while words not in self.printed[since:]:
                row = await self.process.stdout.readline()
                assert row, f"it ended without {words!r}:\n{self.printed[-2000:]}"
                self.printed += row.decode()
        return self.printed[since:]

    async def has_printed(self, words):
        if words not in self.printed:
            await self.prints(words)

    async def number_of(self, label):
        """Off the list, as a player would. It is asked for until it has caught up."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                self.type("all", "who nobody at all")
                listed = (await self.prints("Nobody here is called that.")).rpartition("\n\n")[2]
                if row := re.search(rf"(?m)^ *(\d+)\. {re.escape(label)}( \[| - |$)", listed):
                    return row[1]

    async def leaves(self):
        """Its exit status, once its input has ended."""
        rest, _ = await asyncio.wait_for(self.process.communicate(b"quit\n"), PATIENCE_S)
        self.printed += rest.decode()
        return self.process.returncode


@asynccontextmanager
async def terminal_at(link, stdin=PIPE):
    process = await asyncio.create_subprocess_exec(
        *FIGHTLOG, "play", link, stdin=stdin, stdout=PIPE, stderr=STDOUT
    )
    try:
        terminal = Terminal(process)
        await terminal.prints("Your seat")
        yield terminal
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()
