"""The memory and the file descriptors of a party's processes, on Linux, through an evening."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import fmean

from tests.benchmarks.rows import shared_out_mib

MAX_GROWTH = 1.2


def count_descriptors(pid):
    return len([*Path(f"/proc/{pid}/fd").iterdir()])


class Resources:
    def __init__(self):
        self._samples = defaultdict(list)

    def sample_memory(self, who, pids):
        """Note the mean of these processes. Shared pages are counted once."""
        if found := _measure_living(shared_out_mib, pids):
            self._samples[who, "MiB"].append(fmean(found))

    def sample_descriptors(self, who, pids):
        """Note the most that one of these processes has: the mean follows how many are playing."""
        if found := _measure_living(count_descriptors, pids):
            self._samples[who, "descriptors"].append(max(found))

    def forget(self, *who):
        """Start afresh for processes that have been killed."""
        for key in [key for key in self._samples if key[0] in who]:
            del self._samples[key]

    def list_peaks(self):
        """Return the peak in each third of the samples, by process and unit."""
        return {
            key: [max(values[n * len(values) // 3 : (n + 1) * len(values) // 3]) for n in range(3)]
            for key, values in self._samples.items()
        }

    def check_level(self):
        for (who, unit), (*earlier, last) in self.list_peaks().items():
            assert last <= MAX_GROWTH * max(earlier), f"{who}: {unit} grew from {earlier} to {last}"


def _measure_living(measure, pids):
    found = []
    for pid in pids:
        with suppress(FileNotFoundError, ProcessLookupError, StopIteration):
            found.append(measure(pid))
    return found
