"""The end of a tournament: the trophy, with the champion's name."""

from engine.text import listed
from tui.tournament.overview import Overview
from tui.widgets.big_text import huge, large
from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.podium import MEDALS
from tui.widgets.seats import COLOURS
from tui.widgets.trophy import draw_trophy, pick_trophy

_HUGE_FROM_HEIGHT = 36


def draw_ceremony(canvas: Canvas, overview: Overview) -> None:
    names = listed(overview.name_entrants(overview.champions), "and")
    lettering = _letter(names, canvas)
    stand = canvas.window(0, 0, canvas.width, canvas.height - len(lettering) - 4)
    if trophy := pick_trophy(stand.width, stand.height, COLOURS[4]):
        draw_trophy(stand, trophy, (MEDALS[1], *COLOURS[:4]))
    for y, row in enumerate(lettering, stand.height):
        canvas.centre(y, row, "$accent")
    verb = "share" if overview.champions[1:] else "wins"
    canvas.centre(canvas.height - 3, f"{names} {verb} the {overview.title.lower()}", "bold")
    placed = (row for row in overview.rows if row.standing.rank in (2, 3))
    runners_up = "   ".join(f"{row.standing.rank}. {row.name}" for row in placed)
    canvas.centre(canvas.height - 2, runners_up, MUTED)


def _letter(name: str, canvas: Canvas) -> list[str]:
    """Draw a name as large as fits, or not at all if the large letters lack one of its own."""
    letters = name.replace(" ", "")
    if not (letters.isascii() and letters.isalnum()):
        return []
    sizes = [["", *huge(name)]] * (canvas.height >= _HUGE_FROM_HEIGHT) + [large(name)]
    return next((rows for rows in sizes if len(rows[-1]) <= canvas.width), [])
