"""Telling the story as it happens, while taking what is typed."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fightlog_clients.choosing import fill
from fightlog_clients.client import Client
from fightlog_clients.formatting import format_line
from fightlog_clients.terminal.cards import roster, sheet
from fightlog_clients.terminal.console import Keyboard, show
from fightlog_clients.terminal.forms import Cancelled, Form, has_area
from fightlog_clients.terminal.menu import Menu
from fightlog_schemas.frames import Lost, Nudged
from fightlog_schemas.odds import Catch
from fightlog_schemas.offers import Offer
from fightlog_schemas.refusals import Refusal
from fightlog_schemas.scene_commands import Narrate

LINES_ON_JOINING = 20
HELP = (
    "3          take offer 3, and be asked its details",
    "3!         take it as it is listed",
    "3?         its odds, as it is listed",
    "           at a question: Enter keeps [this], ! keeps all the rest, / goes back",
    "Enter      list what you can do now; `all` lists everything",
    "who        everyone in the fight; `who NAME` shows a sheet",
    "say WORDS  talk to the table",
    "undo       take back your last command",
    "quit       leave, and the fight goes on",
)


async def run_terminal(link: str) -> None:
    """Until the player leaves. A lost server is waited for, and a revoked link is raised."""
    async with Client(link, patience_s=None) as client:
        session = _Session(client, Keyboard())
        try:
            async with asyncio.TaskGroup() as tasks:
                watchers = [*map(tasks.create_task, (session.show_story(), session.show_signals()))]
                await session.read_commands()
                for task in watchers:
                    task.cancel()
        except* (Refusal, BrokenPipeError) as failures:
            raise failures.exceptions[0] from None


class _Session:
    def __init__(self, client: Client, keyboard: Keyboard) -> None:
        self._client = client
        self._keyboard = keyboard
        self._menu = Menu()
        self._encounter = ""
        self._shown_seq = 0
        self._due: set[str] = set()
        self._is_busy = False

    async def show_story(self) -> None:
        client = self._client
        if client.table.live is None:
            show("Spectators are delayed, and there is nothing to see yet.")
        while True:
            await client.until(lambda _: True)
            self._catch_up()
            await self._wait_for_change()

    async def show_signals(self) -> None:
        while True:
            match await self._client.signal():
                case Nudged():
                    show("* The GM is waiting for you.")
                case Lost(seq=seq):
                    show(f"* The server has lost what happened up to #{seq}. Type `who`.")

    async def read_commands(self) -> None:
        with suppress(EOFError):
            while (typed := await self._keyboard.line()).casefold() not in ("quit", "exit", "q"):
                await self._client.until(lambda _: True)
                self._catch_up()
                try:
                    await self._run_command(typed)
                except Refusal as refusal:
                    show(f"Refused: {refusal.message}")
                except Cancelled:
                    show("Nothing was sent.")
                self._catch_up()
            return
        if self._client.you.role == "spectator":  # They need no keyboard, and may have none.
            await asyncio.Future()

    async def _wait_for_change(self) -> None:
        client, seen = self._client, self._client.cursor
        await client.until(lambda _: client.cursor != seen or not client.connected)
        if not client.connected:
            show("* The connection is lost. Trying again.")
            await client.until(lambda _: client.connected)
            show("* Connected.")

    def _catch_up(self) -> None:
        client, view = self._client, self._client.view
        if client.cursor.encounter != self._encounter:
            self._encounter, self._menu, self._due = client.cursor.encounter, Menu(), set()
            seat = f"Your seat: {client.you.seat}. `help` says how to play."
            titles = {listed.id: listed.title for listed in client.table.encounters}
            show("", f"== {titles.get(self._encounter, view.title)} ==", seat, *roster(view))
            new_lines = client.lines[-LINES_ON_JOINING:]
        else:
            new_lines = [line for line in client.lines if line.seq > self._shown_seq]
        self._shown_seq = view.seq
        for line in new_lines:
            is_undone = any(first <= line.seq <= last for first, last in view.undone)
            show(format_line(line, is_undone and line.undoable))
        if not self._is_busy:
            due = {offer.key for offer in view.offers if offer.weight or offer.group == "request"}
            if due - self._due:
                self._list(everything=False)
            self._due = due

    async def _run_command(self, typed: str) -> None:
        view = self._client.view
        word, _, rest = typed.partition(" ")
        match word.casefold():
            case "" | "all":
                self._list(everything=bool(word))
            case "who":
                wanted = rest.strip().casefold()
                cards = [card for card in view.cards.values() if wanted in card.name.casefold()]
                sheets = [row for card in cards for row in sheet(view, card)]
                show(*(sheets or ["Nobody here is called that."]) if rest else roster(view))
            case "say" if rest:
                await self._client.act(Narrate(rest.strip()))
            case "undo" | "redo" as key:
                offer = next((offer for offer in view.offers if offer.key == key), None)
                # A move may have landed while the word was being typed.
                if offer and offer.label.casefold() != key and self._keyboard.is_interactive:
                    await self._confirm(f"{offer.hint} Go on?")
                await self._take(offer, f"There is nothing to {key}.", as_listed=True)
            case _ if picked := re.fullmatch(r"(\d{1,9})\.? *([!?]?)", typed):
                offer = self._menu.picked(view, int(picked[1]))
                absent = f"{picked[1]} is not on offer now. Enter lists what is."
                if offer and picked[2] == "?":
                    (odds,) = await self._client.weigh(fill(offer))
                    show(*[f"{one.title}: {one.brief}" for one in odds] or ["It has no odds."])
                    if catch := await self._catch_of(offer, {}):
                        show(catch.text)
                else:
                    await self._take(offer, absent, as_listed=bool(picked[2]))
            case _:
                show(*HELP)

    async def _take(self, offer: Offer | None, absent: str, as_listed: bool) -> None:
        if offer is None:
            show(absent)
            return
        client, seen = self._client, self._client.view
        form = Form(self._keyboard, seen, client.table.physical_dice)
        self._is_busy = True  # so that no list of offers comes between a question and its answer
        try:
            await form.fill(() if as_listed else offer.fields)
            await self._confirm_area(offer, form.values)
            await client.take(offer, form.values, form.faces, seen=seen)
            self._due = set()
        finally:
            self._is_busy = False

    async def _confirm_area(self, offer: Offer, values: Mapping[str, Any]) -> None:
        if (catch := await self._catch_of(offer, values)) and catch.friends:
            await self._confirm(f"{catch.text} Do it anyway?")
        elif catch:
            show(catch.text)

    async def _confirm(self, question: str) -> None:
        show(f"{question} [y/N]")
        if (await self._keyboard.line()).casefold() not in ("y", "yes"):
            raise Cancelled

    async def _catch_of(self, offer: Offer, values: Mapping[str, Any]) -> Catch | None:
        return await self._client.catch_of(fill(offer, values)) if has_area(offer.fields) else None

    def _list(self, everything: bool) -> None:
        view = self._client.view
        awaited = ", ".join(view.cards[key].name for key in view.waiting)
        show("", *self._menu.rows(view, everything, self._client.table.physical_dice))
        if any(offer.weight for offer in view.offers):
            show("Your move: type a number.")
        else:
            show(f"Waiting for {awaited}." if awaited else "Nobody is being waited for.")
