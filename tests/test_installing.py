"""Installed outside the checkout, Fightlog serves the same fight."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from fightlog_clients import Client
from tests.needs import skip_without
from tests.servers import FIGHTLOG, ServerProcess

ROOT = Path(__file__).resolve().parents[1]
WEB = ROOT / "clients/fightlog_clients/web"

pytestmark = pytest.mark.slow


def run(*command, cwd=None, status=0):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, cwd=cwd)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


@pytest.fixture(params=["wheel", "git", "oldest dependencies"])
def installed(request, tmp_path):
    """The `fightlog` command of a new environment."""
    uv = os.environ.get("UV") or shutil.which("uv")
    skip_without(uv, "uv")
    resolution = "highest"
    if request.param == "oldest dependencies":
        # As `uv run --resolution lowest-direct` installs it.
        source, resolution = f"--editable={ROOT}", "lowest-direct"
    elif request.param == "wheel":
        run(uv, "build", "--out-dir", tmp_path / "dist", ROOT)
        (source,) = (tmp_path / "dist").glob("*.whl")
    else:
        skip_without((ROOT / ".git").exists(), "a git checkout")
        source = f"git+{ROOT.as_uri()}"
    run(uv, "venv", "--python", sys.executable, tmp_path / "env")
    run(uv, "pip", "install", "--python", tmp_path / "env", "--resolution", resolution, source)
    return shutil.which("fightlog", path=tmp_path / "env" / Path(sys.executable).parent.name)


async def test_it_serves_the_same_fight(installed, tmp_path):
    for name, command in (("here", FIGHTLOG), ("there", [installed])):
        run(*command, "simulate", "candlebre", "--seed", 5, "--out", name, cwd=tmp_path)
    assert (tmp_path / "there").read_bytes() == (tmp_path / "here").read_bytes()
    assert "Missing argument" in run(installed, "replay", status=2)
    expected = re.findall(r"(?m)(\S.*) joins\.$", run(*FIGHTLOG, "replay", tmp_path / "here"))

    with ServerProcess(tmp_path / "home", "--demo", "candlebre", command=[installed]) as server:
        async with Client(server.links["GM"]) as gm:
            assert len(gm.view.cards) == len(expected) > 0
            await gm.act({"type": "begin"})
            assert gm.view.phase == "fighting"
        fetch = build_opener(ProxyHandler({})).open
        for path in WEB.rglob("*.*"):
            with fetch(f"{server.address}/static/{path.relative_to(WEB).as_posix()}") as page:
                assert page.read() == path.read_bytes()
