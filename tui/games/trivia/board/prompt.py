"""One prompt: what the player is pointing at, and the keys that answer it.

Nothing is pointed at until the player points, so a stray Enter chooses nothing. The exception is
the reader of a typed answer, who starts on the suggested verdict.
"""

from collections.abc import Sequence
from functools import partial

from engine.trivia import commands
from engine.trivia import state as phases
from engine.trivia.state import Stake, State
from tui.games.trivia.board import faces
from tui.games.trivia.board.card import Choices
from tui.games.trivia.board.offers import Offer, offers
from tui.widgets.board import Board
from tui.widgets.keys import Key, pointing


class Prompt:
    def __init__(self, board: Board[State]) -> None:
        self._board, self._scene = board, board.scene
        self._phase = board.scene.state.phase
        self._shared = len(board.scene.seats) > 1
        self.pointed: int | None = None
        self.daring = False
        self.uncovered = False
        self._set_cover(lifted=not self._shared)

    @property
    def rolls(self) -> bool:
        return self._scene.to_act is not None and isinstance(self._phase, phases.ToRoll)

    @property
    def types(self) -> bool:
        return self._scene.to_act is not None and isinstance(self._phase, phases.Typing)

    @property
    def offers(self) -> Sequence[Offer]:
        reading = isinstance(self._phase, phases.Listening | phases.Judging)
        return () if reading and not self.uncovered else offers(self._scene, daring=self.daring)

    @property
    def choices(self) -> Choices:
        draft = self._board.field.value if self.types else None
        return Choices(self.offers, self.pointed, self._scene.to_act is not None, self._pick, draft)

    @property
    def stake(self) -> Stake | None:
        """That of the choice which is pointed at, or else of the question."""
        chosen = 0 if self.daring else self.pointed
        stake = None if chosen is None else self.offers[chosen].stake
        return stake or faces.at_stake(self._scene.state)

    def only_key(self) -> Key | None:
        """The key of a prompt that has no list of choices. A click does the same."""
        if self.rolls:
            return Key("enter", partial(self._board.give, commands.Roll()), "Roll")
        if self.types:
            return Key("enter", self.open_field, "Type the answer")
        if faces.reads(self._scene) and not self.uncovered:
            return Key("space", self._lift_cover, "Lift the cover")
        return None

    def keys(self) -> list[Key]:
        if self._scene.to_act is None:
            return []
        if only := self.only_key():
            return [only]
        names = [offer.key for offer in self.offers]
        keys = [Key(f"{k} {k.upper()}", partial(self._pick, n)) for n, k in enumerate(names)]
        keys += [Key("", None, "Choose", _span(names)), *pointing(self._point, "Point", "↑↓")]
        if self.pointed is not None:
            keys.append(Key("enter", partial(self._pick, self.pointed), "Confirm"))
        if self.daring:
            keys.append(Key("escape", self._board.reset, "Back"))
        if self.uncovered and self._shared:
            keys.append(Key("space", partial(self._set_cover, lifted=False), "Cover"))
        return keys

    def open_field(self) -> None:
        self._board.ask_text("Type your answer")

    def _point(self, across: int, down: int) -> None:
        step, count = across + down, len(self.offers)
        self.pointed = (min(step, 0) if self.pointed is None else self.pointed + step) % count

    def _pick(self, number: int) -> None:
        if not self._board.ready:
            return
        if command := self.offers[number].command:
            self._board.give(command)
        else:
            self.daring, self.pointed = True, None

    def _lift_cover(self) -> None:
        if self._board.ready:
            self._set_cover(lifted=True)

    def _set_cover(self, *, lifted: bool) -> None:
        self.uncovered, self.pointed = lifted and faces.reads(self._scene), None
        if self.uncovered and isinstance(self._phase, phases.Judging):
            self.pointed = self._scene.legal.index(commands.Verdict(faces.suggested(self._phase)))


def _span(names: Sequence[str]) -> str:
    """'a-d' for keys that follow one another, and otherwise all of them."""
    run = len(names) > 2 and "".join(names) in f"{commands.LETTERS} 123456"
    return f"{names[0]}-{names[-1]}" if run else "/".join(names)
