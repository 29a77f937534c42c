"""The names under which Redis holds things. Braces put all of a stream's keys in one slot."""

import re

LAYOUT = 1
LAYOUT_KEY = "fightlog:layout"


def log_key(stream: str) -> str:
    """The Redis stream of commits, and also the channel that announces them."""
    return f"fightlog:{{{stream}}}:log"


def commands_key(stream: str) -> str:
    return f"fightlog:{{{stream}}}:commands"


def kept_key(key: str) -> str:
    return f"fightlog:kept:{key}"


def fence_key(stream: str) -> str:
    """Written only so that there is a write to wait for, and gone a moment later."""
    return f"fightlog:{{{stream}}}:fence"


def topic_channel(topic: str) -> str:
    return f"fightlog:{{{topic}}}:talk"


def starting(prefix: str) -> str:
    """The pattern for whatever starts with `prefix`."""
    return re.sub(r"[\\*?\[\]]", r"\\\g<0>", prefix) + "*"


def stream_of(key: bytes) -> str:
    return key.decode().removeprefix("fightlog:{").removesuffix("}:log")
