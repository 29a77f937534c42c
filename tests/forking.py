"""Fightlog's own processes, forked from a parent that has already imported everything.

Importing takes a server or a worker longer than most tests use it for. On Linux, `Popen` has the
warm parent fork instead, and adopts the result. So it is a real child, with its own id, streams,
environment and exit status.
"""

import atexit
import ctypes
import inspect
import os
import pickle
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from fightlog.processes import worker_command

WORKERS = "fightlog.files.worker", "fightlog.rehearsal.worker"
PR_SET_CHILD_SUBREAPER = 36
STREAMS = "p2cread", "c2pwrite", "errwrite"
PIPE_ENDS = "p2cread", "p2cwrite", "c2pread", "c2pwrite", "errread", "errwrite"
start_cold = subprocess.Popen._execute_child


class WarmParent:
    def __init__(self):
        self._settings = _python_settings(os.environ)
        self._forking = threading.Lock()
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            command = [sys.executable, "-P", Path(__file__).with_name("forking_parent.py")]
            self._process = subprocess.Popen(command, stdin=theirs, process_group=0)
        atexit.register(self._close)
        assert self._socket.recv(16) == b"ready"

    def start(self, popen, *arguments):
        """In the place of `Popen._execute_child`."""
        asked = inspect.signature(start_cold).bind(popen, *arguments).arguments
        environment = dict(os.environ if asked["env"] is None else asked["env"])
        entry = _entry_of(asked["args"])
        is_plain = not any(asked[one] for one in ("preexec_fn", "pass_fds", "start_new_session"))
        if not (entry and is_plain and _python_settings(environment) == self._settings):
            return start_cold(popen, *arguments)
        folder = Path(asked["cwd"] or ".").absolute()
        request = pickle.dumps((*entry, environment, folder, asked["process_group"]))
        streams = [own if asked[name] == -1 else asked[name] for own, name in enumerate(STREAMS)]
        with self._forking, _adopting_orphans():
            socket.send_fds(self._socket, [request], streams)
            popen.pid, popen._child_created = int(self._socket.recv(16)), True
        return popen._close_pipe_fds(*(asked[name] for name in PIPE_ENDS))

    def _close(self):
        self._socket.close()
        self._process.wait()


def _entry_of(command):
    """The module whose `main` it runs, and its arguments. None if it must start cold."""
    words = [*map(str, command)] if isinstance(command, list | tuple) else []
    # With --workers, the metrics library must not have been imported yet.
    if words[:3] == [sys.executable, "-m", "fightlog"] and "--workers" not in words:
        return "fightlog.cli", words[3:]
    return next(((module, []) for module in WORKERS if words == worker_command(module)), None)


def _python_settings(environment):
    """What the interpreter reads as it starts."""
    return {name: value for name, value in environment.items() if name.startswith("PYTHON")}


@contextmanager
def _adopting_orphans():
    """Only for the moment, or the children of a killed server would stay here as zombies."""
    prctl = ctypes.CDLL(None).prctl
    assert prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1)) == 0
    try:
        yield
    finally:
        prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(0))


warm_parent = cache(WarmParent)


@pytest.fixture(autouse=True)
def warm_starts(request):
    """For a folder whose `conftest.py` imports it, except in tests marked `cold_start`."""
    with pytest.MonkeyPatch.context() as patch:
        if sys.platform == "linux" and not request.node.get_closest_marker("cold_start"):
            start = warm_parent().start
            patch.setattr(subprocess.Popen, "_execute_child", lambda *all_of: start(*all_of))
        yield
