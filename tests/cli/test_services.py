"""Commands beside a server that runs as a service, with its host key in its environment."""

import pytest

from tests.gateway.sockets import fetch
from tests.servers import HOST_KEY, ServerProcess


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    home = tmp_path_factory.mktemp("service")
    with ServerProcess(home, environment={"FIGHTLOG_HOST_KEY": HOST_KEY}) as running:
        yield running


@pytest.mark.parametrize("command", ["list", "metrics-token"])
def test_a_command_without_the_key_says_so_and_makes_none(service, fightlog, monkeypatch, command):
    monkeypatch.setenv("FIGHTLOG_HOME", str(service.home))
    assert "FIGHTLOG_HOST_KEY" in fightlog(command, refused=True)
    assert not (service.home / "host.key").exists()
    monkeypatch.setenv("FIGHTLOG_HOST_KEY", HOST_KEY)
    fightlog(command)


async def test_the_metrics_need_their_token_even_from_loopback(service, fightlog, monkeypatch):
    monkeypatch.setenv("FIGHTLOG_HOST_KEY", HOST_KEY)
    for path in ("/metrics", "/%6detrics?x"):
        assert (await fetch(service, path)).status == 401
    token = fightlog("metrics-token").strip()
    for wrong in ("Bearer", f"Bearer {token[:-1]}", f"Basic {token}", "Bearer é"):
        refused = await fetch(service, "/metrics", header=f"Authorization: {wrong}")
        assert (refused.status, "fightlog_" in refused.body) == (401, False)
    scraped = await fetch(service, "/metrics", header=f"Authorization: Bearer {token}")
    assert "fightlog_sockets" in scraped.body
