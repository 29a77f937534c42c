"""The offline player as one file, to which a fight's reel is added at the end."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping

from msgspec.json import encode

from fightlog_schemas.enquiries import Reel

_PAGE = "replay/offline/page.html"
_STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)">')
_SCRIPT = re.compile(r'<script type="module" src="([^"]+)"></script>')
_IMPORT = re.compile(r'^((?:import|export|\}) [^"\n]*?from )"(\.[^"]+)"', re.MULTILINE)


def blank_keepsake(read: Callable[[str], str]) -> str:
    """`read` gives a file of the web client by its path."""

    def style(link: re.Match[str]) -> str:
        return f"<style>{read(_beside(_PAGE, link[1]))}</style>"

    def script(tag: re.Match[str]) -> str:
        entry = _beside(_PAGE, tag[1])
        imports = encode({"imports": _modules(read, entry)}).decode()
        return (
            f'<script type="importmap">{imports}</script>'
            f'<script type="module">import "{entry}";</script>'
        )

    return _STYLE_SHEET.sub(style, _SCRIPT.sub(script, read(_PAGE)))


def reel_as_html(parts: Iterable[Reel], pictures: Mapping[str, str] = {}) -> str:
    """With no `<` left in it, nothing that anyone typed can close the element."""
    data = encode({"parts": list(parts), "pictures": pictures}).decode().replace("<", r"\u003c")
    return f'<script type="application/json" id="reel">{data}</script>\n'


def _modules(read: Callable[[str], str], entry: str) -> dict[str, str]:
    """Each as a `data:` URL. Such a module has no folder, so it imports the others by name."""
    modules: dict[str, str] = {}

    def add(path: str) -> str:
        if path not in modules:
            modules[path] = ""
            source = _IMPORT.sub(lambda one: f'{one[1]}"{add(_beside(path, one[2]))}"', read(path))
            modules[path] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
        return path

    add(entry)
    return modules


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
