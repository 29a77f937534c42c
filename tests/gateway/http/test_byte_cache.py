import asyncio

from fightlog.gateway.http.byte_cache import ByteCache


async def test_a_value_is_made_once_until_newer_ones_crowd_it_out():
    cache, made = ByteCache(4, len), []

    def get(key):
        async def make():
            made.append(key)
            return key

        return cache.get(key, make)

    assert await asyncio.gather(get("aa"), get("aa")) == ["aa", "aa"]
    for key in ("bb", "aa", "cc", "aa", "bb"):
        await get(key)
    assert made == ["aa", "bb", "cc", "bb"]
