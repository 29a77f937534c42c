"""A table behind nginx, set up as the manual says, on a plain http:// origin."""

import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from shutil import which

import pytest
from playwright.async_api import expect

from tests.browser.screens import HOST, PHONE
from tests.needs import skip_without
from tests.servers import ServerProcess

pytestmark = pytest.mark.asyncio(loop_scope="session")

RECIPE = Path(__file__).parents[3] / "deploy/nginx-simple.conf"
BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(listener, upstream_port, folder):
    """It inherits a socket that is already listening, so there is no start to wait for."""
    path = which("nginx") or which("nginx", path="/usr/sbin")
    skip_without(path, "nginx")
    (folder / "nginx.conf").write_text(
        "daemon off; pid nginx.pid; events {} http { access_log off; proxy_max_temp_file_size 0;"
        + "".join(f"{kind}_temp_path {kind};" for kind in BUFFERS)
        + f"server {{ listen 127.0.0.1:{listener.getsockname()[1]};\n"
        + RECIPE.read_text().replace(":8420", f":{upstream_port}")
        + "}}"
    )
    listener.setblocking(False)
    with subprocess.Popen(
        [path, "-p", folder, "-c", "nginx.conf", "-e", "error.log"],
        env={"NGINX": f"{listener.fileno()};"},
        pass_fds=[listener.fileno()],
    ) as process:
        try:
            yield
        finally:
            process.terminate()


async def test_a_table_is_played_through_nginx_under_a_path_and_outlasts_a_restart(room, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        public = f"http://{HOST}:{listener.getsockname()[1]}/fights"
        with (
            ServerProcess(tmp_path / "home", "--demo", "--public-url", public) as server,
            nginx(listener, server.port, tmp_path),
        ):
            await play(room, server, public)


async def play(room, server, public):
    seat = next(name for name in server.links if name not in ("GM", "Spectators"))
    gm, phone, watcher = await room.blank(), await room.blank(PHONE), await room.blank()
    asked = []
    for screen, name in ((gm, "GM"), (phone, seat), (watcher, "Spectators")):
        screen.page.on("request", lambda request: asked.append(request.url))
        screen.page.on(
            "websocket", lambda opened: asked.append(opened.url.replace("ws", "http", 1))
        )
        await screen.visit(server.links[name])
        assert screen.page.url == f"{public}/"
        assert await screen.page.evaluate("isSecureContext") is False

    await gm.tap("Begin the fight")
    await phone.tap("Story")
    await phone.say("/roll 1d1+6")
    await expect(watcher.story).to_contain_text(f"{seat} rolls 1d1+6: 7")

    server.kill()
    await expect(phone.connection).to_have_text("Reconnecting…")
    await phone.say("Still there?")
    server.start()
    for screen in (gm, phone, watcher):
        await expect(screen.line("Still there?")).to_have_count(1)

    await gm.page.goto(f"{public}/home#{server.host_key}")
    await expect(gm.connection).to_have_text("Connected")
    assert [url for url in asked if not url.startswith(f"{public}/")] == []
    for screen in (gm, phone, watcher):
        await screen.page.close()
    room.forgive_outage()
