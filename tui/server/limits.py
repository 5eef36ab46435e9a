"""A party's fixed limits, which the manual's table repeats. Those with a flag are in `Serve`."""

from netplay.limits import KIB, MIB

MAX_WRONG_GUESSES = 5
"""On one connection."""
MAX_LOGINS = 128
"""Connections that have yet to finish logging in."""
MAX_LOGINS_PER_ADDRESS = 32
MAX_REMEMBERED_GUESTS = 2000
MAX_WINDOWS_PER_GUEST, MAX_WINDOWS = 3, 16
"""Further windows to watch in: each guest's, and all of theirs together."""
MAX_UNFINISHED_MATCHES = 20
"""For one guest, who is at one table at a time."""
MAX_DISK_BYTES_PER_DAY = 100 * MIB
"""What one guest's matches may add to the host's disk in any 24 hours."""
MAX_FILE_BYTES = 32 * MIB
MIN_FREE_DISK_BYTES = 200 * MIB
"""With less than this left, no guest starts a match."""
MAX_WORK_SHARE_PER_GUEST, MAX_WORK_SHARE = 0.25, 0.5
"""Of one core, for work that is not play: each guest's, and all of theirs together."""
WINDOW_NICENESS = 3
"""Of a guest's further window, which never plays."""
DOWNLOAD_LIFETIME_S = 3600.0
MAX_DOWNLOADS_PER_GUEST = 8
"""Exports that wait to be fetched. Together they are at most `MAX_FILE_BYTES`."""
MAX_DOWNLOAD_BYTES_PER_S = 4 * MIB
"""For the whole party, so that play keeps its share of the network."""
MAX_MESSAGE_LENGTH = 200
MAX_WAITING_MESSAGES = 8

KEEPALIVE_S = 5
MAX_MISSED_KEEPALIVES = 3
RECONNECT_WAIT_S = 120.0
"""For a guest in a lobby, watching or at the result. A seat in a match is kept for good."""

MAX_UNREAD_INPUT_BYTES = 128 * KIB
MAX_UNSENT_OUTPUT_BYTES = 2 * MIB
MAX_WIDTH, MAX_HEIGHT = 400, 150
MAX_GUEST_MEMORY_BYTES = 1024 * MIB
