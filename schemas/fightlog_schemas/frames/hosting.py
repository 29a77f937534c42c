"""What only the host asks: backups, and ways in for other machines."""

from fightlog_schemas.backups import DatedBackup
from fightlog_schemas.base import Id, Name, Seq
from fightlog_schemas.frames.base import Request, ToClient
from fightlog_schemas.sharing import CarrierId, SharingView


class BackUp(Request, frozen=True, tag="back_up"):
    """The host has the server copy its whole store to a new file in its data folder."""


class BackedUp(ToClient, frozen=True, tag="backed_up"):
    id: Id
    path: str
    commits: Seq


class ListBackups(Request, frozen=True, tag="list_backups"):
    """With `up_to_date`, the server first takes one, unless nothing has changed since the last."""

    up_to_date: bool = False


class BackupsListed(ToClient, frozen=True, tag="backups_listed"):
    """The newest first. A server on Redis keeps none, and has no `folder`."""

    id: Id
    folder: str | None
    backups: tuple[DatedBackup, ...]
    problem: str | None


class ReadBackup(Request, frozen=True, tag="read_backup"):
    """Ask for part of a listed backup, from `offset` bytes into it."""

    name: Name
    made_ms: Seq
    offset: Seq


class BackupPart(ToClient, frozen=True, tag="backup_part"):
    id: Id
    data: bytes


class Share(Request, frozen=True, tag="share"):
    """The host opens or closes a way in. What is left out stays as it is.

    With no `via`, the tunnel is that of the first carrier whose program is installed.
    """

    online: bool | None = None
    via: CarrierId | None = None
    house: bool | None = None


class Shared(ToClient, frozen=True, tag="shared"):
    id: Id
    sharing: SharingView
