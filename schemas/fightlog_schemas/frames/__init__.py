"""What goes over a socket: one JSON text frame each."""

from fightlog_schemas.frames.base import Done, Refused, Request
from fightlog_schemas.frames.greetings import (
    LINK_REFUSED,
    Admitted,
    AskToJoin,
    GuestHello,
    GuestRequest,
    Hello,
    HostHello,
    Lobby,
    Seated,
    Secret,
    Sizes,
    StopAsking,
    Welcomed,
)
from fightlog_schemas.frames.hosting import (
    BackedUp,
    BackUp,
    BackupPart,
    BackupsListed,
    ListBackups,
    ReadBackup,
    Share,
    Shared,
)
from fightlog_schemas.frames.play import (
    Accepted,
    Act,
    Cursor,
    Operation,
    Patch,
    Snapshot,
    Vantage,
    Watch,
)
from fightlog_schemas.frames.questions import (
    Answered,
    Arrange,
    Arranged,
    Consult,
    Consulted,
    Enquire,
    Foresee,
    Foreseen,
    Recall,
    Recalled,
    Weigh,
    Weighed,
)
from fightlog_schemas.frames.signals import (
    Lost,
    Nudge,
    Nudged,
    Ping,
    Pinged,
    Present,
    Pull,
    Pulled,
    Signal,
)
from fightlog_schemas.frames.tables import (
    ChangeParty,
    Found,
    ListParty,
    ListTables,
    Manage,
    PartyListed,
    Tables,
)
from fightlog_schemas.frames.transfers import (
    LARGEST_PAGE_BYTES,
    SLOWEST_BYTES_PER_S,
    Collect,
    Collected,
    Export,
    Exported,
    Held,
    Knock,
    Pending,
    Uploaded,
    UploadFile,
    UploadLog,
    UploadPicture,
)

__all__ = [
    "LARGEST_PAGE_BYTES",
    "LINK_REFUSED",
    "SLOWEST_BYTES_PER_S",
    "Accepted",
    "Act",
    "Admitted",
    "Answered",
    "Arrange",
    "Arranged",
    "AskToJoin",
    "BackUp",
    "BackedUp",
    "BackupPart",
    "BackupsListed",
    "ChangeParty",
    "ClientFrame",
    "Collect",
    "Collected",
    "Consult",
    "Consulted",
    "Cursor",
    "Done",
    "Enquire",
    "Export",
    "Exported",
    "Foresee",
    "Foreseen",
    "Found",
    "GuestHello",
    "GuestRequest",
    "Held",
    "Hello",
    "HostHello",
    "Knock",
    "ListBackups",
    "ListParty",
    "ListTables",
    "Lobby",
    "Lost",
    "Manage",
    "Nudge",
    "Nudged",
    "Operation",
    "PartyListed",
    "Patch",
    "Pending",
    "Ping",
    "Pinged",
    "Present",
    "Pull",
    "Pulled",
    "ReadBackup",
    "Recall",
    "Recalled",
    "Refused",
    "Request",
    "Response",
    "Seated",
    "Secret",
    "ServerFrame",
    "Share",
    "Shared",
    "Signal",
    "Sizes",
    "Snapshot",
    "StopAsking",
    "Tables",
    "UploadFile",
    "UploadLog",
    "UploadPicture",
    "Uploaded",
    "Vantage",
    "Watch",
    "Weigh",
    "Weighed",
    "Welcomed",
]

ClientFrame = (
    Hello
    | HostHello
    | GuestHello
    | GuestRequest
    | Knock
    | Act
    | Recall
    | Watch
    | Nudge
    | Ping
    | Pull
    | UploadPicture
    | UploadFile
    | UploadLog
    | Collect
    | Enquire
    | Weigh
    | Consult
    | Arrange
    | Foresee
    | Manage
    | ListParty
    | ChangeParty
    | Found
    | ListTables
    | BackUp
    | ListBackups
    | ReadBackup
    | Share
    | Export
)

Response = (
    Accepted
    | Refused
    | Done
    | Held
    | Collected
    | Recalled
    | Uploaded
    | Answered
    | Weighed
    | Consulted
    | Arranged
    | Foreseen
    | Tables
    | PartyListed
    | Exported
    | BackedUp
    | BackupsListed
    | BackupPart
    | Shared
)

ServerFrame = Seated | Welcomed | Lobby | Admitted | Snapshot | Patch | Pending | Signal | Response
