"""The manual's table of timeouts."""

import re
from pathlib import Path

from netplay.protocol.core import timing

MANUAL = Path(__file__).parents[4] / "docs" / "protocol.md"


def test_the_manual_lists_every_timeout_with_its_value():
    rows = re.findall(r"(?m)^\| `(\w+_MS)` \| ([\d.]+) s \|", MANUAL.read_text(encoding="utf-8"))
    documented = {name: round(float(seconds) * 1000) for name, seconds in rows}
    assert documented == {name: ms for name, ms in vars(timing).items() if name.endswith("_MS")}
