"""The board itself, which puts the parts together."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve
from textual.content import Content

from engine import Event
from engine.trivia import commands
from engine.trivia import state as phases
from engine.trivia.events import Asked, Judged
from engine.trivia.state import State
from tui.games.trivia.board import faces, motion, players
from tui.games.trivia.board.card import CardView, Choices
from tui.games.trivia.board.layout import Layout, lay_out
from tui.games.trivia.board.prompt import Prompt
from tui.games.trivia.board.track import RIGHT, WRONG, draw_track
from tui.widgets.board import Board
from tui.widgets.canvas import Canvas
from tui.widgets.dice import DIE_HEIGHT, draw_die
from tui.widgets.keys import Key
from tui.widgets.seats import format_name

PAGE = 6
_DOING: dict[type, str] = {
    phases.ToRoll: "roll",
    phases.Rolling: "roll",
    phases.Choosing: "answer",
    phases.Typing: "answer",
    phases.Guessing: "answer",
    phases.Listening: "read the card",
    phases.Judging: "give the verdict",
}


class TriviaBoard(Board[State]):
    def reset(self) -> None:
        self.prompt, self.card = Prompt(self), CardView()
        if self.prompt.types:
            self.prompt.open_field()

    def forced(self) -> None:
        """Rolling waits for the player, since the pause is the point."""

    def frames(self) -> int:
        return len(motion.poses(self.scene))

    def headline(self) -> Content:
        scene, phase = self.scene, self.scene.state.phase
        if isinstance(phase, phases.Dealing | phases.Revealing):
            return Content("Waiting for the dealer")
        if isinstance(phase, phases.Opening | phases.Over):
            return super().headline()
        who = format_name(scene.state.turn if scene.actor is None else scene.actor, scene.names)
        doing = _DOING.get(type(phase), "choose")
        if scene.to_act is None:
            return who + f" to {doing}"
        return Content.assemble(who, (f", your turn to {doing}", "bold $accent"))

    def in_brief(self, event: Event, lines: Sequence[str]) -> Sequence[str]:
        """The question and the note are on the card."""
        return () if isinstance(event, Asked) else lines[:1] if isinstance(event, Judged) else lines

    def keys(self) -> Sequence[Key]:
        scroll = [
            Key("pagedown", partial(self._scroll, PAGE), "More", "pgdn", while_typing=True),
            Key("pageup", partial(self._scroll, -PAGE), while_typing=True),
        ]
        return [*self.prompt.keys(), *(scroll if self.card.overflows else ())]

    def typed(self, text: str) -> None:
        if text.strip():
            self.give(commands.Answer(text))

    def paint(self, canvas: Canvas) -> None:
        scene, rules = self.scene, self.scene.state.rules
        layout = lay_out(canvas.width, canvas.height, rules.track.finish + 1, len(scene.names))
        pose = motion.at_rest(scene) if self.frame is None else motion.poses(scene)[self.frame]
        shown, marks = (scene.before, {}) if pose.rolling else (scene, self._marks())
        draw_track(canvas.part(*layout.track), layout.course, rules, pose.pawns, marks)
        players.draw_players(canvas.part(*layout.players), shown)
        players.draw_hand(canvas.part(*layout.hand), shown)
        self._paint_die(canvas.part(*layout.die), pose)
        if pose.rolling:
            CardView().draw(canvas, layout.card, faces.face(shown), Choices())
        else:
            self._paint_card(canvas, layout)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(2)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-2)

    def _paint_die(self, canvas: Canvas, pose: motion.Pose) -> None:
        draw_die(canvas, 0, 0, pose.pips, "$accent" if self.prompt.rolls else "$text-muted")
        if pose.roller is not None:
            canvas.centre(DIE_HEIGHT, self.scene.names[pose.roller], "$text-muted")

    def _paint_card(self, canvas: Canvas, layout: Layout) -> None:
        scene, prompt, overflowed = self.scene, self.prompt, self.card.overflows
        face = faces.face(scene, uncovered=prompt.uncovered, daring=prompt.daring)
        if prompt.stake and not isinstance(scene.state.phase, phases.Trumping):
            face = evolve(face, foot=faces.stakes(scene, prompt.stake))
        if (only := prompt.only_key()) and only.run:
            canvas.spot(*layout.die.union(layout.card), only.run)
        self.card.draw(canvas, layout.card, face, prompt.choices)
        if prompt.types:
            self.place_field(self.card.field)
        if self.card.overflows != overflowed:
            self.post_message(self.Changed())

    def _marks(self) -> dict[int, Content]:
        if (stake := self.prompt.stake) is None:
            return {}
        right, wrong = self.scene.state.outlook(stake)
        return {wrong: WRONG, **({right: RIGHT} if stake.gain else {})}

    def _scroll(self, rows: int) -> None:
        if self.card.overflows:
            self.card.top += rows
            self.prompt.pointed = None
            self.changed()
