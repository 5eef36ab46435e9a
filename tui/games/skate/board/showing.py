"""Which trick the board shows: the one in play or, between turns, the last one and its fate."""

from attrs import frozen
from textual.content import Content

from engine.skate import events, phases
from engine.skate.state import State
from engine.skate.trick import NO_CARDS, Trick
from tui.games.skate.board.cards import STAR
from tui.games.skate.wording import clash, spelled
from tui.presentation.commentary import format_count
from tui.widgets.scene import Scene


@frozen
class Fate:
    """What became of a trick: in a `word` or two, and in `detail`."""

    word: str
    detail: str
    style: str


def on_show(scene: Scene[State]) -> tuple[Trick, Fate | None]:
    state = scene.state
    if isinstance(state.phase, phases.Contradicted):
        return state.phase.trick, Fate("Can't be done", f"{clash(state.phase.trick)}.", "$warning")
    if state.trick:
        return state.trick, None
    last = scene.latest(
        events.Landed, events.Bailed, events.RefusedTrick, events.Scrapped, events.Drew
    )
    match last:
        case events.Landed(_, trick) | events.Bailed(_, trick) if state.rules.letters:
            return trick, _round(scene)
        case events.Landed(seat, trick, _, won):
            detail = f"{scene.names[seat]} wins {format_count(won, 'card')}."
            return trick, Fate("Landed!", detail, "$success")
        case events.Bailed(seat, trick):
            return trick, Fate("Bailed", f"{scene.names[seat]} is out of attempts.", "$error")
        case events.RefusedTrick(seat, trick):
            return trick, Fate("Refused", f"{scene.names[seat]} doesn't want to.", "$warning")
        case events.Scrapped(_, trick):
            return trick, Fate("Can't be done", "The cards go back.", "$warning")
        case _:
            return NO_CARDS, None


def stars(trick: Trick) -> list[Content]:
    return [
        Content.assemble((f"{STAR} {card.name}: ", "$accent"), " ".join(card.star))
        for card in trick.cards
        if card.star
    ]


def hows(trick: Trick) -> list[Content]:
    """How each card is done, TRICK cards first."""
    cards = sorted((card for card in trick.cards if card.how), key=lambda card: not card.target)
    return [Content.assemble((f"{card.name}: ", "$text-muted"), card.how) for card in cards]


def _round(scene: Scene[State]) -> Fate:
    """The letters that the last round of S.K.A.T.E. gave."""
    takers: list[str] = []
    for event in scene.history():
        match event:
            case events.GotLetter(seat, letters):
                takers.insert(0, f"{scene.names[seat]} has {spelled(letters)}")
            case events.Spared():
                return Fate("No letters", "That would have put everyone out.", "$warning")
            case events.Drew():
                break
            case _:
                pass
    if not takers:
        return Fate("No letters", "Nobody missed.", "$success")
    return Fate("A letter" if len(takers) == 1 else "Letters", "  ".join(takers), "$error")
