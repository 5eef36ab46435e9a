"""What Sideline's own front ends use of netplay, besides the names that the package promises.

`tui` imports from the package, from `limits` and from here, and import-linter holds it to that.
These names may change in any release.
"""

from netplay import codec
from netplay.addresses import PORTS, join_address, split_address
from netplay.errors import Unreadable
from netplay.keys import digest
from netplay.log.chain import find_command, rewind_chance
from netplay.log.deals import CommittedDeck, DeckCopy
from netplay.log.entries import TIMEOUT, Ordinary
from netplay.log.header import FORMAT, Header, SeatRecord, read_header
from netplay.log.position import Position
from netplay.log.recording import read_recording
from netplay.log.seating import stand_in
from netplay.model.admission import Admission, PartyAccess, Pass
from netplay.model.view import Absence, AbsenceReason, Handover, Lobby, Place
from netplay.net import interfaces
from netplay.net.codes import new_code, read_code
from netplay.protocol.core.dealer import rebuild_deck
from netplay.protocol.lobby.opener import HINTS_OPTION
from netplay.release import RELEASE
from netplay.storage.cards import cards_file
from netplay.storage.files import describe_os_error, make_private_folder, replace_file
from netplay.storage.names import name_match
from netplay.storage.store import (
    MATCHES_FOLDER,
    SIDE_FILE_SUFFIX,
    Store,
    holds_seat,
    list_endings,
    list_seats,
    list_ticket_problems,
    read_ticket,
    ticket_lock,
    write_ticket,
)
from netplay.table.asking import ask_party

__all__ = [
    "FORMAT",
    "HINTS_OPTION",
    "MATCHES_FOLDER",
    "PORTS",
    "RELEASE",
    "SIDE_FILE_SUFFIX",
    "TIMEOUT",
    "Absence",
    "AbsenceReason",
    "Admission",
    "CommittedDeck",
    "DeckCopy",
    "Handover",
    "Header",
    "Lobby",
    "Ordinary",
    "PartyAccess",
    "Pass",
    "Place",
    "Position",
    "SeatRecord",
    "Store",
    "Unreadable",
    "ask_party",
    "cards_file",
    "codec",
    "describe_os_error",
    "digest",
    "find_command",
    "holds_seat",
    "interfaces",
    "join_address",
    "list_endings",
    "list_seats",
    "list_ticket_problems",
    "make_private_folder",
    "name_match",
    "new_code",
    "read_code",
    "read_header",
    "read_recording",
    "read_ticket",
    "rebuild_deck",
    "replace_file",
    "rewind_chance",
    "split_address",
    "stand_in",
    "ticket_lock",
    "write_ticket",
]
