"""Every limit on what a peer reads or keeps. All lie well above real use."""

KIB = 1024
MIB = 1024 * KIB

MAX_NAME_LENGTH = 24
MAX_CHAT_LENGTH = 300
MAX_SEATS = 16
MAX_CARDS = 1000

MAX_NESTING = 8
MAX_HEADER_BYTES = 4 * MIB
MAX_ENTRY_BYTES = 72 * KIB
"""Room for the largest card, with its key sealed for a reader."""
MAX_ENTRIES = 250_000
MAX_LOG_BYTES = 256 * MIB

MAX_MESSAGE_BYTES = 256 * KIB
MAX_SIGNED_BYTES = 16 * KIB
MIN_PAGE_BYTES = 1 * KIB
MAX_PAGE_BYTES = 8 * KIB
"""Of a header or a log, in one message. A longer entry goes alone."""
MAX_MESSAGES_PER_SECOND = 200
MAX_QUEUED_MESSAGES = 256

MAX_SPECTATORS = 200
"""Spectators linked to one peer."""
MAX_NAMED_WATCHERS = 12
"""The spectators that a table gives the names of. The rest are counted."""
MAX_UNVERIFIED_LINKS = 64
"""Links that have not yet proved a key. Past this, the oldest is dropped."""
MAX_ADDRESSES = 8
"""Addresses kept for one peer."""
