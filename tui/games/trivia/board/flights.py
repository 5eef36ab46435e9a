"""Cards in the air: off a pile, turning over, into a hand and out of it."""

from textual.geometry import Region

from engine.trivia.state import State
from tui.games.trivia.board import faces, looks, piles, players, table
from tui.games.trivia.board.card import draw_blank
from tui.games.trivia.board.layout import Layout
from tui.games.trivia.board.motion import Action, Flight
from tui.widgets import cards
from tui.widgets.canvas import Canvas
from tui.widgets.scene import Scene


def draw_flight(canvas: Canvas, layout: Layout, scene: Scene[State], flight: Flight) -> None:
    kinds = looks.choose_looks(scene.state.rules.categories)
    places, progress = piles.find_piles(layout.piles, len(kinds)), flight.progress
    match flight.action:
        case Action.DRAW:
            card = cards.slide(places[flight.number], layout.card, progress)
            piles.draw_back(canvas.window(*card), kinds[flight.number])
        case Action.TURN_UP | Action.TURN_OVER:
            card, turned = cards.turn_over(layout.card, progress)
            if flight.action is Action.TURN_UP and not turned:
                piles.draw_back(canvas.window(*card), kinds[flight.number])
            elif face := faces.make_face(scene):
                draw_blank(canvas.window(*card), face, lettered=False)
        case Action.TAKE_SAFE:
            hand = _find_hand(layout, scene, flight.number)
            has_pile = len(places) > len(kinds) and places[-1].height > 2
            supply = places[-1] if has_pile else table.find_safe_played(layout.card)
            piles.draw_safe_card(canvas.window(*cards.slide(supply, hand, progress)))
        case Action.PLAY_SAFE:
            hand = _find_hand(layout, scene, flight.number)
            card = cards.slide(hand, table.find_safe_played(layout.card), progress)
            piles.draw_safe_card(canvas.window(*card))


def _find_hand(layout: Layout, scene: Scene[State], seat: int) -> Region:
    return players.find_hand(players.find_row(layout.players, len(scene.names), seat))
