"""Matches between peers with no server: the signed log, fair dice and the protocol.

The names listed here are kept from release to release. The modules are internal.
"""

from netplay.discovery.directory import Directory
from netplay.discovery.mdns import Announcer, Browser
from netplay.errors import BadLog, NetplayError, TableError, Trouble
from netplay.log.position import CameBack, CarriedOn, Hinted, Left, Moment
from netplay.log.recording import Recording
from netplay.model.listing import Listing, Party, Score
from netplay.model.plan import Free, Person, Plan, SharedDeck
from netplay.model.view import (
    Appended,
    Changed,
    Chat,
    Failed,
    Notice,
    Paused,
    Returned,
    Rewound,
    Split,
    Stage,
    View,
    Warned,
    WentAway,
)
from netplay.net.codes import OPEN_CODE
from netplay.storage.files import read_log
from netplay.storage.store import Unfinished, unfinished
from netplay.table.connect import host, join, play, resume, watch
from netplay.table.manner import Manner
from netplay.table.table import Table

__all__ = [
    "OPEN_CODE",
    "Announcer",
    "Appended",
    "BadLog",
    "Browser",
    "CameBack",
    "CarriedOn",
    "Changed",
    "Chat",
    "Directory",
    "Failed",
    "Free",
    "Hinted",
    "Left",
    "Listing",
    "Manner",
    "Moment",
    "NetplayError",
    "Notice",
    "Party",
    "Paused",
    "Person",
    "Plan",
    "Recording",
    "Returned",
    "Rewound",
    "Score",
    "SharedDeck",
    "Split",
    "Stage",
    "Table",
    "TableError",
    "Trouble",
    "Unfinished",
    "View",
    "Warned",
    "WentAway",
    "host",
    "join",
    "play",
    "read_log",
    "resume",
    "unfinished",
    "watch",
]
