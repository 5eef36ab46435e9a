"""The drawn cards, face up, and the room that is left for more, which says what a draw does."""

from textual.content import Content
from textual.geometry import Region

from engine.skate import phases
from engine.skate.cards import KINDS, Card
from engine.skate.state import State
from engine.skate.trick import NO_CARDS, Trick
from tui.games.skate.board.faces import COLOURS, draw_card
from tui.games.skate.board.layout import Layout
from tui.games.skate.board.piles import find_prospects, has_ranges
from tui.games.skate.board.recap import find_best_landing
from tui.games.skate.wording import goal
from tui.presentation.commentary import format_count
from tui.widgets.canvas import Canvas, wrap
from tui.widgets.cards import draw_empty_place, draw_pile
from tui.widgets.scene import Scene

_WELCOME = (
    "Draw a trick, then add cards to it if you dare. Each card makes it harder, "
    "but gives one more attempt. Land it, and the cards are yours."
)
_WELCOME_TO_LETTERS = "Everyone attempts the same trick, with one attempt for each card."
_STAKE_IN_LETTERS = "Whoever misses takes a letter of S.K.A.T.E., and is out with the fifth."
_ANOTHER = "Another card makes it harder, but gives one more attempt{}."
_ODDS = "the chance of landing with a card from that pile{}."
_CLASH = "that share of the pile can't be done with these cards, and means a fresh start."
_MAX_UNPADDED_WIDTH = 40
_SHORT_CLASH = "the risk that it won't go with these."
_MAY_CLASH = Content.assemble("Another card may ", ("clash", "bold $warning"), " with these.")


def leads(trick: Trick, at: int) -> bool:
    """Say whether this card sets the target. Every other card adds to it."""
    return not any(earlier.target for earlier in trick.cards[:at])


def draw_trick(canvas: Canvas, places: list[Region], trick: Trick, *, real: bool) -> list[Card]:
    """Draw the cards in the order drawn, and return those with no room to explain themselves."""
    return [
        card
        for at, (card, place) in enumerate(zip(trick.cards, places, strict=False))
        if not draw_card(canvas, place, card, real=real, leads=leads(trick, at))
    ]


def draw_free_room(canvas: Canvas, layout: Layout, scene: Scene[State]) -> None:
    """Fill the table to the right of the drawn cards."""
    state = scene.state
    count = len((state.trick or NO_CARDS).cards)
    if layout.tile:
        if not count:
            _draw_backs(canvas.window(*layout.table), state)
        return
    if not (room := layout.place_free_room(count)):
        return
    if not count and not isinstance(state.phase, phases.Over):
        first = "TRICK or STANCE" if state.rules.letters else "TRICK"
        draw_empty_place(canvas.window(*layout.place_cards(1)[0]), f"A {first} card comes first")
        welcome = _WELCOME_TO_LETTERS if state.rules.letters else _WELCOME
        aim = "Final round: most cards wins" if state.final_turns else goal(state)
        told = Content.assemble(welcome, "\n", (f"{aim}.", "bold $foreground"))
        _draw_first_that_fits(canvas, layout.place_free_room(1), [told])
    elif isinstance(state.phase, phases.Building) and state.phase.open:
        _draw_first_that_fits(canvas, room, _explain_draw(scene, layout))
    elif count:
        won = f"Land it to win {format_count((state.trick or NO_CARDS).worth, 'card')}."
        stake = Content(_STAKE_IN_LETTERS if state.rules.letters else won)
        clashes = isinstance(state.phase, phases.Contradicted)
        _draw_first_that_fits(canvas, room, [Content() if clashes else stake])
    else:
        _draw_best_trick(canvas, layout, scene)


def _draw_best_trick(canvas: Canvas, layout: Layout, scene: Scene[State]) -> None:
    """Once the match is over, lay out the hardest trick that was landed."""
    if best := find_best_landing(scene):
        places = layout.place_cards(len(best.trick.cards))
        draw_trick(canvas, places, best.trick, real=scene.state.rules.real)


def _explain_draw(scene: Scene[State], layout: Layout) -> list[Content]:
    """Say what the figures beside the piles mean, in ever fewer words."""
    ahead = find_prospects(scene).values()
    another = Content(
        _ANOTHER.format("" if scene.state.rules.letters else " and one more card to win")
    )
    meaning = _ODDS.format(", and its range" * has_ranges(layout))
    odds = [Content.assemble(("odds: ", "bold $foreground"), meaning)] * bool(ahead)
    clashes = any(prospect.contradiction for prospect in ahead)
    clash, short = (
        [Content.assemble(("clash: ", "bold $warning"), text)] * clashes
        for text in (_CLASH, _SHORT_CLASH)
    )
    return [
        Content("\n\n").join([another, *odds, *clash]),
        *(
            Content("\n").join(parts)
            for parts in ([*odds, *clash], [*odds, *short], [_MAY_CLASH] * clashes)
            if parts
        ),
        Content("odds: with one more card" if ahead else "Room for another card"),
    ]


def _draw_first_that_fits(canvas: Canvas, room: Region, texts: list[Content]) -> None:
    width = room.width - 2 - 4 * (room.width > _MAX_UNPADDED_WIDTH)
    wrapped = [wrap(text, width) for text in texts]
    lines = next((lines for lines in wrapped if len(lines) <= room.height - 2), wrapped[-1])
    draw_empty_place(canvas.window(*room), Content("\n").join(lines))


def _draw_backs(canvas: Canvas, state: State) -> None:
    """Draw the piles in a row, as a tile does while no card is drawn."""
    pitch = canvas.width // len(KINDS)
    height = min(canvas.height, pitch * 3 // 4 + 1)
    for at, kind in enumerate(state.rules.kinds):
        place = canvas.window(at * pitch, (canvas.height - height) // 2, pitch, height)
        left, total = len(state.pile(kind)), len(state.rules.in_pile(kind))
        draw_pile(place, COLOURS[kind], kind.name[0], left, total)
