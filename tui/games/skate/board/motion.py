"""What moves in the step to a moment, in which frames, and the cards on their way.

A step is a draw, or else an attempt and then the cards that leave the table. Until its last frame
the board shows the moment before, with the moving things over it.
"""

from functools import lru_cache

from attrs import frozen
from textual.geometry import Region

from engine import Chance
from engine.skate import events, phases
from engine.skate.state import State
from engine.skate.trick import NO_CARDS
from tui.games.skate.board.faces import COLOURS, draw_card, draw_won_card
from tui.games.skate.board.hands import place_hand, place_seats
from tui.games.skate.board.layout import Layout
from tui.games.skate.board.park import RIDE_FRAMES, TOUCHDOWN_FRAME
from tui.games.skate.board.piles import place_pile
from tui.games.skate.board.table import leads
from tui.widgets.canvas import Canvas
from tui.widgets.cards import draw_back, slide, turn_over
from tui.widgets.scene import Scene

DEAL_FRAMES = 3
TURN_FRAMES = 4
DRAW_FRAMES = DEAL_FRAMES + TURN_FRAMES
CLASH_FRAMES = 18
"""Cards that can't be done lie there this long, since no key is needed to send them back."""
VERDICT_FRAMES = 6
TRAVEL_FRAMES = 5


@frozen
class Motion:
    before: Scene[State]
    after: Scene[State]
    drew: events.Drew | None
    attempt: events.Landed | events.Missed | None
    leaving: tuple[int, ...]
    """The cards, by number, that leave the table or a hand."""

    @property
    def outcome_frame(self) -> int:
        return DRAW_FRAMES if self.drew else TOUCHDOWN_FRAME * bool(self.attempt)

    @property
    def travel_frame(self) -> int:
        """The frame in which the cards start to leave."""
        return (RIDE_FRAMES + VERDICT_FRAMES) * bool(self.attempt)

    @property
    def frames(self) -> int:
        if self.drew:
            clashes = isinstance(self.after.state.phase, phases.Contradicted)
            return DRAW_FRAMES + CLASH_FRAMES * clashes
        if self.leaving:
            return self.travel_frame + TRAVEL_FRAMES
        return RIDE_FRAMES * bool(self.attempt)


def settle(scene: Scene[State]) -> Scene[State]:
    """Give this scene, or the last before it in which chance was not about to act."""
    while scene.n and isinstance(scene.position.actor, Chance):
        scene = scene.before
    return scene


@lru_cache(4)
def find_motion(scene: Scene[State]) -> Motion:
    before, state = settle(scene.before), scene.state
    drew = next((event for event in scene.events if isinstance(event, events.Drew)), None)
    attempts = (event for event in scene.events if isinstance(event, events.Landed | events.Missed))
    kept = {*(state.trick or NO_CARDS).numbers}
    leaving = [n for n in (before.state.trick or NO_CARDS).numbers if n not in kept]
    for had, has in zip(before.state.skaters, state.skaters, strict=True):
        leaving += [number for number in had.hand if number not in has.hand]
    return Motion(before, scene, drew, next(attempts, None), tuple(leaving))


def draw_dealt_card(canvas: Canvas, layout: Layout, motion: Motion, frame: int) -> None:
    """Draw the new card as it slides face down from its pile, and then turns over."""
    assert motion.drew
    card, trick = motion.drew.card, motion.drew.trick
    place = layout.place_cards(len(trick.cards))[-1]
    if frame < DEAL_FRAMES:
        moved = slide(place_pile(layout, card.pile), place, (frame + 1) / DEAL_FRAMES)
        draw_back(canvas.window(*moved), COLOURS[card.pile])
        return
    narrowed, face_up = turn_over(place, (frame - DEAL_FRAMES + 1) / (TURN_FRAMES + 1))
    if face_up:
        real = motion.after.state.rules.real
        draw_card(canvas, narrowed, card, real=real, leads=leads(trick, len(trick.cards) - 1))
    else:
        draw_back(canvas.window(*narrowed), COLOURS[card.pile])


def draw_leaving_cards(
    canvas: Canvas, layout: Layout, motion: Motion, frame: int, *, to_piles: bool
) -> None:
    """Draw the cards that go face down to their piles, or else those that go to a player."""
    state, progress = motion.after.state, (frame - motion.travel_frame + 1) / TRAVEL_FRAMES
    for number in motion.leaving:
        card = state.rules.cards[number]
        start, end = _find_start(layout, motion, number), _find_end(layout, motion, number)
        if end is None and to_piles:
            place = slide(start, place_pile(layout, card.pile), progress)
            draw_back(canvas.window(*place), COLOURS[card.pile])
        elif end is not None and not to_piles:
            draw_won_card(canvas, slide(start, end, progress), card)


def _find_start(layout: Layout, motion: Motion, number: int) -> Region:
    state = motion.before.state
    drawn = (state.trick or NO_CARDS).numbers
    if number in drawn:
        return layout.place_cards(len(drawn))[drawn.index(number)]
    hand = state.skaters[state.turn.seat].hand
    seat = place_seats(layout.hands, motion.before)[state.turn.seat]
    return place_hand(seat, len(hand))[hand.index(number)]


def _find_end(layout: Layout, motion: Motion, number: int) -> Region | None:
    """Find where a card joins a hand, or is locked to its player. None is under its pile."""
    seat = motion.before.state.turn.seat
    skater, room = motion.after.state.skaters[seat], place_seats(layout.hands, motion.before)[seat]
    held = (*skater.hand, *(skater.locked or NO_CARDS).numbers)
    return place_hand(room, len(held))[held.index(number)] if number in held else None
