"""Gestures on a screen's map, by its columns and rows."""

import asyncio
import struct
import zlib

# A frame whose size has just changed is fitted again a paint or two later, so wait for it to rest.
PIXEL = """async ([x, y]) => {
    for (let before; ; ) {
        await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        const matrix = document.querySelector(".viewport .map").getScreenCTM();
        const point = new DOMPoint(x, y).matrixTransform(matrix);
        if (point.x === before?.x && point.y === before.y) return [point.x, point.y];
        before = point;
    }
}"""


class Map:
    """A point is in squares, so (2, 3) is a corner and (2.5, 3.5) the middle of a square."""

    def __init__(self, screen):
        self.page = screen.page
        self.section = self.page.get_by_role("region", name="Map", exact=True)
        self.viewport = self.section.get_by_role("application")
        self.caption = self.section.locator(".map-caption p")
        self.announcement = self.section.locator("[aria-live]")

    def drawn(self, kind):
        return self.viewport.locator(f".{kind}")

    async def choose(self, *tools):
        for tool in tools:
            await self.section.get_by_role("button", name=tool, exact=True).click()

    async def pixel(self, point):
        return await self.page.evaluate(PIXEL, list(point))

    async def square_px(self):
        return (await self.pixel((1, 0)))[0] - (await self.pixel((0, 0)))[0]

    async def click(self, point):
        await self.page.mouse.click(*await self.pixel(point))

    async def touch(self, point):
        await self.page.touchscreen.tap(*await self.pixel(point))

    async def drag(self, start, end):
        start, end = await self.pixel(start), await self.pixel(end)
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end, steps=2)
        await self.page.mouse.up()

    async def swipe(self, *fingers):
        """Each finger goes from one point to another, all at once."""
        tracks = [[await self.pixel(point) for point in finger] for finger in fingers]
        devtools = await self.page.context.new_cdp_session(self.page)
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            touches = [
                {"x": x1 + share * (x2 - x1), "y": y1 + share * (y2 - y1)}
                for (x1, y1), (x2, y2) in tracks
            ]
            await devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        await devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def press(self, keys):
        for key in keys.split():
            await self.page.keyboard.press(key)


async def until(client, condition):
    return await asyncio.wait_for(client.until(condition), 15)


def places(view):
    return {card.name: card.place for card in view.cards.values()}


def png(width, height):
    """A plain grey picture."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress((b"\0" + b"\x99" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")
