"""What Windows and macOS do differently, acted out."""

import sys

import pytest

from fightlog.cli.serve.open_files import allow_many_sockets


def test_windows_refuses_workers_before_anything_starts(fightlog, home, monkeypatch):
    monkeypatch.setattr(
        "fightlog.cli.commands.serve.sys", type("Windows", (), {"platform": "win32"})
    )
    assert "cannot share a port on Windows" in fightlog("serve", "--workers", 2, refused=True)
    assert not home.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize(("hard", "most"), [(None, 10_240), (None, 245_760), (4096, 4096)])
def test_the_open_files_allowed_are_the_most_that_the_system_grants(monkeypatch, hard, most):
    import resource

    limits = [256, hard or resource.RLIM_INFINITY]

    def setrlimit(_, asked):
        if not 0 <= asked[0] <= most:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = asked

    monkeypatch.setattr(resource, "getrlimit", lambda _: tuple(limits))
    monkeypatch.setattr(resource, "setrlimit", setrlimit)
    allow_many_sockets()
    assert limits == [most, hard or resource.RLIM_INFINITY]
