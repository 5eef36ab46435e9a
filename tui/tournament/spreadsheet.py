"""A tournament's results as CSV: a row for each entrant, best first, with each of their matches."""

import csv
import io
import re
from collections import defaultdict
from pathlib import Path

from engine.text import listed
from tui.storage.new_files import write_new_file
from tui.tournament.overview import Fixture, Overview, Status

HEADINGS = "rank", "name", "played", "won", "drawn", "lost", "points", "margin"
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-=+@－＝＋＠])""")
"""Where a spreadsheet might take text for a formula. Some of them start a cell at a semicolon."""


def format_csv(overview: Overview) -> str:
    matches: dict[int, list[str]] = defaultdict(list)
    for fixture in overview.fixtures:
        for entrant in fixture.entrants if fixture.status is Status.DONE else ():
            matches[entrant].append(_keep_as_text(_describe(overview, fixture, entrant)))
    most, text = max(map(len, matches.values()), default=0), io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*HEADINGS, *(f"match {n + 1}" for n in range(most))])
    for row in overview.rows:
        one, own = row.standing, matches[row.number]
        counts = one.played, one.won, one.drawn, one.lost, one.points, one.margin
        writer.writerow(
            [one.rank, _keep_as_text(row.name), *counts, *own, *[""] * (most - len(own))]
        )
    return text.getvalue()


def encode_csv(overview: Overview) -> bytes:
    """Return the file's bytes: UTF-8, with the mark without which Excel garbles accents."""
    return format_csv(overview).encode("utf-8-sig")


def save_csv(overview: Overview, path: Path) -> None:
    """Write a new file, and overwrite nothing. Raises `CannotStore`."""
    write_new_file(path, encode_csv(overview))


def _describe(overview: Overview, fixture: Fixture, entrant: int) -> str:
    """Describe a match from one entrant's side, such as 'won 2-1 against Bo'."""
    others = [one for one in fixture.entrants if one != entrant]
    if fixture.winners:
        outcome = "won" if entrant in fixture.winners else "lost"
    else:
        outcome = "drew" if fixture.scores else "no result"
    scores = dict(zip(fixture.entrants, fixture.scores, strict=False))
    line = "-".join(str(scores[one]) for one in (entrant, *others) if scores.get(one) is not None)
    against = f"against {listed(overview.name_entrants(others), 'and')}"
    return " ".join(filter(None, (outcome, line, against, fixture.note and f"({fixture.note})")))


def _keep_as_text(text: str) -> str:
    return _FORMULA.sub(r"\1'", text)
