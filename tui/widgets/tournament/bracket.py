"""A knock-out's bracket, from left to right.

A tie has a row for each entrant. Where rows are short, the first round's ties are *folded* to two
entrants a row, which fits 32 entrants into 16 rows. If that is not enough either, it scrolls.
"""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region, clamp

from tui.tournament.overview import Fixture, Overview, Status
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.podium import MEDALS
from tui.widgets.seats import fit_name
from tui.widgets.sprites import centre_sprite
from tui.widgets.tournament import words
from tui.widgets.tournament.marks import POINTED, YOU, Sign, fit_entrant, list_legend, mark_entrant
from tui.widgets.trophy import pick_trophy

_WIDEST_CELL, _WIDEST_GUTTER, _MOST_SPACING = 32, 10, 4
_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_JOINTS = " ╴╶─╵╯╰┴╷╮╭┬│┤├┼"
"""Box-drawing characters, indexed by the sum of the directions that they join."""


class Layout:
    """Where each tie lies in a bracket that has this much room under its headings."""

    def __init__(self, overview: Overview, width: int, height: int) -> None:
        rounds, first = len(overview.bracket), len(overview.bracket[0])
        self.seats = 4 if overview.heats else 2
        self.folded = rounds > 1 and height < first * self.seats
        self.pitch = clamp(height // first, self.seats // 2, self.seats + _MOST_SPACING)
        self.pitch = self.pitch if self.folded else max(self.pitch, self.seats)
        self.height = first * self.pitch
        cells, gutters = rounds + self.folded, max(1, rounds - 1)
        wanted = max(cell_len(row.name) for row in overview.rows) + 5
        self.gutter = clamp((width - cells * wanted) // (gutters + cells), 1, _WIDEST_GUTTER)
        self.cell = min(_WIDEST_CELL, (width - (rounds - 1) * self.gutter) // cells)
        self._left = (width - cells * self.cell - (rounds - 1) * self.gutter) // 2

    def place(self, round_: int, slot: int) -> Region:
        across = 2 if self.folded and not round_ else 1
        x = (
            self._left
            + round_ * (self.cell + self.gutter)
            + self.cell * (self.folded and round_ > 0)
        )
        height, span = self.seats // across, self.pitch << round_
        return Region(x, slot * span + (span - height + 1) // 2, self.cell * across, height)


class BracketDrawing:
    """`pointed` is lit and kept in view, or else `page` says which part of a tall bracket shows."""

    def __init__(
        self,
        overview: Overview,
        you: int | None = None,
        pointed: Fixture | None = None,
        click: Callable[[Fixture], object] = lambda _: None,
        page: int = 0,
    ) -> None:
        self._overview, self._you, self._pointed = overview, you, pointed
        self._click, self._page = click, page
        self._ties = [tie for ties in overview.bracket for tie in ties]
        self._marks = [
            mark_entrant(overview, tie, one) for tie in self._ties for one in tie.entrants
        ]

    def draw(self, canvas: Canvas) -> None:
        body = canvas.window(0, 1, canvas.width, canvas.height - 1)
        self._layout = layout = Layout(self._overview, body.width, body.height)
        self._top = self._find_top(body.height)
        for round_ in range(len(self._overview.bracket)):
            column, name = layout.place(round_, 0), self._overview.name_round(round_)
            name = name if len(name) < column.width else name.replace("-final", "")
            canvas.write(column.x, max(0, -self._top - 1), fit(name, column.width), f"bold {MUTED}")
        for tie in self._ties:
            self._draw_tie(body, tie)
            self._draw_lines(body, tie)
        self._draw_corners(body)
        body.right(0, "▲" * (self._top > 0), "bold $accent")
        more = self._top + body.height < layout.height
        body.right(body.height - 1, "▼ more" * more, "bold $accent")

    def _find_top(self, height: int) -> int:
        """Return the row of the bracket that is at the top of the canvas."""
        hidden = self._layout.height - height
        if hidden <= 0:
            return hidden // 2 + hidden % 2
        if self._pointed:
            place = self._layout.place(self._pointed.round, self._pointed.slot)
            return clamp(place.y - height // 2, 0, hidden)
        pages = -(-self._layout.height // height)
        return self._page % pages * hidden // (pages - 1)

    def _place(self, round_: int, slot: int) -> Region:
        return self._layout.place(round_, slot).translate((0, -self._top))

    def _draw_tie(self, canvas: Canvas, tie: Fixture) -> None:
        place, width = self._place(tie.round, tie.slot), self._layout.cell
        across = place.width // width
        tight = self._layout.pitch << tie.round == place.height
        ground = "on $surface" if tight and tie.slot % 2 else "on $panel"
        for n, entrant in enumerate(self._list_entrants(tie)):
            line = self._format_entrant(tie, entrant, width, spaced=n % across < across - 1)
            lit = Content.styled(line.plain, POINTED) if tie == self._pointed else line
            canvas.write(place.x + n % across * width, place.y + n // across, lit, ground)
        if self._layout.pitch << tie.round > place.height + 1 and tie.number is not None:
            match, style = f"Match {tie.number + 1}", "$warning" if tie.ruling else MUTED
            captions = [f"{match}, {tie.note}"] * bool(tie.note)
            captions += [f"{match}, ruling", "Ruling"] if tie.ruling else [match]
            fitting = (one for one in captions if cell_len(one) <= place.width)
            canvas.write(place.x, place.bottom, next(fitting, ""), style)
        canvas.spot(*place, partial(self._click, tie))

    def _list_entrants(self, tie: Fixture) -> list[int | None]:
        """List a tie's rows, with each entrant on the side that they came from."""
        seats, feeders = self._layout.seats, words.list_feeders(self._overview, tie)
        if not feeders or len(tie.entrants) == seats:
            order = [one for feeder in feeders for one in feeder.winners if one in tie.entrants]
            return [*dict.fromkeys([*order, *tie.entrants]), *[None] * seats][:seats]
        from_below = [one for one in tie.entrants if one in feeders[1].entrants]
        from_above = [one for one in tie.entrants if one not in from_below]
        return [*from_above, *[None] * (seats - len(tie.entrants)), *from_below]

    def _format_entrant(
        self, tie: Fixture, entrant: int | None, width: int, *, spaced: bool
    ) -> Content:
        margin = " " * (self._layout.gutter > 1)
        room = width - len(margin) - bool(margin or spaced)
        if entrant is None:
            if tie.status is Status.WAITING:
                return Content.styled(f"{margin}{'┄' * room}".ljust(width), "$line")
            bye = "bye" if tie.status is Status.BYE and not self._overview.heats else ""
            return Content.styled(f"{margin}{bye}".ljust(width), f"italic {MUTED}")
        mark = mark_entrant(self._overview, tie, entrant)
        score = (
            mark.drawn
            if isinstance(mark, Sign)
            else Content.styled("" if mark is None else str(mark), "$secondary")
        )
        name = fit_entrant(self._overview.find_row(entrant), room - 1 - max(1, len(score)))
        is_out = tie.status is Status.DONE and entrant not in tie.winners
        style = "bold" if entrant in tie.winners else MUTED if is_out else ""
        name = name.stylize(YOU) if entrant == self._you else name
        gap = " " * (room - name.cell_length - len(score))
        line = Content.assemble(margin, name, gap, score, " " * (width - room - len(margin)))
        return line.stylize_before(style) if style else line

    def _draw_lines(self, canvas: Canvas, tie: Fixture) -> None:
        """Join a tie to the next, and light the way of a champion or of the viewer."""
        if tie.round + 1 == len(self._overview.bracket):
            return
        place, onward = self._place(tie.round, tie.slot), self._place(tie.round + 1, tie.slot // 2)
        target = onward.y + onward.height // 2 - 1 + tie.slot % 2
        rows = range(place.y, place.bottom)
        top, bottom = min(place.y, target), max(rows[-1], target)
        lit = {*self._overview.champions, self._you} & {*tie.winners}
        style = "$accent" if lit else MUTED if tie.winners else "$line"
        reach = (self._layout.gutter - 1) // 2
        for y in range(top, bottom + 1):
            arms = (
                _LEFT * (y in rows)
                | _RIGHT * (y == target)
                | _UP * (y > top)
                | _DOWN * (y < bottom)
            )
            before = ("─" if y in rows else " ") * reach
            after = "─" * (self._layout.gutter - reach - 1) * (y == target)
            canvas.write(place.right, y, before + _JOINTS[arms] + after, style)

    def _draw_corners(self, canvas: Canvas) -> None:
        """Put the trophy above the final, and under it the legend, as far as there is room."""
        final = self._place(len(self._overview.bracket) - 1, 0)
        above = canvas.window(
            final.x, max(0, -self._top), final.width, final.y - max(0, -self._top) - 1
        )
        if names := self._overview.name_entrants(self._overview.champions):
            stand = above.window(0, 0, above.width, above.height - 1)
            if trophy := pick_trophy(stand.width, stand.height, MEDALS[1]):
                lines = -(-trophy.height // 2)
                centre_sprite(stand.window(0, stand.height - lines, stand.width, lines), trophy)
            above.centre(above.height - 1, fit_name(names[0], above.width), "bold $accent")
        legend = list_legend(self._marks)
        end = min(
            canvas.height, max(self._layout.height - self._top, final.bottom + 2 + len(legend))
        )
        for y, line in enumerate(legend, end - len(legend)):
            if not final.y - 1 <= y <= final.bottom + 1:
                canvas.write(final.x, y - (self._layout.height > canvas.height), line)
