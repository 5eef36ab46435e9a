"""The middle of the board: the trick, and beneath it the notes on its cards.

With dice it has the odds and the roll. For real, the room goes to the trick's name.
"""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import clamp

from engine.skate.events import Drew, Rolled
from engine.skate.state import State
from engine.skate.trick import Trick
from tui.games.skate.board.asking import attempts
from tui.games.skate.board.hands import LOCKED
from tui.games.skate.board.showing import Fate, hows, on_show, stars
from tui.games.skate.board.sign import LINE_HEIGHT, Sign, sign
from tui.presentation.commentary import capitalise, format_count, format_percent
from tui.widgets.canvas import Canvas, wrap
from tui.widgets.dice import DIE_HEIGHT, DIE_WIDTH, draw_die, tumbling
from tui.widgets.scene import Scene
from tui.widgets.seats import fit_name

DICE_WIDTH = 2 * DIE_WIDTH + 1
_REACHED, _FELL_SHORT = ("✓", "≥", "$success"), ("✗", "<", "$error")
_WELCOME = (
    "Draw a trick, then add cards to it if you dare. Each card makes it harder, "
    "but gives one more attempt. Land it, and the cards are yours."
)
_WELCOME_TO_LETTERS = "Everyone attempts the same trick, with one attempt for each card."


class Stage:
    """It remembers how far the notes are scrolled, and whether they need to be."""

    def __init__(self) -> None:
        self.top = 0
        self.overflows = False

    def draw_for_real(self, canvas: Canvas, scene: Scene[State]) -> None:
        trick, fate = on_show(scene)
        needed, further = [*stars(trick), *hows(trick)[:1]], hows(trick)[1:]
        text, style = trick.phrase, ""
        if fate:
            text, style = fate.word, fate.style
            needed, further = [Content.styled(fate.detail, "bold")], []
        elif not trick.cards:
            text, style, needed = "Skate", "$primary", [_welcome(scene.state)]
        spare = canvas.height - len(_wrapped(needed, canvas.width))
        large = sign(text, canvas.width - 2, max(spare, min(2 * LINE_HEIGHT, canvas.height - 1)))
        rows = _lettered(large, canvas.width, style)
        self._draw(canvas, rows, [*needed, *further], centred=True)

    def draw_with_dice(self, canvas: Canvas, scene: Scene[State], *, explained: bool) -> None:
        """If `explained`, it says how the cards are done, for as many as there is room."""
        trick, fate = on_show(scene)
        if not trick.cards:
            self._draw(canvas, [], [_welcome(scene.state)], centred=False)
            return
        facts = _wrapped([_verdict(fate)] if fate else _odds(scene.state, trick), canvas.width)
        notes = [] if fate else stars(trick)
        spare = canvas.height - len(facts) - len(_wrapped(notes, canvas.width))
        name = _name(trick, canvas.width, min(spare - 2, 3 * LINE_HEIGHT))
        spare -= len(name) + 1
        for how in hows(trick) if explained and not fate else ():
            if (spare := spare - len(_wrapped([how], canvas.width))) >= 0:
                notes.append(how)
        self._draw(canvas, [*name, *facts], notes, centred=False)

    def _draw(
        self, canvas: Canvas, head: list[Content], notes: Sequence[Content], *, centred: bool
    ) -> None:
        """The notes scroll beneath the head, and the head too if it leaves them no room."""
        rows = _wrapped(notes, canvas.width)
        if head and rows and len(head) + len(rows) < canvas.height:
            head = [*head, Content()]
        if len(head) >= canvas.height:
            head, rows = [], [*head, *rows]
        room = canvas.height - len(head)
        self.overflows = len(rows) > room
        self.top = clamp(self.top, 0, max(0, len(rows) - room))
        shown = [*head, *rows[self.top : self.top + room]]
        for y, row in enumerate(shown, (canvas.height - len(shown)) // 2):
            canvas.centre(y, row) if centred else canvas.write(0, y, row)
        canvas.right(canvas.height - 1, "▼" * (self.top + room < len(rows)), "bold $accent")


def draw_dice(canvas: Canvas, scene: Scene[State], tumble: int | None) -> None:
    """The last roll, until another card is drawn. `tumble` is the frame of its rolling."""
    roll = scene.latest(Rolled, Drew)
    y = (canvas.height - DIE_HEIGHT - 1) // 2
    faces: Sequence[int | None] = None, None
    style = "$line"
    if isinstance(roll, Rolled) and tumble is not None:
        faces, style = [tumbling(pips, tumble + n) for n, pips in enumerate(roll.dice)], "$accent"
    elif isinstance(roll, Rolled):
        faces, total = roll.dice, sum(roll.dice)
        word, than, style = _REACHED if total >= roll.target else _FELL_SHORT
        told = f" {total} {than} {roll.target}"
        name = fit_name(scene.names[roll.seat], DICE_WIDTH - len(told) - 3)
        canvas.centre(
            y + DIE_HEIGHT, Content.assemble(f"{word} ", name, ":", told), f"bold {style}"
        )
    for n, pips in enumerate(faces):
        draw_die(canvas, n * (DIE_WIDTH + 1), y, pips, style)


def _welcome(state: State) -> Content:
    return Content(_WELCOME_TO_LETTERS if state.rules.letters else _WELCOME)


def _name(trick: Trick, width: int, height: int) -> list[Content]:
    """Large, where there is plenty of room."""
    large = sign(trick.phrase, width, height, largest=1)
    if height < 2 * LINE_HEIGHT or not large.rows:
        return wrap(Content.styled(capitalise(trick.phrase), "bold $primary"), width)
    return [*_lettered(large, width, "$primary"), Content()]


def _lettered(large: Sign, width: int, style: str) -> list[Content]:
    rest = [Content.styled(large.rest.upper(), f"bold {style}")] if large.rest else []
    return [Content.styled(row, style) for row in large.rows] + _wrapped(rest, width)


def _verdict(fate: Fate) -> Content:
    word = f" {fate.word.upper()} ", f"bold reverse {fate.style}"
    return Content.assemble(word, " ", fate.detail)


def _odds(state: State, trick: Trick) -> list[Content]:
    left, stake = state.attempts_left, f", for {format_count(trick.worth, 'card')}"
    each = f" ({format_percent(trick.odds(1))} an attempt)" * (left > 1)
    odds = Content.assemble(
        "Roll ",
        (f"{trick.target} or more", "bold"),
        ": odds ",
        (format_percent(trick.odds(left)), "bold $accent"),
        each,
    )
    lock = Content.assemble(" ", LOCKED) if state.locked else ""
    return [odds, Content.assemble(attempts(state), stake * (not state.rules.letters), lock)]


def _wrapped(texts: Sequence[Content], width: int) -> list[Content]:
    """A column is kept free, for the mark that says there is more."""
    return [row for text in texts for row in wrap(text, width - 1)]
