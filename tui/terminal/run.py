"""The bytes that give a terminal back."""

RESTORE = (
    b"\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l"  # The mouse.
    b"\x1b[?1004l\x1b[?2004l\x1b[?2048l\x1b[<u"  # Reports of focus, pastes, size and keys.
    b"\x1b[?7h\x1b[?1049l\x1b[?25h"  # Wrapping, the shell's screen and the cursor.
)
"""What gives a terminal back when the app has had no chance to."""
