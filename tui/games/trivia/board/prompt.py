"""One prompt: what the player is pointing at, and the keys that answer it.

Nothing is pointed at until the player points, so a stray Enter chooses nothing. The exception is
the reader of a typed answer, who starts on the suggested verdict.
"""

from collections.abc import Callable, Sequence
from functools import partial

from engine import Command
from engine.trivia import commands
from engine.trivia import state as phases
from engine.trivia.pawns import PAWNS, on_offer
from engine.trivia.state import Stake, State
from tui.games.trivia.board import faces
from tui.games.trivia.board.card import Choices
from tui.games.trivia.board.offers import Offer, list_offers
from tui.widgets.board import Board, Onlooker
from tui.widgets.keys import Key, pointing


class Prompt:
    def __init__(self, board: Board[State]) -> None:
        self._board, self._scene = board, board.scene
        self._phase = board.scene.state.phase
        self._shared = len(board.scene.seats) > 1
        self.pointed: int | None = None
        self.pointed_pawn: str | None = None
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
    def pawns(self) -> Sequence[str]:
        """The pawns that the player at this screen may choose from now."""
        return on_offer(self._scene.state) if self.rolls else ()

    @property
    def offers(self) -> Sequence[Offer]:
        if isinstance(self._phase, phases.Listening | phases.Judging) and not self.uncovered:
            return ()
        return list_offers(self._scene, daring=self.daring)

    @property
    def stake(self) -> Stake | None:
        """That of the choice which is pointed at, or else of the question."""
        chosen = 0 if self.daring else self.pointed
        stake = None if chosen is None else self.offers[chosen].stake
        return stake or faces.find_stake(self._scene.state)

    def make_choices(self, onlooker: Onlooker | None = None) -> Choices:
        offers, phase = self.offers, self._phase
        if onlooker and self._is_open_to_guesses():
            return Choices(offers, onlooker.guessed, True, onlooker.guess, tag="your guess")
        if isinstance(phase, phases.Revealing) and phase.given in phase.question.choices:
            return Choices(offers, phase.question.choices.index(phase.given), tag="final answer")
        draft = self._board.field.value if self.types else None
        live = self._scene.to_act is not None
        return Choices(offers, self.pointed, live, self._click, draft, "enter confirms")

    def only_key(self) -> Key | None:
        """The key of a prompt that has no list of choices. A click does the same."""
        if self.rolls:
            return Key("space enter", partial(self._board.give, commands.Roll()), "Roll")
        if self.types:
            return Key("enter", self.open_field, "Type the answer")
        if faces.reads(self._scene) and not self.uncovered:
            return Key("space", self._lift_cover, "Lift the cover")
        return None

    def keys(self, onlooker: Onlooker | None = None) -> list[Key]:
        if self._scene.to_act is None:
            guessing = onlooker and self._is_open_to_guesses()
            return self._letter_keys(onlooker.guess, "Guess") if onlooker and guessing else []
        if only := self.only_key():
            return [*self._confirm_pawn(), only, *self._pawn_keys()]
        label = "Pick" if self._board.settings.confirm else "Choose"
        keys = [*self._letter_keys(self._press, label), *pointing(self._point, "Point", "↑↓")]
        if self.pointed is not None:
            keys.append(Key("enter", partial(self._choose, self.pointed), "Confirm"))
        if self.daring:
            keys.append(Key("escape", self._board.reset, "Back"))
        if self.uncovered and self._shared:
            keys.append(Key("space", partial(self._set_cover, lifted=False), "Cover"))
        return keys

    def point_at(self, command: Command) -> None:
        """Point at the offer of a command, on the list of a dare's categories if it is there."""
        for daring in False, True:
            offered = [offer.command for offer in list_offers(self._scene, daring=daring)]
            if command in offered:
                self.daring, self.pointed = daring, offered.index(command)
                return

    def open_field(self) -> None:
        self._board.ask_text("Type your answer")

    def choose_pawn(self, pawn: str) -> None:
        self._board.give(commands.ChoosePawn(pawn))

    def _is_open_to_guesses(self) -> bool:
        return self._scene.to_act is None and isinstance(self._phase, phases.Choosing)

    def _letter_keys(self, run: Callable[[int], object], label: str) -> list[Key]:
        names = [offer.key for offer in self.offers]
        keys = [Key(f"{name} {name.upper()}", partial(run, n)) for n, name in enumerate(names)]
        return [*keys, Key("", None, label, _span(names))]

    def _pawn_keys(self) -> list[Key]:
        keys = [Key(str(PAWNS.index(p) + 1), partial(self.choose_pawn, p)) for p in self.pawns]
        shown = Key("", None, "Pawn", f"1-{len(PAWNS)}")
        return [*keys, shown, *pointing(self._point_at_pawn, "Point", "←→")] if keys else []

    def _confirm_pawn(self) -> list[Key]:
        pawn = self.pointed_pawn
        return [Key("enter", partial(self.choose_pawn, pawn), f"Take the {pawn}")] if pawn else []

    def _point_at_pawn(self, across: int, down: int) -> None:
        state, pawns = self._scene.state, self.pawns
        at = pawns.index(self.pointed_pawn or state.shapes[state.turn])
        self.pointed_pawn = pawns[(at + across + down) % len(pawns)]

    def _point(self, across: int, down: int) -> None:
        step, count = across + down, len(self.offers)
        self.pointed = (min(step, 0) if self.pointed is None else self.pointed + step) % count

    def _press(self, number: int) -> None:
        """Take a choice by its key. With the `confirm` setting, that only points at it."""
        if not (self._board.settings.confirm and self.offers[number].command):
            self._choose(number)
        elif self._board.ready:
            self.pointed = number

    def _click(self, number: int) -> None:
        """As a key does, but a click on the choice that is pointed at confirms it."""
        self._choose(number) if number == self.pointed else self._press(number)

    def _choose(self, number: int) -> None:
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
            suggested = commands.Verdict(faces.suggest_verdict(self._phase))
            self.pointed = self._scene.legal.index(suggested)


def _span(names: Sequence[str]) -> str:
    """Give 'a-d' for keys that follow one another, and otherwise all of them."""
    run = len(names) > 2 and "".join(names) in f"{commands.LETTERS} 123456"
    return f"{names[0]}-{names[-1]}" if run else "/".join(names)
