"""Installed outside the checkout, Fightlog serves the same fight."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from fightlog.gateway.http.static import load_static_files
from fightlog_clients import Client
from fightlog_clients.web_files import web_files
from tests.needs import skip_without
from tests.servers import FIGHTLOG, ServerProcess

ROOT = Path(__file__).resolve().parents[1]

pytestmark = pytest.mark.slow


def run(*command, cwd=None, status=0, env=None):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, cwd=cwd, env=env)
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


@pytest.fixture
def uv(tmp_path):
    """Runs uv outside the checkout, on a PATH that has no Node."""
    program = os.environ.get("UV") or shutil.which("uv")
    skip_without(program, "uv")
    path = tmp_path / "path"
    path.mkdir()
    folders = reversed(os.get_exec_path())
    programs = {one.name: one for folder in folders for one in Path(folder).glob("*")}
    for name, target in programs.items():
        if target.stem not in ("node", "nodejs", "npm", "npx"):
            (path / name).symlink_to(target)
    env = os.environ | {"PATH": str(path)}
    return partial(run, program, cwd=tmp_path, env=env)


@pytest.fixture
def sources(uv, tmp_path):
    """An unpacked sdist, which a test may build in or spoil."""
    uv("build", "--sdist", "--out-dir", "dist", ROOT)
    with tarfile.open(next(tmp_path.glob("dist/*.tar.gz"))) as sdist:
        sdist.extractall(tmp_path / "unpacked", filter="data")
    return next((tmp_path / "unpacked").iterdir())


@pytest.fixture(params=["wheel", "sdist", "git", "editable, with the oldest dependencies"])
def installed(request, uv, tmp_path):
    """The `fightlog` command of a new environment."""
    if request.param in ("wheel", "sdist"):
        uv("build", f"--{request.param}", "--out-dir", "dist", ROOT)
        source = [*tmp_path.glob("dist/fightlog-*")]
    elif request.param == "git":
        skip_without((ROOT / ".git").exists(), "a git checkout")
        source = [f"git+{ROOT.as_uri()}"]
    else:
        # As `uv run --resolution lowest-direct` installs it.
        source = ["--resolution=lowest-direct", "--editable", request.getfixturevalue("sources")]
    uv("venv", "--python", sys.executable, "env")
    uv("pip", "install", "--python", tmp_path / "env", *source)
    return shutil.which("fightlog", path=tmp_path / "env" / Path(sys.executable).parent.name)


def simulated(command, folder):
    run(*command, "simulate", "candlebre", "--seed", 5, "--out", "fight.jsonl", cwd=folder)
    return folder / "fight.jsonl"


@pytest.fixture(scope="module")
def here(tmp_path_factory):
    """The log and the story of the fight, as the checkout plays it."""
    log = simulated(FIGHTLOG, tmp_path_factory.mktemp("here"))
    return log.read_bytes(), run(*FIGHTLOG, "replay", log)


async def test_it_serves_the_same_fight(installed, here, tmp_path):
    log, story = here
    assert simulated([installed], tmp_path).read_bytes() == log
    assert "Missing argument" in run(installed, "replay", status=2)
    expected = re.findall(r"(?m)(\S.*) joins\.(?: \[secret\])?$", story)

    with ServerProcess(tmp_path / "home", "--demo", "candlebre", command=[installed]) as server:
        async with Client(server.links["GM"]) as gm:
            assert len(gm.view.cards) == len(expected) > 0
            await gm.act({"type": "begin"})
            assert gm.view.phase == "fighting"
        fetch = build_opener(ProxyHandler({})).open
        for path, file in load_static_files(web_files()).items():
            with fetch(server.address + path) as page:
                assert page.read() == file.body


def test_a_failed_build_says_what_is_missing(uv, sources):
    assert not (sources / "clients/fightlog_clients/web").exists()
    (sources / "clients/web/ui/theme.ts").unlink()
    assert 'Could not resolve "../ui/theme"' in uv("build", "--wheel", sources, status=1)
    (sources / "package-lock.json").unlink()
    assert "without package-lock.json" in uv("build", "--wheel", sources, status=1)
