"""Whether this user could still play in a match, and so must get no advice on it."""

from netplay import Recording
from netplay.frontend import holds_seat
from tui.storage.paths import GUESTS_FOLDER, data_folder, list_other_homes, party_folder


def may_hold_seat(recording: Recording) -> bool:
    """Say whether the match is unfinished, with a seat in this data folder or a party guest's.

    One person can be several guests, and the host too, so no guest's seat is told from another's.
    """
    homes = data_folder(), *list_other_homes(), *(party_folder() / GUESTS_FOLDER).glob("*")
    return any(holds_seat(home, recording) for home in homes)
