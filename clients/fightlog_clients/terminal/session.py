"""Telling the story as it happens, while taking what is typed."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fightlog_clients.choosing import fill
from fightlog_clients.client import Client
from fightlog_clients.terminal.cards import roster, sheet
from fightlog_clients.terminal.console import Keyboard, show
from fightlog_clients.terminal.forms import Abandoned, Form, has_area
from fightlog_clients.terminal.menu import Menu
from fightlog_clients.wording import written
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


async def sit(link: str) -> None:
    """Until the player leaves. A lost server is waited for, and a revoked link is raised."""
    async with Client(link, patience_s=None) as client:
        sitting = _Sitting(client, Keyboard())
        try:
            async with asyncio.TaskGroup() as both:
                beside = both.create_task(sitting.follow()), both.create_task(sitting.heed())
                await sitting.listen()
                for task in beside:
                    task.cancel()
        except* (Refusal, BrokenPipeError) as failures:
            raise failures.exceptions[0] from None


class _Sitting:
    def __init__(self, client: Client, keyboard: Keyboard) -> None:
        self._client = client
        self._keyboard = keyboard
        self._menu = Menu()
        self._encounter = ""
        self._told = 0
        self._due: set[str] = set()
        self._is_busy = False

    async def follow(self) -> None:
        client = self._client
        if client.table.live is None:
            show("Spectators are delayed, and there is nothing to see yet.")
        while True:
            await client.until(lambda _: True)
            self._catch_up()
            await self._change()

    async def heed(self) -> None:
        while True:
            match await self._client.signal():
                case Nudged():
                    show("* The GM is waiting for you.")
                case Lost(seq=seq):
                    show(f"* The server has lost what happened up to #{seq}. Type `who`.")

    async def listen(self) -> None:
        with suppress(EOFError):
            while (typed := await self._keyboard.line()).casefold() not in ("quit", "exit", "q"):
                await self._client.until(lambda _: True)
                self._catch_up()
                try:
                    await self._obey(typed)
                except Refusal as refusal:
                    show(f"Refused: {refusal.message}")
                except Abandoned:
                    show("Nothing was sent.")
                self._catch_up()
            return
        if self._client.you.role == "spectator":  # They need no keyboard, and may have none.
            await asyncio.Future()

    async def _change(self) -> None:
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
            show(
                "", f"== {view.title} ==", f"Your seat: {client.you.seat}. `help` says how to play."
            )
            show(*roster(view))
            news = client.lines[-LINES_ON_JOINING:]
        else:
            news = [line for line in client.lines if line.seq > self._told]
        self._told = view.seq
        for line in news:
            is_undone = any(first <= line.seq <= last for first, last in view.undone)
            show(written(line, is_undone and line.undoable))
        if not self._is_busy:
            due = {offer.key for offer in view.offers if offer.weight or offer.group == "request"}
            if due - self._due:
                self._list(everything=False)
            self._due = due

    async def _obey(self, typed: str) -> None:
        view = self._client.view
        word, _, rest = typed.partition(" ")
        match word.casefold():
            case "" | "all":
                self._list(everything=bool(word))
            case "who":
                cards = [
                    c for c in view.cards.values() if rest.strip().casefold() in c.name.casefold()
                ]
                sheets = [row for card in cards for row in sheet(view, card)]
                show(*(sheets or ["Nobody here is called that."]) if rest else roster(view))
            case "say" if rest:
                await self._client.act(Narrate(rest.strip()))
            case "undo" | "redo" as key:
                offer = next((offer for offer in view.offers if offer.key == key), None)
                # A move may have landed while the word was being typed.
                if offer and offer.label.casefold() != key and self._keyboard.is_interactive:
                    show(f"{offer.hint} Go on? [y/N]")
                    if (await self._keyboard.line()).casefold() not in ("y", "yes"):
                        raise Abandoned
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
            await self._spare_friends(offer, form.values)
            await client.take(offer, form.values, form.faces, seen=seen)
            self._due = set()
        finally:
            self._is_busy = False

    async def _spare_friends(self, offer: Offer, values: Mapping[str, Any]) -> None:
        if (catch := await self._catch_of(offer, values)) is None:
            return
        show(f"{catch.text} Do it anyway? [y/N]" if catch.friends else catch.text)
        if catch.friends and (await self._keyboard.line()).casefold() not in ("y", "yes"):
            raise Abandoned

    async def _catch_of(self, offer: Offer, values: Mapping[str, Any]) -> Catch | None:
        return await self._client.catch_of(fill(offer, values)) if has_area(offer.fields) else None

    def _list(self, everything: bool) -> None:
        view = self._client.view
        awaited = ", ".join(view.cards[key].name for key in view.waiting)
        show("", *self._menu.rows(view, everything))
        if any(offer.weight for offer in view.offers):
            show("Your move: type a number.")
        else:
            show(f"Waiting for {awaited}." if awaited else "Nobody is being waited for.")
