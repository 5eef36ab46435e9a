"""Command lines for people to copy. Each works as typed, in the shell that started Sideline."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from tui.storage.paths import SHARED_HOME


def invocation() -> str:
    """How to type `sideline` here. It may not be on the PATH, as after `make play`."""
    if SHARED_HOME in os.environ:  # The host's paths are nothing to a guest.
        return "sideline"
    script = shutil.which("sideline", path=Path(sys.executable).parent)
    on_path = shutil.which("sideline")
    started = Path(sys.argv[0]) if Path(sys.argv[0]).stem == "sideline" else None
    ours = [path for path in (script, started) if path and Path(path).exists()]
    if on_path and any(Path(on_path).samefile(path) for path in ours):
        return "sideline"
    return _joined([str(Path(ours[0]).absolute())] if ours else [sys.executable, "-m", "tui"])


def command_line(*words: object) -> str:
    """`sideline` with these arguments, quoted as they need to be."""
    return f"{invocation()} {_joined([str(word) for word in words])}"


def _joined(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
