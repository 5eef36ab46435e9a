"""`make bench`: each row beside its peer, in one run. Name modules to run only those."""

import os
import sys
from importlib import import_module

from tests.benchmarks.rows import HEADING

MODULES = (
    "playouts",
    "latency",
    "dealing",
    "verifying",
    "starting",
    "slow_link",
    "moves",
    "lagging",
    "jumps",
    "reviewing",
    "standings",
    "exporting",
    "escaping",
    "idling",
    "party",
    "long_stay",
    "tv",
)


def main():
    os.environ.update(SIDELINE_DISCOVERY="off", SIDELINE_LISTEN="127.0.0.1")
    print(HEADING)
    held = True
    for name in sys.argv[1:] or MODULES:
        for row in import_module(f"tests.benchmarks.{name}").measure():
            print(row, flush=True)
            held &= row.holds
    return int(not held)


if __name__ == "__main__":
    sys.exit(main())
