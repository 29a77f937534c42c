"""Raising the limit on open files, whose usual 1,024, or 256 on macOS, is far below our own."""

import sys

_MOST_ASKED = 2**20


def allow_many_sockets() -> None:
    """macOS reports no hard limit, yet refuses more than a number that it does not tell."""
    if sys.platform == "win32":
        return
    import resource

    granted, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if granted == resource.RLIM_INFINITY:
        return
    asked = _MOST_ASKED if hard == resource.RLIM_INFINITY else hard
    refused = asked + 1
    while asked > granted:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (asked, hard))
            granted = asked
        except (ValueError, OSError):
            refused = asked
        asked = (granted + refused) // 2
