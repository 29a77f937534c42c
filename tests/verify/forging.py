"""What someone with a text editor and a hash function can do to a log."""

import json
from hashlib import sha256


def receipt(stored):
    return sha256(stored).hexdigest()


def written(commit):
    return json.dumps(commit, separators=(",", ":"), ensure_ascii=False).encode()


def rechained(commits):
    """The same commits, numbered and hashed afresh."""
    forged, previous = [], "0" * 64
    for seq, stored in enumerate(commits, 1):
        forged.append(written(json.loads(stored) | {"seq": seq, "previous": previous}))
        previous = receipt(forged[-1])
    return forged


def edited(commits, seq, edit):
    commit = json.loads(commits[seq - 1])
    edit(commit)
    return [*commits[: seq - 1], written(commit), *commits[seq:]]


def fields_of(value):
    """Each table or list inside a commit, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from fields_of(value[key])


def event_of(commit, kind):
    return next(event for event in commit["events"] if event["type"] == kind)
