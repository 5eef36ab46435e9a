"""What a party allows. The manual's table of limits gives the same figures."""

from netplay.limits import KIB, MIB

GUESTS = 32
LOGIN_S = 120
"""From connecting until the guest is let in."""
WRONG_GUESSES = 5
"""On one connection."""
AT_THE_DOOR = 128
AT_THE_DOOR_FROM_ONE_ADDRESS = 32
REMEMBERED_GUESTS = 2000
UNFINISHED_MATCHES = 20
"""For one guest, who is at one table at a time."""

KEEPALIVE_S = 5
KEEPALIVES_MISSED = 3
PLACE_KEPT_S = 120.0
"""In a lobby, among the spectators or at the result. A seat in a match is kept for good."""

UNREAD_INPUT = 128 * KIB
UNSENT_OUTPUT = 2 * MIB
INPUT_PER_S = 8 * KIB
WIDEST, TALLEST = 400, 150
GUEST_MEMORY = 1024 * MIB
