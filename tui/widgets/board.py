"""The base class of every game's board. Playing, watching and replaying all show the same one.

A board picks among a few sizes by the room that it has: 40 by 12 cells as a tile, 80 by 19 on the
smallest terminal, 100 by 25 on one of 100 by 30, 140 by 35 on 140 by 40, and 164 by 53 on 200 by
55. A replay's timeline takes up to two rows of that.

The `BoardScreen` round it has the top line, the commentary, the footer, and the keys
`t ? p q g o` and Escape. A board's own keys come first, so it should take Escape only while it has
something to undo.

To write one, define `paint` and `keys`, and whichever of these the game needs:

    frames, frame     animate the step to this moment
    outcome_frame     when the commentary and the score may tell how the step came out
    climax_frame      the frame on which a clip rests, if the step then clears the outcome away
    reset             forget what the player was pointing at
    headline          the left of the top line, for a score or a match clock
    in_brief          leave out of the commentary what the board itself says
    forced            give a command without asking the player
    hint_key, hint    show what a bot would do, and `point_at` it, at a table with hints
    ask_text, typed   take a typed line

- `paint` reads `scene`, `frame` and what the player is pointing at, and keeps nothing from
  earlier moments: `Scene.latest` finds the last roll. So a moment looks the same however it
  was reached.
- A board holds no rule. It offers the commands in `scene.legal`, and calls `give`.
- After a key or a click the screen redraws everything. After anything else, call `changed`.
"""

from asyncio import to_thread
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import takewhile
from random import Random
from time import perf_counter
from typing import Any, ClassVar, Generic, TypeVar

from attrs import frozen
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.timer import Timer

from engine import Command, Event, Holder, Level
from engine.game import FREE_TEXT
from netplay import Hinted
from tui.presentation.registry import PACKAGES
from tui.storage.settings import UserSettings
from tui.widgets.canvas_widget import CanvasWidget
from tui.widgets.field import Field
from tui.widgets.frame_rate import FRAME_RATE
from tui.widgets.keys import Key
from tui.widgets.scene import Scene
from tui.widgets.seats import format_name

S = TypeVar("S")

FRAME_S = 0.06
MAX_ANIMATION_S = 2.4
"""For a whole step, such as a shot, the goal and the restart. One motion takes under 0.5 s."""
SETTLE_S = 0.2
"""A key that comes sooner than this after a prompt is ignored: it was meant for the last one."""
MAX_TYPED_LENGTH = 200


@frozen
class Onlooker:
    """Somebody who is not asked the question, and may still pick one of its choices.

    `guess` is called with the number of the choice, and nothing is played. The screen keeps the
    guess, and gives it back as `guessed` to have it marked on the card.
    """

    guess: Callable[[int], object]
    guessed: int | None = None


