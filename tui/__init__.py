"""Sideline's command line, screens, plain-text mode and SSH server.

`main` is kept from release to release. The modules are internal.
"""

import os

from tui.cli import main

# At Textual's 60, a widget that just misses a frame waits up to 33 ms for the next. Textual reads
# this as it is imported, which no command does until it runs.
os.environ.setdefault("TEXTUAL_FPS", "250")

__all__ = ["main"]
