"""A name in the broadcast is never taken for another token's."""

import pytest

from tests.browser.modules import load_module

pytestmark = pytest.mark.asyncio(loop_scope="session")

PLATES = """([places, named]) => {
    const tokens = places.map(([x, y]) => ({ card: { name: "Wren" }, spot: { x, y, size: 1 } }));
    return exported.platesFor(tokens.slice(0, named), tokens, 0.3)
        .map(({ x, y, width, height }) => [Math.floor(x + width / 2), Math.floor(y + height / 2)]);
}"""


async def test_a_name_goes_on_a_free_side_of_its_token(room):
    page = (await room.blank()).page
    await load_module(page, "broadcast/name-plates.tsx")
    own, below, above, right = [5, 5], [5, 6], [5, 4], [6, 5]
    assert await page.evaluate(PLATES, [[own], 1]) == [below]
    assert await page.evaluate(PLATES, [[own, below], 2]) == [above, [5, 7]]
    assert await page.evaluate(PLATES, [[own, below, above], 1]) == [right]
