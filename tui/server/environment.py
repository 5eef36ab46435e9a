"""A guest's environment. Their terminal's type chooses among four, and that is all."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from tui.storage.paths import SHARED_HOME, data_folder

_INHERITED = ("PATH", "HOME", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONUSERBASE")
_DEPTHS = {
    r"^vt\d|-m$|mono": {"TERM": "xterm", "NO_COLOR": "1"},
    r"direct|truecolor|24bit|kitty|ghostty|alacritty|wezterm|^foot|^contour|^rio|^iterm": {
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
    },
    r"256": {"TERM": "xterm-256color"},
    r"": {"TERM": "xterm"},
}


def colours(terminal_type: str) -> Mapping[str, str]:
    """The variables that give such a terminal as many colours as it has."""
    name = terminal_type[:64].lower()
    return next(depth for pattern, depth in _DEPTHS.items() if re.search(pattern, name))


def environment(folder: Path, listen: str, depth: Mapping[str, str]) -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **depth,
        "PYTHONUTF8": "1",
        "SIDELINE_HOME": str(folder),
        SHARED_HOME: str(data_folder().absolute()),
        "SIDELINE_LISTEN": listen,
        "SIDELINE_DISCOVERY": "off",  # The server announces and browses for all of them.
    }