class Board(CanvasWidget, Generic[S]):
    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; & > Field { position: absolute; } }"
    PHONE_SIZE: ClassVar[tuple[int, int] | None] = 60, 29
    """An exported page also has its frames in this size, whose words can be read on a phone."""

    class Changed(Message):
        """The board's keys or headline may be different."""

    class Gave(Message):
        """The player chose a command, when `at` commands had been played."""

        def __init__(self, command: str, at: int) -> None:
            super().__init__()
            self.command, self.at = command, at

    class HintWanted(Message):
        """The player asked for a hint. It is shown once the next scene has it in the log."""

        def __init__(self, at: int) -> None:
            super().__init__()
            self.at = at

    def __init__(self, scene: Scene[S]) -> None:
        super().__init__()
        self.scene = scene
        self.frame: int | None = None
        """Which of the `frames` to paint, from 0. None at rest."""
        self.hint: Command | None = None
        self.onlooker: Onlooker | None = None
        """Set by a screen that lets its viewer guess at other people's questions."""
        self.settings = UserSettings()
        """The player's, once the screen has set them."""
        self.field = Field(MAX_TYPED_LENGTH)
        self._asked_at = perf_counter()
        self._pressed_at: float | None = None
        self._timer: Timer | None = None
        self._repeating: tuple[Command | str, Callable[[S], bool], int] | None = None
        self.reset()

    # What a game's board defines, beside `paint`.

    def keys(self) -> Sequence[Key]:
        """The keys of this moment, in the footer's order. `scene.to_act` may be None."""
        return ()

    def reset(self) -> None:
        """Put the pointer back to its start. Called for every new scene, the first too."""

    def frames(self) -> int:
        """Count the frames, of `FRAME_S` each, that animate `scene.events`. Some may be dropped."""
        return 0

    def outcome_frame(self) -> int:
        """Give the first frame that shows how the step came out. By default none does."""
        return self.frames()

    def climax_frame(self) -> int | None:
        """Give the frame that shows best how the step came out. None is the board at rest."""
        return None

    def headline(self) -> Content:
        return self.whose_turn()

    def in_brief(self, event: Event, lines: Sequence[str]) -> Sequence[str]:
        """Pick which of an event's lines to show when the commentary has only two rows."""
        return lines

    def forced(self) -> Command | None:
        """The command to give without asking: by default, the only one that is legal."""
        legal = self.scene.legal
        return legal[0] if len(legal) == 1 and FREE_TEXT not in str(legal[0]) else None

    def point_at(self, command: Command) -> None:
        """Move the pointer to a hinted command, so that Enter gives it."""

    def typed(self, text: str) -> None:
        """Handle the line that was entered in the field that `ask_text` opened."""

    # What it calls.

    def give(self, command: Command | str, again_while: Callable[[S], bool] | None = None) -> None:
        """Give a command for `scene.to_act`. If the rules refuse it, the screen says why.

        With `again_while`, repeat it for each seat at this screen for which it is legal, for as
        long as `again_while(state)` is true. One key then votes for all who share a keyboard.
        """
        if self.ready:
            self._repeating = (command, again_while, self.scene.n) if again_while else None
            self._send(command)

    def ask_text(self, placeholder: str, start: str = "") -> None:
        """Open the field, which takes every letter until Enter, Escape or the next scene."""
        self.field.open(placeholder)
        if start:
            self.field.value, self.field.cursor_position = start, len(start)

    def place_field(self, region: Region) -> None:
        """Say, from `paint`, where on the board the field lies."""
        self.field.styles.offset, self.field.styles.width = region.offset, region.width

    @property
    def hint_key(self) -> Key:
        """The key that asks a hard bot for its choice, and then sets `hint`. For `keys`."""
        allowed = self.scene.position.header.allows_hints
        return Key("i", self._ask_for_hint, "Hint") if allowed else Key("", None)

    def whose_turn(self, seat: int | None = None) -> Content:
        """Say whose turn it is: `seat`'s, or else that of the last seat that had to act."""
        scene = self.scene
        if scene.position.finished:
            return Content.styled("The match is over", "bold")
        if seat is None:
            actors = (moment.position.actor for moment in scene.past())
            seat = next((actor for actor in actors if isinstance(actor, int)), None)
        if seat is None:
            return Content("About to start")
        ours = seat in scene.seats and scene.position.holders[seat] is Holder.PERSON
        whose = (", your turn", "bold $accent") if ours else "'s turn"
        return Content.assemble(format_name(seat, scene.names), whose)

    @property
    def told(self) -> Scene[S]:
        """The scene that words may tell of: the one before, until its outcome is on the board."""
        hidden = self.frame is not None and self.frame < self.outcome_frame()
        return self.scene.before if hidden else self.scene

    def changed(self) -> None:
        self.redraw()
        self.post_message(self.Changed())

    @property
    def ready(self) -> bool:
        """Whether a person here is asked for a command, and has had time to see that."""
        settled = (self._pressed_at or perf_counter()) - self._asked_at >= SETTLE_S
        return self.scene.to_act is not None and self.frame is None and settled

    # What the screen calls.

    def show(self, scene: Scene[S], *, animate: bool = False) -> None:
        """Show this scene at once. Any animation is over, unless this is the deal it waited for."""
        start = 0
        if scene.completes(self.scene):
            start = self.frames() if self.frame is None else self.frame
        before, self.scene = self.scene, scene
        if scene == before:
            return
        if scene.to_act is not None and Hinted(scene.to_act) in scene.events:
            self._ask_for_hint()
            if scene.state is before.state and scene.to_act == before.to_act:
                return  # The decision is the same, so the player's pointing stands.
        self.hint = None
        self.field.close(keep=scene.position.commands == before.position.commands)
        self.reset()
        if scene.moment is before.moment and self.frame is not None:
            return
        leads_on = scene.follows(before) or scene.completes(before)
        frames = self.frames() if animate and leads_on else 0
        self._animate_for(frames, start) if frames > start else self._rest()

    def hold(self, frame: int | None) -> None:
        """Show one of the `frames`, or for None the position, and stay on it. It is not skipped."""
        self._stop()
        self.frame = frame
        self.redraw()

    def skip(self) -> None:
        if self._timer:
            self._rest()
            self.post_message(self.Changed())

    def settle(self) -> None:
        """Restart `SETTLE_S`, as the prompt has just come into view or got the keyboard back."""
        self._asked_at = perf_counter()

    @contextmanager
    def pressed_at(self, time: float) -> Iterator[None]:
        """Make `ready` use the time at which a key was pressed, since it may have been queued.

        Textual stamps a key on the same clock as `perf_counter`.
        """
        self._pressed_at = time
        try:
            yield
        finally:
            self._pressed_at = None

    def compose(self) -> ComposeResult:
        yield self.field

    def on_mount(self) -> None:
        self._rest()

    def on_input_submitted(self, event: Field.Submitted) -> None:
        event.stop()
        self.typed(event.value)
        self.changed()

    def _animate_for(self, frames: int, start: int) -> None:
        each = min(FRAME_S, MAX_ANIMATION_S / frames)
        started = perf_counter() - start * each
        outcome = self.outcome_frame()
        ticked = drawn = perf_counter()

        def advance() -> None:
            nonlocal ticked, drawn
            now = perf_counter()
            FRAME_RATE.note_lateness(now - ticked - each)
            ticked, frame = now, int((now - started) / each)
            if self.frame is None:
                return
            if frame >= frames:
                self.skip()
            elif self.frame < outcome <= frame:
                self.frame, drawn = frame, now
                self.changed()
            elif now - drawn >= FRAME_RATE.least_gap_s:
                self.frame, drawn = frame, now
                self.redraw()

        self._stop()
        self.frame, self._timer = start, self.set_interval(each, advance)
        self.redraw()

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self.frame = self._timer = None

    def _rest(self) -> None:
        self._stop()
        self.settle()
        self.redraw()
        if self.scene.to_act is not None and (
            command := self._command_to_repeat() or self.forced()
        ):
            self._send(command)

    def _command_to_repeat(self) -> Command | str | None:
        if self._repeating:
            command, holds, since = self._repeating
            moments = [*takewhile(lambda moment: moment.n > since, self.scene.past())]
            if moments and all(holds(moment.state) for moment in moments):
                return command if str(command) in map(str, self.scene.legal) else None
        self._repeating = None
        return None

    def _send(self, command: Command | str) -> None:
        """Post the command straight to the screen, so that it is played before any painting."""
        self.screen.post_message(self.Gave(str(command), self.scene.position.commands))

    def _ask_for_hint(self) -> None:
        position = self.scene.position
        if position.owes_hint_entry:
            self.screen.post_message(self.HintWanted(position.commands))
        else:
            self.run_worker(self._find_hint(), exclusive=True)

    async def _find_hint(self) -> None:
        scene = self.scene
        choice = await to_thread(scene.game.bot, scene.state, Level.HARD, Random(scene.n))
        if self.scene == scene and not choice.for_bots:
            self.hint = choice
            self.point_at(choice)
            self.changed()


def find_board_type(game: str) -> type[Board[Any]]:
    """Load a game's board, which its package has as `board.BOARD`."""
    board_type: type[Board[Any]] = import_module(f"{PACKAGES[game]}.board").BOARD
    return board_type


def make_board(scene: Scene[Any]) -> Board[Any]:
    return find_board_type(scene.game.name)(scene)
