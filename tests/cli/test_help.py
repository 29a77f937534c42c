import os
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from shutil import which

import pytest
from typer.main import get_command

from fightlog.cli import build_app
from fightlog.cli.examples import EXAMPLES
from tests.needs import skip_without

PROGRAM = get_command(build_app())
COMPLETE = """
eval "$(fightlog --show-completion)"
for line in "$@"; do
  read -ra COMP_WORDS <<<"$line"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  $(complete -p fightlog | sed 's/.*-F //; s/ .*//') fightlog
  echo "${COMPREPLY[*]}"
done
"""


@pytest.mark.parametrize("name", ["", *PROGRAM.commands])
def test_help_ends_with_examples_that_parse(fightlog, name):
    printed = " ".join(fightlog(*name.split(), "--help").split())
    assert EXAMPLES[name]
    for example in EXAMPLES[name]:
        assert f"fightlog {example}" in printed
        first, *rest = shlex.split(example.partition(" > ")[0])
        if first.startswith("-"):
            assert any(first in option.opts for option in PROGRAM.params)
        elif "--help" not in rest:
            PROGRAM.commands[first].make_context(first, rest)


def test_the_version_is_the_packages(fightlog):
    assert fightlog("--version") == f"fightlog {version('fightlog')}\n"


def test_tab_completes_in_bash(tmp_path):
    skip_without(bash := which("bash"), "bash")
    (tmp_path / "candles.toml").touch()
    (tmp_path / "candles.txt").touch()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    lines = "fightlog forec", "fightlog forecast cand"
    done = subprocess.run(
        [bash, "-c", COMPLETE, "bash", *lines],
        env=os.environ | {"PATH": path},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.stdout.splitlines() == ["forecast", "candlebre candles.toml"], done.stderr
