"""What has just happened, for as long as it is news: until the next card or claim."""

from typing import TypeVar

from attrs import frozen
from textual.content import Content

from engine import Event
from engine.skate import events
from engine.skate.state import State
from engine.skate.trick import Trick
from tui.games.skate.wording import clash, spelled
from tui.presentation.commentary import format_count
from tui.widgets.scene import Scene

E = TypeVar("E", bound=Event)
_OUTCOMES: tuple[type[Event], ...] = (
    events.Landed,
    events.Missed,
    events.Bailed,
    events.RefusedTrick,
    events.Scrapped,
)


@frozen
class Recap:
    """What became of a trick: in a `word` or two, and in `detail`."""

    word: str
    detail: str
    style: str

    @property
    def line(self) -> Content:
        return Content.assemble(
            (f" {self.word.upper()} ", f"bold reverse {self.style}"), " ", self.detail
        )


def find_news(scene: Scene[State], *kinds: type[E]) -> E | None:
    """Find the latest event of these kinds, unless the match has moved on from it."""
    latest = scene.latest(*kinds, events.Drew, events.RefusedTrick, events.Claimed)
    return latest if isinstance(latest, kinds) else None


def recap_clash(trick: Trick) -> Recap:
    return Recap("Can't be done", f"{clash(trick)}.", "$warning")


def find_recap(scene: Scene[State]) -> Recap | None:
    state, names = scene.state, scene.names
    match find_news(scene, *_OUTCOMES):
        case events.Landed(seat, _, _, won):
            gain = f"wins {format_count(won, 'card')}" if won else "is safe"
            return Recap("Landed", f"{names[seat]} {gain}.{_tell_letters(scene)}", "$success")
        case events.Missed(seat):
            return Recap("Missed", f"{names[seat]} gets up again.", "$warning")
        case events.Bailed(seat, _, locked):
            fate = "is locked on that trick" if locked else "is out of attempts"
            return Recap("Bailed", f"{names[seat]} {fate}.{_tell_letters(scene)}", "$error")
        case events.RefusedTrick(seat, _, paid):
            price = f"pays with {paid.name}" if paid else "pays nothing"
            return Recap("Refused", f"{names[seat]} {price}.", "$warning")
        case events.Scrapped(_, trick):
            why = "" if state.rules.real else f"{clash(trick)}. "
            return Recap("Can't be done", f"{why}The cards go back.", "$warning")
        case _:
            return None


def find_best_landing(scene: Scene[State]) -> events.Landed | None:
    """Find the landing of the hardest trick so far."""
    landings = (event for event in scene.history() if isinstance(event, events.Landed))
    return max(landings, key=lambda one: (one.trick.target, one.trick.worth), default=None)


def _tell_letters(scene: Scene[State]) -> str:
    """Tell the letters that a round of S.K.A.T.E. has just given."""
    told = ""
    for event in scene.history():
        match event:
            case events.GotLetter(seat, letters):
                told = f" {scene.names[seat]} has {spelled(letters)}{told}"
            case events.Spared():
                return " No letters: they would put everyone out."
            case events.Drew():
                break
            case _:
                pass
    return told
