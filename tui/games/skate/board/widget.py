"""The board itself, which puts the parts together."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from textual.content import Content

from engine import Command, Event
from engine.skate import events, phases
from engine.skate.cards import Card
from engine.skate.commands import IMPOSSIBLE, Move
from engine.skate.state import State
from engine.skate.trick import NO_CARDS
from tui.games.skate.board.asking import asking, draw_asking
from tui.games.skate.board.hands import FINAL_ROUND, LOCKED, draw_goal, draw_seats
from tui.games.skate.board.layout import Layout, lay_out
from tui.games.skate.board.motion import (
    Motion,
    draw_dealt_card,
    draw_leaving_cards,
    find_motion,
    settle,
)
from tui.games.skate.board.park import draw_attempt, draw_park
from tui.games.skate.board.piles import draw_piles
from tui.games.skate.board.prompt import Prompt, label_of
from tui.games.skate.board.recap import Recap, find_news, find_recap
from tui.games.skate.board.stage import Stage, draw_dice, draw_summary, size_dice
from tui.games.skate.board.table import draw_free_room, draw_trick
from tui.widgets.board import Board
from tui.widgets.canvas import Canvas
from tui.widgets.keys import Key
from tui.widgets.scene import Scene
from tui.widgets.seats import format_name


class SkateBoard(Board[State]):
    def __init__(self, scene: Scene[State]) -> None:
        self._last_prompt: Prompt | None = None
        super().__init__(scene)

    def reset(self) -> None:
        self.prompt, self.stage = Prompt(self), Stage()
        if self._last_prompt:
            self.prompt.carry_over(self._last_prompt)
        self._last_prompt = self.prompt

    def forced(self) -> Command | None:
        """Make only the claim that the cards force.

        Drawing and rolling are the fun of it, and a deserted match must wait for its skaters.
        """
        return IMPOSSIBLE if isinstance(self.scene.state.phase, phases.Contradicted) else None

    def frames(self) -> int:
        return self._motion.frames

    def outcome_frame(self) -> int:
        return self._motion.outcome_frame

    def climax_frame(self) -> int | None:
        """A clip rests on the verdict, with the trick's cards still on the table."""
        motion = self._motion
        return min(motion.travel_frame, motion.frames) - 1 if motion.attempt else None

    def headline(self) -> Content:
        scene = self._shown
        state, seat = scene.state, scene.actor
        if seat is None:
            return super().headline()
        doing = f" to {_doing(state)}"
        ours = scene.to_act is not None
        parts = [
            format_name(seat, scene.names) + Content.styled(f", your turn{doing}", "bold $accent")
            if ours
            else format_name(seat, scene.names) + doing,
            *[FINAL_ROUND] * bool(state.final_turns),
            *[LOCKED] * bool(state.locked),
        ]
        if self.hint:
            parts.append(Content.styled(f"Hint: {label_of(cast(Move, self.hint))}", "$secondary"))
        return Content("  ").join(parts)

    def in_brief(self, event: Event, lines: Sequence[str]) -> Sequence[str]:
        """The top line says whose turn it is."""
        return () if isinstance(event, events.TurnBegan) else lines

    def keys(self) -> Sequence[Key]:
        if self.told is not self.scene and self.prompt.browsed is None:
            return ()  # The next prompt's keys would give the outcome away.
        keys = self.prompt.keys()
        if self.stage.overflows:
            keys.append(Key("down j", partial(self._scroll, 1), "More", "↑↓"))
            keys.append(Key("up k", partial(self._scroll, -1)))
        hints = len(self.scene.legal) > 1 and not self.scene.state.rules.real
        return [*keys, self.hint_key] if hints else keys

    def point_at(self, command: Command) -> None:
        move = cast(Move, command)
        if move in self.prompt.choices:
            self.prompt.pointed, self.prompt.browsed = move, None

    def paint(self, canvas: Canvas) -> None:
        scene, motion, frame = self._shown, self._motion, self.frame
        state, overflowed = scene.state, self.stage.overflows
        layout = lay_out(*canvas.size, len(scene.names), real=state.rules.real)
        dealing = frame is not None and motion.drew is not None and frame < motion.outcome_frame
        leaving = frame is not None and bool(motion.leaving) and frame >= motion.travel_frame

        trick = NO_CARDS if leaving else state.trick or NO_CARDS
        places = layout.place_cards(len(trick.cards) + dealing)
        park = canvas.window(*layout.place_park(len(places)))
        if not (dealing or leaving):
            draw_free_room(canvas, layout, scene)
        unexplained = draw_trick(canvas, places, trick, real=state.rules.real)
        if frame is not None and motion.attempt:
            draw_attempt(park, motion.attempt, frame)
        else:
            draw_park(park, scene)
        self._paint_stage(canvas.window(*layout.stage), layout, unexplained)
        draw_goal(canvas.window(*layout.goal), state)
        prompt = self.prompt if scene is self.scene or self.prompt.browsed is not None else None
        draw_seats(canvas, layout.hands, scene, prompt)

        if leaving:  # Before the piles, since these go under them.
            draw_leaving_cards(canvas, layout, motion, frame or 0, to_piles=True)
        if not layout.tile:
            draw_piles(canvas, layout, scene, self.prompt if scene is self.scene else None)
        if leaving:
            draw_leaving_cards(canvas, layout, motion, frame or 0, to_piles=False)
        if dealing:
            draw_dealt_card(canvas, layout, motion, frame or 0)
        if self.stage.overflows != overflowed and self.is_mounted:
            self.post_message(self.Changed())

    def on_mouse_scroll_down(self) -> None:
        self._scroll(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-1)

    @property
    def _motion(self) -> Motion:
        return find_motion(self.scene)

    @property
    def _shown(self) -> Scene[State]:
        """The scene that the piles and hands show: the one before, while anything moves."""
        motion = self._motion
        if self.frame is None or (motion.drew and self.frame >= motion.outcome_frame):
            return settle(self.scene)
        return motion.before

    @property
    def _verdict(self) -> Recap | None:
        """How the step came out, from when that shows until the cards have left."""
        showing = self.frame is not None and self.told is self.scene and not self._motion.drew
        return find_recap(self.scene) if showing else None

    def _paint_stage(self, canvas: Canvas, layout: Layout, unexplained: Sequence[Card]) -> None:
        scene, verdict, reading = self._shown, self._verdict, self.prompt.reading
        if layout.tile:
            draw_summary(canvas, scene, verdict if scene.state.trick else find_recap(scene))
            return
        roll = find_news(self.scene, events.Rolled)
        if roll and reading is None and not scene.position.finished:
            width = 2 * size_dice(*canvas.size) + 1
            tumble = self.frame if self.told is not self.scene else None
            dice = canvas.window(canvas.width - width, 0, width, canvas.height)
            draw_dice(dice, roll, scene.names[roll.seat], tumble)
            canvas = canvas.window(0, 0, canvas.width - width - 1, canvas.height)
        asked = scene is self.scene and self.frame is None
        rows = asking(scene, self.prompt, *canvas.size) if asked else [[]]
        above = canvas.window(0, 0, canvas.width, canvas.height - len(rows))
        if verdict:
            self.stage.draw_verdict(above, verdict)
        elif reading is not None:
            self.stage.draw_reading(above, self.prompt.hand[reading], real=scene.state.rules.real)
        else:
            recap = find_recap(scene) if self.frame is None else None
            self.stage.draw_trick(above, scene, recap, unexplained)
        draw_asking(canvas, above.height, rows)

    def _scroll(self, rows: int) -> None:
        self.stage.top += rows
        self.changed()


def _doing(state: State) -> str:
    match state.phase:
        case phases.ToDraw() | phases.Contradicted():
            return "draw"
        case phases.Building(owed=owed) if owed or state.drawer != state.skater:
            return "draw" if owed else "set the trick"
        case phases.Voting():
            return "vote" if state.judge is None else "judge"
        case phases.Deserted():
            return "wait or stop"
        case phases.Building(open=piles) if piles:
            return "draw or skate" if state.rules.real else "draw or roll"
        case _:
            return "skate" if state.rules.real else "roll"
