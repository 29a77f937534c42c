"""One module of the client, for a test that calls it directly."""

import subprocess
from pathlib import Path
from shutil import which

from tests.needs import skip_without

ROOT = Path(__file__).parents[2]


async def load_module(page, path):
    """Makes the exports of a file in clients/web the page's `exported`."""
    esbuild = which("esbuild", path=ROOT / "node_modules/.bin")
    skip_without(esbuild, "esbuild, from npm ci")
    await page.evaluate(f"{_bundled(esbuild, path)}; window.exported = exported; null")


def _bundled(esbuild, path):
    flags = ["--bundle", "--target=es2022", "--global-name=exported"]
    return subprocess.check_output([esbuild, ROOT / "clients/web" / path, *flags], encoding="utf-8")
