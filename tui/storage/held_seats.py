"""The seats that this user holds: which can be resumed, and which bar advice on their match."""

from pathlib import Path

from netplay import Recording, Unfinished, unfinished
from netplay.frontend import holds_seat
from tui.storage.paths import GUESTS_FOLDER, data_folder, list_other_homes, party_folder


def may_hold_seat(recording: Recording) -> bool:
    """Say whether the match is unfinished, with a seat in this data folder or a party guest's.

    One person can be several guests, and the host too, so no guest's seat is told from another's.
    """
    homes = data_folder(), *list_other_homes(), *(party_folder() / GUESTS_FOLDER).glob("*")
    return any(holds_seat(home, recording) for home in homes)


def list_resumable() -> list[Unfinished]:
    """List the unfinished matches whose seat no other Sideline is using, the latest first."""
    return [match for match in unfinished(data_folder()) if not match.in_use]


def can_resume(log: Path) -> bool:
    """Say whether this data folder still has a seat in the match that is recorded in this log."""
    return any(match.log == log.resolve() for match in unfinished(data_folder()))
