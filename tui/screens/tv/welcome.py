"""The TV when nothing is on: how to join, the tables that wait for players, and who is here."""

from textual.content import Content

from tui.launch.listings import format_clock, format_players, format_title, has_room
from tui.screens.base import sentence
from tui.screens.tv.view import View
from tui.widgets.big_text import draw_centred, letter
from tui.widgets.canvas import MUTED, Canvas
from tui.widgets.seats import COLOURS
from tui.widgets.sprites import draw_sprite, load_sprite

MAX_LOBBIES = 3
_SHIRTS = [
    f"{colour}/ansi_bright_{name}"
    for colour, name in zip(
        COLOURS, ("cyan", "yellow", "magenta", "green", "red", "white", "blue"), strict=False
    )
]
_SKINS = "#ffaf87/ansi_yellow", "#af875f/ansi_yellow", "#ffd7af/ansi_yellow", "#875f5f/ansi_yellow"
_POSES = "cheering", "standing", "waving", "standing", "cheering"

Block = tuple[list[str], str]
"""Rows of lettering, and their style."""


class WelcomeView(View):
    def paint(self, canvas: Canvas) -> None:
        scale = 1 + (canvas.height >= 46)
        top = _draw_bunting(canvas, scale)
        bottom = _draw_crowd(canvas, self.bulletin.guests, scale) if canvas.height >= 26 else 0
        notes = self._list_notes()
        room = canvas.window(0, top, canvas.width, canvas.height - top - bottom)
        blocks = self._arrange(room.width - 4, room.height - len(notes) - bool(notes) - 2)
        y = (room.height - _count_rows(blocks) - len(notes) - bool(notes)) // 2
        for rows, style in blocks:
            y = draw_centred(room, y, rows, style)
        for at, note in enumerate(notes, y + 1):
            room.centre(at, note)

    def _arrange(self, width: int, height: int) -> list[Block]:
        """Pick the largest lettering that fits. The logo is the first thing to be left out."""
        ways = (
            self._list_blocks(width, logo, size, gap)
            for logo, size, gap in [
                (5, 5, 2),
                (5, 5, 1),
                (5, 3, 1),
                (3, 3, 1),
                (0, 3, 1),
                (0, 3, 0),
            ]
        )
        fitting = (blocks for blocks in ways if _count_rows(blocks) <= height)
        return next(fitting, self._list_blocks(width, 3, 1, 0))

    def _list_blocks(self, width: int, logo: int, size: int, gap: int) -> list[Block]:
        bulletin, space = self.bulletin, ([""] * gap, "")
        line = bulletin.ssh or "sideline host"
        parts = [letter(line.replace(" ", "  "), width, size, keep_case=True)]
        if len(parts[0]) < size and bulletin.ssh:
            parts = [letter(part, width, size, keep_case=True) for part in line.rsplit(" ", 1)]
        drawn = bulletin.ssh and all(len(part) > 1 for part in parts)
        blocks = [(letter("Sideline", width, logo), "$primary"), space, space] if logo else []
        how = (
            "To play, type this in a terminal:"
            if bulletin.ssh
            else "Nothing is on. To open a table, type:"
        )
        blocks.append(([how], MUTED))
        for part in parts if drawn else ():
            blocks += [([""] * (len(part) > 3), ""), (part, "$foreground")]
        blocks += [
            ([""] * (bool(drawn) and size > 3), ""),
            ([line], MUTED if drawn else "$foreground"),
        ]
        if bulletin.code:
            code = letter(bulletin.code, width, size)
            blocks += [space, ([f"and then the party code {bulletin.code}"], MUTED)]
            blocks += [([""] * (len(code) > 3), ""), (code, "$accent")] * (len(code) > 1)
        return blocks

    def _list_notes(self) -> list[Content]:
        guide = self.station.guide
        if guide.problem:
            return [Content.styled(sentence(guide.problem), "$warning")]
        lobbies = [one.listing for one in guide.tables if has_room(one.listing)][:MAX_LOBBIES]
        return [
            Content.assemble(
                (format_title(table), "bold"),
                f"  {format_players(table)}  ",
                (format_clock(table), "bold $primary"),
            )
            for table in lobbies
        ]


def _count_rows(blocks: list[Block]) -> int:
    return sum(len(rows) for rows, _ in blocks)


def _draw_bunting(canvas: Canvas, scale: int) -> int:
    """Hang pennants along the top, and return the rows that they take."""
    pennants = [
        load_sprite(__package__, "crowd.toml", "pennant", shirt=one).scale(scale) for one in _SHIRTS
    ]
    step = pennants[0].width + 2 * scale
    start = (canvas.width % step) // 2 + scale
    for n in range(canvas.width // step):
        draw_sprite(canvas, start + n * step, 0, pennants[n % len(pennants)])
    return pennants[0].lines


def _draw_crowd(canvas: Canvas, guests: int, scale: int) -> int:
    """Stand a figure for each guest along the bottom, and return the rows that they take."""
    figures = [
        load_sprite(
            __package__,
            "crowd.toml",
            _POSES[n % len(_POSES)],
            shirt=_SHIRTS[n % len(_SHIRTS)],
            skin=_SKINS[n % len(_SKINS)],
        ).scale(scale)
        for n in range(min(guests, canvas.width // (8 * scale)))
    ]
    left = (canvas.width - 8 * scale * len(figures)) // 2
    for n, figure in enumerate(figures):
        draw_sprite(canvas, left + 8 * scale * n, 2 * canvas.height - figure.height, figure)
    return figures[0].lines if figures else 0
