"""Sideline's command line, screens, plain-text mode and SSH server.

`main` is kept from release to release. The modules are internal.
"""

from tui.cli import main

__all__ = ["main"]
