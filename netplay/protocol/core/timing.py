"""The protocol's timeouts. docs/protocol.md has a table of what each one does."""

HEARTBEAT_MS = 1000
"""Between heartbeats, and between tries of anything that went unanswered."""
TICK_MS = 500
MAX_STEP_MS = 1500
"""A longer gap between ticks means that the machine was suspended. The excess does not count."""
LIVE_LINK_MS = 2500
"""A link heard this recently is live, and its peer is not dialled again."""
SILENT_MS = 5000
OWED_WITNESS_MS = 5000
PAST_THE_CLOCK_MS = 10_000
IDLE_MS = 60_000
PROPOSE_AGAIN_MS = 2000
"""Varied at random by a quarter, so that rival proposers stop colliding."""
OWED_SIGNATURE_MS = 10_000
RESUME_HOLD_MS = 3000
"""The longest that a resumed peer waits to learn what it has missed, before it may write."""
MAX_PULL_WAIT_MS = 4000
"""The longest wait before a page is asked for again. On a quick link it is one heartbeat."""
SHOW_PROGRESS_MS = 500
STALLED_MS = 10_000
"""A peer that has had no page for this long no longer says that it is loading."""
MAX_LOADING_MS = 600_000
"""How long, at one entry, the clocks stand for peers that say they are loading."""
SPECTATOR_BATCH_MS = 30
REOPENED_MS = 3500
"""How long its opener must be silent before a joiner follows them to a new lobby."""
LOBBY_SEAT_MS = 10_000
"""How long a lobby keeps the place of a peer that has gone silent."""
LOBBY_LOST_MS = 60_000
