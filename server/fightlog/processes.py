"""How every worker process is launched."""

import subprocess
import sys
from typing import Any


def worker_command(module: str, *arguments: object) -> list[str]:
    """Runs a module's `main`. With -P, no file in the current folder can pass for a module."""
    return [sys.executable, "-P", "-c", f"from {module} import main; main()", *map(str, arguments)]


def detached() -> dict[str, Any]:
    """Options that put a child in a process group of its own, so that Ctrl+C reaches only us."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"process_group": 0}
