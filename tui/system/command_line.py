"""Command lines for people to copy. Each works as typed, in the shell that started Sideline."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

IS_GUEST = "SIDELINE_GUEST"
"""The environment variable that a party sets in each guest's process."""


def invocation() -> str:
    """How to type `sideline` here. It may not be on the PATH, as after `make play`."""
    if IS_GUEST in os.environ:  # The host's paths are of no use to a guest.
        return "sideline"
    script = shutil.which("sideline", path=Path(sys.executable).parent)
    on_path = shutil.which("sideline")
    started = Path(sys.argv[0]) if Path(sys.argv[0]).stem == "sideline" else None
    ours = [path for path in (script, started) if path and Path(path).exists()]
    if on_path and any(Path(on_path).samefile(path) for path in ours):
        return "sideline"
    return _quote([str(Path(ours[0]).absolute())] if ours else [sys.executable, "-m", "tui"])


def command_line(*words: object) -> str:
    """`sideline` with these arguments, quoted as they need to be."""
    return f"{invocation()} {_quote([str(word) for word in words])}"


def _quote(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
