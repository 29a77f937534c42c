"""Checkpoints as bytes that only this host, running this very code, will read.

They are pickles, so that a ruleset's state needs no stored format. A pickle can run code, and fits
only the classes that made it, so each is signed with the host key and a hash of the source.
"""

import hmac
import os
import pickle
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import replace

from fightlog.core.snapshot import Snapshot
from fightlog.scene.ruleset import AnyRuleset
from fightlog.scene.state import AnyFight

_SIGNATURE_BYTES = 32


class CheckpointCodec:
    def __init__(self, host_key: str, ruleset: AnyRuleset, encounter: str) -> None:
        code = server_version() + _source_hash(ruleset.evolve.__module__.partition(".")[0])
        about = b"\n".join((b"checkpoint", code, encounter.encode()))
        self._key = hmac.digest(host_key.encode(), about, "sha256")
        self._ruleset = ruleset

    def encode(self, snapshot: Snapshot[AnyFight]) -> bytes:
        pickled = pickle.dumps(_with_ruleset(snapshot, None), pickle.HIGHEST_PROTOCOL)
        return hmac.digest(self._key, pickled, "sha256") + pickled

    def decode(self, encoded: bytes) -> Snapshot[AnyFight] | None:
        signature, pickled = encoded[:_SIGNATURE_BYTES], encoded[_SIGNATURE_BYTES:]
        if not hmac.compare_digest(signature, hmac.digest(self._key, pickled, "sha256")):
            return None
        return _with_ruleset(pickle.loads(pickled), self._ruleset)


def _with_ruleset(snapshot: Snapshot[AnyFight], ruleset: AnyRuleset | None) -> Snapshot[AnyFight]:
    state = replace(snapshot.state, ruleset=ruleset)
    return replace(snapshot, undoable=replace(snapshot.undoable, state=state))


def server_version() -> bytes:
    """Ask for it as the server starts: an upgrade may change the files under a running one."""
    packages = "fightlog", "fightlog_schemas"
    return f"{sys.version} {msgspec.__version__}".encode() + b"".join(map(_source_hash, packages))


@cache
def _source_hash(package: str) -> bytes:
    module, whole = sys.modules[package], sha256()
    walks = (walk for folder in getattr(module, "__path__", ()) for walk in os.walk(folder))
    files = [
        f"{folder}/{name}" for folder, _, names in walks for name in names if name[-3:] == ".py"
    ]
    for file in sorted(files) or [module.__file__ or ""]:
        whole.update(Path(file).read_bytes())
    return whole.digest()
