"""`sideline export`, from the command's start to its exit: whole matches, and the longest clips."""

import os
import subprocess
import sys
import time
from collections import Counter

from netplay import read_log
from tests.benchmarks.jumps import whole_match
from tests.benchmarks.rows import Row
from tests.benchmarks.terminals import GAMES, Room
from tui.export import pick_highlights
from tui.export.excerpt import list_shots
from tui.reports import Outline

CACHED = {"PYTHONDONTWRITEBYTECODE": ""}


def measure_export(work, log, file, *flags, max_s, max_kb=None):
    command = [sys.executable, "-m", "tui", "export", log, file, *flags]
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | CACHED)
    yield Row(f"Exporting {work}", time.perf_counter() - started, "s", at_most=max_s)
    if max_kb:
        yield Row("Its size", file.stat().st_size / 1000, "KB", at_most=max_kb)


def measure():
    for game in GAMES:
        with Room() as room:
            log, folder = whole_match(room, game), room.folder()
            outline = Outline(read_log(log))
            work = f"a match of {game}, {outline.recording.entries:,} entries"
            yield from measure_export(work, log, folder / "all.html", max_s=30, max_kb=2000)
            if game == "soccer":
                yield from measure_export("it as an asciicast", log, folder / "all.cast", max_s=30)
            shots = Counter(shot.clip for shot in list_shots(pick_highlights(outline)))
            [(clip, frames)] = shots.most_common(1)
            work, flag = f"its longest clip, {frames} frames", f"--clip={clip.end}"
            yield from measure_export(work, log, folder / "clip.html", flag, max_s=3, max_kb=200)
