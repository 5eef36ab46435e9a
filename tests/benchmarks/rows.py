"""A benchmark's result, and the few tools that all the benchmarks share."""

import os
import time
from contextlib import suppress
from pathlib import Path

from attrs import frozen


@frozen
class Row:
    """With a `peer`, the bound is on the ratio of `ours` to it. Without, it is on `ours`."""

    work: str
    ours: float
    unit: str
    beside: str = ""
    peer: float | None = None
    at_least: float | None = None
    at_most: float | None = None

    @property
    def figure(self):
        return self.ours if self.peer is None else self.ours / self.peer

    @property
    def holds(self):
        high_enough = self.at_least is None or self.figure >= self.at_least
        return high_enough and (self.at_most is None or self.figure <= self.at_most)

    def __str__(self):
        bound = f"≥ {self.at_least:g}" if self.at_most is None else f"≤ {self.at_most:g}"
        alone = self.peer is None
        cells = [
            self.work,
            self._amount(self.ours),
            "" if alone else f"{self.beside}: {self._amount(self.peer)}",
            "" if alone else f"{self.figure:.2f}×",
            f"{bound} {self.unit}" if alone else f"{bound}×",
            "yes" if self.holds else "**no**",
        ]
        return f"| {' | '.join(cells)} |"

    def _amount(self, value):
        return f"{value:,.0f} {self.unit}" if value >= 100 else f"{value:.3g} {self.unit}"


HEADING = "| Work | Sideline | Beside | Ratio | Bound | Holds |\n|---|---|---|---|---|---|"


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def cpu_seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def resident_mib(pid, field="VmRSS"):
    """On Linux. `VmHWM` is the peak."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{field}:")) / 1024


def shared_out_mib(pid):
    """On Linux: a process's memory, with each shared page divided among its users (PSS)."""
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def lower_priority(pid):
    """Lower a process that leads its own session. Linux may share the cores by session first."""
    os.setpriority(os.PRIO_PROCESS, pid, 19)
    with suppress(FileNotFoundError):
        Path(f"/proc/{pid}/autogroup").write_text("19")
