"""The commands run in this process, to be quick."""

import json
import sys
from functools import cache

import pytest
from typer.main import get_command

from fightlog.cli import main
from tests.forking import warm_starts

__all__ = ["warm_starts"]

# Typer reads every command's signature at each run, which takes longer than most commands.
get_command_once = cache(get_command)


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("FIGHTLOG_HOST_KEY", "FIGHTLOG_STORE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("FIGHTLOG_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def fightlog(home, monkeypatch, capsysbinary):
    """Runs a command and gives its output, or with `refused` its one message.

    What the last command wrote to standard error is in `errors`.
    """

    monkeypatch.setattr("typer.main.get_command", get_command_once)

    def run(*arguments, refused=False):
        monkeypatch.setattr(sys, "argv", ["fightlog", *map(str, arguments)])
        with pytest.raises(SystemExit) as exited:
            main()
        output, run.errors = (written.decode() for written in capsysbinary.readouterr())
        if refused:
            assert output == ""
            return exited.value.code
        assert exited.value.code == 0
        return json.loads(output) if "--json" in arguments else output

    return run
