"""The marks that stand beside an entrant's name, and what they mean."""

from collections.abc import Iterable
from enum import Enum

from textual.content import Content

from tui.tournament.overview import Fixture, Overview, Row, Status
from tui.widgets.canvas import MUTED
from tui.widgets.seats import fit_name
from tui.widgets.tournament.words import find_pairing

POINTED = "bold $primary reverse"
YOU = "$accent underline"


class Sign(Enum):
    PLAYING = "►", "playing", "bold $success"
    CALLED = "○", "called", "bold $accent"
    RULING = "R", "ruling", "bold $warning"
    WALKOVER = "w", "walkover", "bold"
    ABSENT = "-", "absent", MUTED
    GONE = "×", "gone home", MUTED

    @property
    def drawn(self) -> Content:
        return Content.styled(self.value[0], self.value[2])


LIVE = {Status.PLAYING: Sign.PLAYING, Status.CALLED: Sign.CALLED}


def mark_entrant(overview: Overview, tie: Fixture, entrant: int) -> Sign | int | None:
    """Return an entrant's score in a tie, or the sign that stands in its place."""
    if tie.ruling and entrant in tie.winners:
        return Sign.RULING
    if entrant in tie.absent:
        return Sign.ABSENT
    if tie.status in LIVE and entrant in find_pairing(overview, tie).entrants:
        return LIVE[tie.status]
    score = dict(zip(tie.entrants, tie.scores, strict=False)).get(entrant)
    return Sign.WALKOVER if score is None and tie.absent and entrant in tie.winners else score


def fit_entrant(row: Row, width: int) -> Content:
    """Cut a name to `width`. A bot's is first shortened from 'Hard bot 2' to 'Hard#2'."""
    return fit_name(
        row.name.replace(" bot ", "#") if row.bot and len(row.name) > width else row.name, width
    )


def list_legend(signs: Iterable[object]) -> list[Content]:
    """Explain each of these that is a sign."""
    shown = set(signs)
    return [
        sign.drawn + Content.styled(f" {sign.value[1]}", MUTED) for sign in Sign if sign in shown
    ]
