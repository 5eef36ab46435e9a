"""Verify every lasting log against the manifest. It needs Sideline's own dependencies, no more.

python -m tests.logs.check
"""

import json
import sys
from pathlib import Path

from netplay import NetplayError, read_log
from tui.presentation.registry import reporter

FOLDER = Path(__file__).parent
MANIFEST = "manifest.json"


def facts(log):
    """All that is held fixed. The wording of a result, and the engine's classes, may change."""
    recording = read_log(log)
    if recording.damage:
        raise recording.damage
    return {
        "head": recording.head,
        "entries": recording.entries,
        "finished": recording.finished,
        "winners": list(recording.winners),
        "score": list(reporter(recording.game.name).levels(recording.position.state)),
    }


def manifest(folder=FOLDER):
    return json.loads((folder / MANIFEST).read_text("utf-8"))


def faults(folder=FOLDER):
    recorded = manifest(folder)
    for name in sorted({*recorded, *(log.name for log in folder.glob("*.jsonl"))}):
        try:
            if (found := facts(folder / name)) != recorded.get(name):
                yield f"{name}: it gives {found}, and the manifest has {recorded.get(name)}"
        except NetplayError as error:
            yield f"{name}: {error}"


if __name__ == "__main__":
    if found := list(faults()):
        sys.exit("\n".join(found))
    print(f"{len(manifest())} logs hold on Python {sys.version.split()[0]}")
