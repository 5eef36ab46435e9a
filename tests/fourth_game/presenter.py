"""Hurdles in words, for the screens and plain mode alike."""

from collections.abc import Sequence

from engine import Event
from tests.fourth_game.game import FALL, Over, Rested, Rolled, Running, State
from tui.presentation.presenter import Figures, Names, Presenter


class HurdlesPresenter(Presenter[State]):
    title = "Hurdles"
    tagline = "Run as far as you dare"

    def tell(self, event: Event, state: State, names: Names) -> Sequence[str]:
        match event:
            case Rolled(seat, pips) if pips == FALL:
                return [f"{names[seat]} falls."]
            case Rolled(seat, pips):
                return [f"{names[seat]} runs {pips} metres."]
            case Rested(seat):
                return [f"{names[seat]} rests at {state.metres[seat]} metres."]
            case _:
                return []

    def prompt(self, state: State, names: Names) -> Sequence[str]:
        assert isinstance(state.phase, Running)
        return [f"A fall would cost {state.phase.gained} metres."]

    def picture(self, state: State, names: Names) -> Sequence[str]:
        return [f"{name}: {far} m" for name, far in zip(names, state.metres, strict=True)]

    def result(self, state: State, names: Names) -> str:
        assert isinstance(state.phase, Over)
        return f"{names[state.phase.winner]} wins the {state.tape} metres"

    def figures(self, events: Sequence[Event], state: State, names: Names) -> Sequence[Figures]:
        falls = ((name, (str(events.count(Rolled(n, FALL))),)) for n, name in enumerate(names))
        return [Figures("Runners", ("Falls",), tuple(falls))]

    def topic(self, state: State) -> str:
        return "Winning" if isinstance(state.phase, Over) else "A turn"
