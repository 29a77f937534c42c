"""Opens the files that a GM brings."""

from collections.abc import Mapping
from io import BytesIO, TextIOWrapper
from pathlib import Path
from stat import S_ISREG
from typing import Any

from msgspec import Struct

from fightlog.core.toml_syntax import read_toml
from fightlog.files.importers.notes import shortened
from fightlog_schemas.limits import LIMITS, Limits
from fightlog_schemas.refusals import Refusal


class Document(Struct, frozen=True):
    """A file from the disk or from an upload. Its name is for messages, and is never opened."""

    name: str
    content: bytes

    def text(self) -> str:
        """As UTF-8, without a BOM and with plain newlines."""
        not_utf8 = Refusal(
            "malformed",
            f"{self.name} is not UTF-8 text. Open it in a text editor, choose Save As, "
            "and set the encoding to UTF-8.",
        )
        # No text holds a NUL, but UTF-16 with no BOM decodes as UTF-8 that is full of them.
        if b"\0" in self.content:
            raise not_utf8
        try:
            return TextIOWrapper(BytesIO(self.content), "utf-8-sig").read()
        except UnicodeDecodeError:
            raise not_utf8 from None

    def toml(self) -> dict[str, Any]:
        return read_toml(self.text(), self.name)


def read_document(path: Path, limits: Limits = LIMITS) -> Document:
    try:
        status = path.stat()
        if not S_ISREG(status.st_mode):
            raise Refusal("malformed", f"{path} is a folder or a device, not a file.")
        require_within_limit(str(path), status.st_size, limits)
        return Document(str(path), path.read_bytes())
    except (FileNotFoundError, ValueError):
        raise Refusal("not_found", f"There is no file {path}.") from None
    except OSError as error:
        raise Refusal("not_found", f"Cannot read {path}: {error.strerror}.") from None


class Upload(Struct, frozen=True):
    """A file that a socket has sent, under the name that it gave, and where it is spooled."""

    name: str
    path: Path

    def read(self) -> Document:
        try:
            return Document(self.name, self.path.read_bytes())
        except FileNotFoundError:
            raise _not_here(self.name) from None


def uploaded(files: Mapping[str, Path], name: str) -> Upload:
    if name not in files:
        raise _not_here(shortened(name))
    return Upload(shortened(name), files[name])


def _not_here(name: str) -> Refusal:
    return Refusal("stale", f"{name} is not here. Upload it again.")


def require_within_limit(name: str, size_bytes: int, limits: Limits) -> None:
    if size_bytes > limits.file_bytes:
        why = f"{name} is {size_bytes:,} bytes, and the limit is {limits.file_bytes:,}."
        raise Refusal("too_large", why)
