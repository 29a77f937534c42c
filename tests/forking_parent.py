"""The warm parent of `forking.py`. It forks at each request on its input, until that ends."""

import gc
import os
import pickle
import socket
import sys
from importlib import import_module

from fightlog.cli import build_app
from fightlog.files.encounters.reading import read_encounter
from fightlog.files.rulesets import installed

IMPORTED_LATER = (
    "fightlog.cli.serve.process",
    "fightlog.files.worker",
    "fightlog.rehearsal.worker",
    "fightlog.store.redis.store",
    "openpyxl",
    "yaml",
)


def warm_up():
    gc.disable()
    build_app()
    for module in IMPORTED_LATER:
        import_module(module)
    for game in installed():
        read_encounter(game, installed())
    gc.freeze()
    gc.enable()


def fork_at_each_request(requests):
    """Returns only in a child, which was forked twice so that the test could adopt it."""
    while True:
        request, streams, *_ = socket.recv_fds(requests, 1 << 20, 3)
        if not request:
            os._exit(0)
        *entry, group = pickle.loads(request)
        told, tell = os.pipe()
        if not (between := os.fork()):
            if child := os.fork():
                if group >= 0:
                    os.setpgid(child, group)
                os.write(tell, b"%d" % child)
                os._exit(0)
            os.close(told)
            os.close(tell)
            return streams, *entry
        os.close(tell)
        os.waitpid(between, 0)
        requests.send(os.read(told, 16))
        for descriptor in (told, *streams):
            os.close(descriptor)


def become(streams, module, arguments, environment, folder):
    for number, (name, stream) in enumerate(
        zip(("stdin", "stdout", "stderr"), streams, strict=True)
    ):
        os.dup2(stream, number)
        os.close(stream)
        was, mode = getattr(sys, name), "w" if number else "r"
        buffering = 1 if name == "stderr" else -1
        now = os.fdopen(number, mode, buffering, was.encoding, was.errors, closefd=False)
        setattr(sys, name, now)
        setattr(sys, f"__{name}__", now)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    sys.argv = ["fightlog", *arguments]
    import_module(module).main()


if __name__ == "__main__":
    warm_up()
    with socket.socket(fileno=os.dup(0)) as requests:
        requests.send(b"ready")
        asked = fork_at_each_request(requests)
    become(*asked)
