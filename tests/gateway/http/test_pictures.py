from hashlib import sha256
from random import Random

from fightlog.gateway.http.pictures import PART_BYTES, fetch_picture, keep_picture
from tests.gateway.sockets import begun, fetch, refusal_of
from tests.servers import Server

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


async def test_a_picture_comes_in_pages_is_stored_once_and_is_served_by_its_hash(server, party):
    picture = PNG + bytes(range(256)) * 5000
    ids = {await client.upload_picture(picture) for client in (party.gm, party.bram)}
    name = sha256(picture).hexdigest()
    assert ids == {name}
    assert await server.store.kept("picture/") == [f"picture/{name}"]
    served = await fetch(server, f"/pictures/{name}")
    assert (served.body.encode("latin-1"), served.headers["Content-Type"]) == (picture, "image/png")
    assert (await fetch(server, f"/pictures/{'0' * 64}")).status == 404


async def test_no_write_of_a_large_picture_is_long_enough_to_hold_up_other_tables(server):
    picture = PNG + Random(1).randbytes(3 * PART_BYTES)
    name = await keep_picture(server.store, picture, len(picture))
    values = [await server.store.fetch(key) for key in await server.store.kept("picture")]
    assert max(map(len, values)) == PART_BYTES
    assert await fetch_picture(server.store, name) == picture


async def test_what_is_no_picture_or_one_too_many_is_refused(sqlite_url):
    async with Server(sqlite_url, portrait_bytes=100, portraits=1) as server:
        party = await begun(server)
        spectator = await server.join(party.table, "Spectators")
        await party.bram.upload_picture(PNG)
        for client, picture, cause in [
            (party.gm, b"<svg onload='alert(1)'></svg>", "PNG, JPEG"),
            (party.bram, PNG + bytes(100), "at most 100 bytes"),
            (party.bram, PNG + b"2", "at most 1 portraits"),
            (spectator, PNG, "only watch"),
        ]:
            assert cause in (await refusal_of(client.upload_picture(picture))).message
        assert len(await server.store.kept("picture/")) == 1
