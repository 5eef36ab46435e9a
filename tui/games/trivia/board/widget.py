"""The board itself, which puts the parts together."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve
from textual.content import Content
from textual.geometry import Region

from engine import Command, Event
from engine.trivia import commands
from engine.trivia import state as phases
from engine.trivia.events import Asked, Judged
from engine.trivia.state import State
from tui.games.trivia.board import faces, motion, piles, players, table, track
from tui.games.trivia.board.card import CardView, Choices
from tui.games.trivia.board.chooser import draw_chooser
from tui.games.trivia.board.flights import draw_flight
from tui.games.trivia.board.layout import Layout, lay_out
from tui.games.trivia.board.motion import Action, Pose
from tui.games.trivia.board.offers import list_offers
from tui.games.trivia.board.prompt import Prompt
from tui.widgets.board import Board
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.keys import Key
from tui.widgets.scene import Scene
from tui.widgets.seats import format_name

PAGE = 6
MIN_OPENING_WIDTH = 56
"""In a narrower place than this, the rolls for the start take the list of players too."""
_MIN_TILE_CARD = 4
_MIN_ROOMY_TILE_CARD = 9


class TriviaBoard(Board[State]):
    def reset(self) -> None:
        self.prompt, self.card = Prompt(self), CardView()
        self._film: Sequence[Pose] | None = None
        if self.prompt.types:
            self.prompt.open_field()

    def forced(self) -> Command | None:
        """Take the pawn of the settings. Rolling waits for the player: the pause is the point."""
        own = self.scene.seats[:1] == (self.scene.to_act,)
        wanted = self.settings.pawn
        return commands.ChoosePawn(wanted) if own and wanted in self.prompt.pawns else None

    def frames(self) -> int:
        return len(self._get_film())

    def headline(self) -> Content:
        scene = self.told
        if isinstance(scene.state.phase, phases.Dealing):
            return Content("Dealing a card")
        if isinstance(scene.state.phase, phases.Revealing):
            return Content("Turning the card over")
        if (mover := players.find_mover(scene)) is None:
            return super().headline()
        who = format_name(mover[0], scene.names)
        if scene.to_act is None:
            return who + f" to {mover[1]}"
        return Content.assemble(who, (f", your turn to {mover[1]}", "bold $accent"))

    def in_brief(self, event: Event, lines: Sequence[str]) -> Sequence[str]:
        """The question and the note are on the card."""
        return () if isinstance(event, Asked) else lines[:1] if isinstance(event, Judged) else lines

    def keys(self) -> Sequence[Key]:
        if self.frame is not None:  # The next prompt's keys would give the roll away.
            return ()
        scroll = [
            Key("pagedown", partial(self._scroll, PAGE), "More", "pgdn", while_typing=True),
            Key("pageup", partial(self._scroll, -PAGE), while_typing=True),
        ]
        return [*self.prompt.keys(self.onlooker), *(scroll if self.card.overflows else ())]

    def point_at(self, command: Command) -> None:
        self.prompt.point_at(command)

    def typed(self, text: str) -> None:
        if text.strip():
            self.give(commands.Answer(text))

    def paint(self, canvas: Canvas) -> None:
        scene, resting = self.scene, self.frame is None
        pose = motion.rest(scene) if self.frame is None else self._get_film()[self.frame]
        spaces = scene.state.rules.track.finish + 1
        layout = lay_out(*canvas.size, spaces, choosing=resting and bool(self.prompt.pawns))
        if not resting:  # The field already takes letters, but stays out of sight.
            self.place_field(Region(0, -1, 1, 1))
        track.draw_track(canvas, layout.spaces, pose.state)
        if layout.is_tile:
            self._paint_tile(canvas, layout, pose)
        else:
            self._paint_table(canvas, layout, pose)
        track.draw_pawns(canvas, layout.spaces, pose.state, scene.names, pose.hop)
        if resting and (stake := self.prompt.stake):
            track.draw_stake(canvas, layout.spaces, scene.state, stake)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(2)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-2)

    def _get_film(self) -> Sequence[Pose]:
        if self._film is None:
            self._film = motion.make_film(self.scene)
        return self._film

    def _paint_tile(self, canvas: Canvas, layout: Layout, pose: Pose) -> None:
        """Say whose turn it is and who leads, over the card or else the list of players."""
        scene, area = self.told, layout.table.shrink((0, 1, 0, 1))
        words, rest = area.split_horizontal(min(2, area.height))
        lines, mover = canvas.window(*words), players.find_mover(scene)
        if mover:
            doing = f" to {mover[1]}"
            lines.write(
                0, 0, format_name(mover[0], scene.names, area.width - 4 - len(doing)) + doing
            )
        elif isinstance(phase := scene.state.phase, phases.Over):
            lines.write(0, 0, format_name(phase.winner, scene.names, area.width - 10) + " wins!")
        lines.write(0, 1, fit(players.tell_leader(pose.state, scene.names, area.width), area.width))
        roomy = rest.height >= _MIN_ROOMY_TILE_CARD
        face = faces.make_face(scene, brief=not roomy)
        if face is None or rest.height < _MIN_TILE_CARD:
            players.draw_players(canvas.window(*rest), scene, pose.state)
        else:
            CardView().draw(canvas, [rest], face, _list_idle_choices(scene) if roomy else Choices())

    def _paint_table(self, canvas: Canvas, layout: Layout, pose: Pose) -> None:
        prompt, resting, state = self.prompt, self.frame is None, pose.state
        if resting and (only := prompt.only_key()) and only.run:
            canvas.spot(*layout.table, only.run)
        if resting and prompt.pawns:
            self._paint_chooser(canvas.window(*layout.piles))
        else:
            piles.draw_piles(canvas.window(*layout.piles), state)
        players.draw_players(canvas.window(*layout.players), self.told, state)
        piles.draw_die(
            canvas.window(*layout.die), self.scene, pose.tumble, rolls=resting and prompt.rolls
        )
        if pose.flight is None or pose.flight.action is Action.TAKE_SAFE:
            self._paint_card(canvas, layout, pose)
        if pose.flight:
            draw_flight(canvas, layout, pose.table, pose.flight)

    def _paint_chooser(self, canvas: Canvas) -> None:
        state, prompt = self.scene.state, self.prompt
        own = state.shapes[state.turn]
        keep = f" or press space to roll with the {own}", MUTED
        canvas.centre(0, Content.assemble(("Choose your pawn,", "bold $accent"), keep))
        row, pointed = canvas.window(0, 1, *canvas.size), prompt.pointed_pawn or own
        draw_chooser(row, state.turn, prompt.pawns, pointed, prompt.choose_pawn)

    def _paint_card(self, canvas: Canvas, layout: Layout, pose: Pose) -> None:
        scene, prompt, overflowed = pose.table, self.prompt, self.card.overflows
        resting = self.frame is None
        face = faces.make_face(
            scene, uncovered=resting and prompt.uncovered, daring=resting and prompt.daring
        )
        places = layout.card_places[:: 2 if resting and prompt.pawns else 1]
        if face is None:
            crowded = table.is_opening(scene) and layout.card.width < MIN_OPENING_WIDTH
            place = layout.card_places[2] if crowded else layout.card
            table.draw_table(
                canvas.part(*place), scene, pose.tumble if scene is self.scene else None
            )
        elif not resting:
            CardView().draw(canvas, places, evolve(face, foot=""), _list_idle_choices(scene))
        else:
            if prompt.stake and not isinstance(scene.state.phase, phases.Trumping):
                face = evolve(
                    face, foot=faces.tell_stake(scene, prompt.stake, layout.card.width - 2)
                )
            self.card.draw(canvas, places, face, prompt.make_choices(self.onlooker))
            if prompt.types:
                self.place_field(self.card.field)
            if self.card.overflows != overflowed:
                self.post_message(self.Changed())

    def _scroll(self, rows: int) -> None:
        if self.card.overflows:
            self.card.top += rows
            self.prompt.pointed = None
            self.changed()


def _list_idle_choices(scene: Scene[State]) -> Choices:
    """List the choices as a spectator sees them, who is never shown a reader's."""
    reading = isinstance(scene.state.phase, phases.Listening | phases.Judging)
    return Choices(() if reading else list_offers(scene))
