"""Playing along, on the TV: how the room answered a match's last question, and who leads it."""

from collections.abc import Sequence
from itertools import takewhile
from math import ceil, inf
from time import monotonic
from typing import Any

from textual.content import Content

from tui.presentation.registry import reporter
from tui.reports.room import Leader, RoomAnswer, RoomSummary, rank_leaders, tell_share
from tui.screens.tv.view import View
from tui.widgets.big_text import draw_centred, large, letter
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.scene import Scene
from tui.widgets.seats import fit_name

FRESH_S = 8.0
"""How long a tally takes the commentary's place, where there is no room for both."""
_STRIP_ROWS = 2
_LEADERS_WIDTH = 30


class RoomPanel(CanvasWidget):
    """A strip of two rows, or with more a box of bars with the leaders beside or below them."""

    def __init__(self) -> None:
        super().__init__()
        self.answer: RoomAnswer | None = None
        self._leaders: Sequence[Leader] = ()
        self._since = -inf
        self._overtaken = False
        """Whether another question has been asked since."""

    @property
    def is_fresh(self) -> bool:
        return monotonic() - self._since < FRESH_S

    def show(self, room: RoomSummary, match: str, told: Scene[Any]) -> None:
        """Take the latest tally, unless the board has yet to show its answer."""
        answer = room.find_answer(match)
        if answer and answer.entry <= told.n:
            if self.answer is None or answer.entry != self.answer.entry:
                self._since = monotonic()
            self.answer, self._leaders = answer, room.leaders
        if self.answer:
            entry, invite = self.answer.entry, reporter(told.game.name).invite_guesses
            since = takewhile(lambda moment: moment.n > entry, told.past())
            self._overtaken = any(invite(moment.state) for moment in since)
            self.redraw()

    def paint(self, canvas: Canvas) -> None:
        if (answer := self.answer) is None:
            return
        if canvas.height <= _STRIP_ROWS:
            _draw_strip(canvas.window(1, 0, canvas.width - 2, canvas.height), answer, self._leaders)
            return
        if self._overtaken and not self.is_fresh:
            box = canvas.box("$line", title=Content.styled("The room's leaders", "bold $accent"))
            columns = max(1, box.width // (_LEADERS_WIDTH + 3))
            width, ranked = box.width // columns, rank_leaders(self._leaders)
            for n in range(columns):
                _draw_leaders(
                    box.window(n * width + 1, 0, width - 2, box.height), ranked[n * box.height :]
                )
            return
        title = f"The room: {answer.right} of {answer.guesses} right"
        box = canvas.box("$line", title=Content.styled(title, "bold $accent"))
        width, rows = box.width - 2, _list_bars(answer)
        if width > 2 * _LEADERS_WIDTH:
            width -= _LEADERS_WIDTH + 3
            _draw_leaders(
                box.window(width + 4, 0, _LEADERS_WIDTH, box.height), rank_leaders(self._leaders)
            )
        else:
            _draw_leaders(
                box.window(1, len(rows) + 1, width, box.height - len(rows) - 1),
                rank_leaders(self._leaders),
            )
        for y, (text, picks, right) in enumerate(rows):
            _draw_bar(box.window(1, y, width, 1), text, picks, answer.guesses, right=right)


class LeadersView(View):
    """The night's leaders, as a race of bars."""

    def paint(self, canvas: Canvas) -> None:
        leaders = self.bulletin.room.leaders
        title = letter("The room", canvas.width, 5 if canvas.height > 44 else 3)
        top = draw_centred(canvas, int(canvas.height > 24), title, "$primary") + 1
        invitation = "Watch a match with questions, and guess at each one on your own screen."
        canvas.centre(canvas.height - 2, invitation, MUTED)
        height = canvas.height - top - 3
        step = 4 if canvas.width >= 120 and height >= 16 else 2 if height >= 2 * len(leaders) else 1
        ranked = rank_leaders(leaders)[: height // step]
        width, most = min(canvas.width - 8, 170), max((one.right for one in leaders), default=0)
        top += (height - step * len(ranked) + 1) // 2
        for n, (rank, leader) in enumerate(ranked):
            lane = canvas.window(
                (canvas.width - width) // 2, top + step * n, width, max(1, step - 1)
            )
            _draw_lane(lane, rank, leader, most)


def _draw_lane(canvas: Canvas, rank: int, leader: Leader, most: int) -> None:
    is_large, middle = canvas.height > 1, canvas.height // 2
    margin, names = (9 if is_large else 4), canvas.width * 2 // 7
    style = "$accent" if rank == 1 else "$secondary"
    bar = _make_bar(leader.right, most, canvas.width - margin - names - margin - 12)
    name = letter(leader.name, names, canvas.height)
    if len(name) == 1:
        canvas.write(margin, middle, fit_name(leader.name, names), "bold")
    for y in range(canvas.height):
        place, score = (large(str(n))[y] if is_large else str(n) for n in (rank, leader.right))
        canvas.write(margin - 2 - len(place), y, place, style)
        canvas.write(margin, y, name[y] if len(name) > 1 else "")
        x = canvas.write(margin + names + 1, y, bar, style)
        x = canvas.write(x + 1, y, score, "bold")
    canvas.write(x + 1, canvas.height - 1, f"of {leader.guesses}", MUTED)


def _list_bars(answer: RoomAnswer) -> list[tuple[str, int, bool]]:
    """List each choice with its picks, and whether it is right. Typed guesses are not shown."""
    picked = zip(answer.choices, answer.picks, strict=False)
    wrong = answer.guesses - answer.right
    typed = [(answer.answer, answer.right, True), ("something else", wrong, False)]
    return [(choice, picks, choice == answer.answer) for choice, picks in picked] or typed


def _make_bar(part: int, whole: int, width: int) -> str:
    return "█" * ceil(max(width, 0) * min(max(part, 0) / max(whole, 1), 1))


def _draw_bar(canvas: Canvas, text: str, picks: int, guesses: int, *, right: bool) -> None:
    style, words = "bold $success" if right else MUTED, canvas.width // 2
    canvas.write(0, 0, fit(f"{'✓' if right else ' '} {text}", words), style)
    x = canvas.write(
        words + 1, 0, _make_bar(picks, guesses, canvas.width - words - 5).replace("█", "▄"), style
    )
    canvas.write(x + bool(picks), 0, str(picks), style)


def _draw_leaders(canvas: Canvas, ranked: Sequence[tuple[int, Leader]]) -> None:
    for y, (rank, leader) in enumerate(ranked[: max(canvas.height, 0)]):
        end = canvas.right(y, f" {leader.right} of {leader.guesses}", MUTED)
        x = canvas.write(0, y, f"{rank:<2} ", "$accent")
        canvas.write(x, y, fit_name(leader.name, end - x), "bold")


def _draw_strip(canvas: Canvas, answer: RoomAnswer, leaders: Sequence[Leader]) -> None:
    x = canvas.write(0, 0, tell_share(answer), "bold $accent")
    first = ", ".join(f"{one.name} {one.right}" for one in leaders[:3])
    canvas.right(0, fit(f"Tonight: {first}", canvas.width - x - 2), MUTED)
    rows = _list_bars(answer)
    width = canvas.width // len(rows)
    for n, (text, picks, right) in enumerate(rows):
        label = fit(f"{'✓ ' * right}{text}", width - 6) + f": {picks}"
        canvas.write(n * width, 1, label, "bold $success" if right else MUTED)
