"""Every player, in the order of play: their won cards or their letters, and how they stand.

The hand of the player at this screen comes first, and has the most room.
"""

from functools import partial
from math import ceil

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region

from engine.skate import phases
from engine.skate.state import WORD, State
from tui.games.skate.board.faces import MIN_NAMED_WIDTH, draw_won_card
from tui.games.skate.board.layout import MIN_CARD_HEIGHT, MIN_CARD_WIDTH, MIN_WIDTH, size_card
from tui.games.skate.board.prompt import Prompt, find_own_seat
from tui.games.skate.wording import goal
from tui.presentation.commentary import format_count
from tui.widgets.big_text import make_lettering
from tui.widgets.canvas import MUTED, Canvas, fit
from tui.widgets.cards import draw_empty_place, draw_shadow, spread_fan
from tui.widgets.colours import Depth
from tui.widgets.scene import Scene
from tui.widgets.seats import fit_name, pawn
from tui.widgets.sprites import centre_sprite, largest_that_fits

FINAL_ROUND = Content.styled(" FINAL ROUND ", "bold reverse $warning")
LOCKED = Content.styled(" LOCKED ", "bold reverse $error")
_MIN_SEAT_WIDTH = 12
_MIN_TAGGED_NAME = 6
"""A name is cut as far as this, to keep its tag beside it."""
_OWN_SHARE = 1.5
"""How many times as wide as another player's the own hand is, if all lie in a row."""
_MAX_OTHERS_SHARE = 0.65
_MAX_HAND_WIDTH, _MAX_HAND_HEIGHT = 18, 12
_TILE, _ON_TILE = "$foreground/ansi_bright_white", "$background/ansi_black"
_UNEARNED = "$line/ansi_bright_black"


def place_seats(room: Region, scene: Scene[State]) -> dict[int, Region]:
    """Share the room among the players and any judge."""
    state, own = scene.state, find_own_seat(scene) if room.width >= MIN_WIDTH else None
    seats = [seat for seat in (*state.order, state.rules.judge) if seat not in (None, own)]
    places = {}
    if own is not None:
        share = min(len(seats) / (len(seats) + _OWN_SHARE), _MAX_OTHERS_SHARE)
        for_others = round(room.width * share)
        places[own], room = room.split_vertical(max(0, room.width - for_others))

    def rate(rows: int) -> tuple[bool, int]:
        height = room.height // rows
        return height > 2, min(room.width // ceil(len(seats) / rows), 5 * height)

    rows = max(range(1, max(1, min(room.height, len(seats))) + 1), key=rate)
    if room.width // ceil(len(seats) / rows) < _MIN_SEAT_WIDTH:
        rows = max(rows, min(2, room.height))
    columns = ceil(len(seats) / rows)
    width, height = room.width // columns, room.height // ceil(len(seats) / columns)
    for at, seat in enumerate(seats):
        assert seat is not None
        x, y = room.x + at % columns * width, room.y + at // columns * height
        places[seat] = Region(x, y, width, height)
    return places


def place_hand(seat: Region, count: int, pointed: int | None = None) -> list[Region]:
    """Give the places of a hand's cards, within the room of its seat."""
    if seat.height > 1:
        room = seat.shrink((1, 1 + seat.width // 20, 0, 0))
    else:
        _, room = seat.shrink((0, 1, 0, 0)).split_vertical(seat.width // 2)
    height = min(room.height - (room.height > MIN_CARD_HEIGHT + 1), _MAX_HAND_HEIGHT)
    width = size_card(height) + (height > MIN_CARD_HEIGHT) if height > 1 else 1
    width = min(width, _MAX_HAND_WIDTH)
    if height >= 4 and room.width >= 2 * MIN_CARD_WIDTH:
        # A card that is held at the table's edge shows its upper part.
        width, height = max(width, MIN_CARD_WIDTH), max(height, MIN_CARD_HEIGHT)
    elif width >= MIN_NAMED_WIDTH:
        width, height = size_card(4), 4
    lefts = spread_fan(count, width, room.width, pointed if room.width > 2.5 * width else None)
    top = room.y + (pointed is not None or (height < room.height and width >= MIN_NAMED_WIDTH))
    return [Region(room.x + x, top - (at == pointed), width, height) for at, x in enumerate(lefts)]


def draw_goal(canvas: Canvas, state: State) -> None:
    canvas.write(0, 0, "─" * canvas.width, "$warning" if state.final_turns else "$line")
    title = Content.styled(f" {goal(state)} ", MUTED)
    if state.final_turns:
        title = Content.assemble(" ", FINAL_ROUND, " One turn each, then most cards wins ")
    canvas.centre(0, title)


def draw_seats(canvas: Canvas, room: Region, scene: Scene[State], prompt: Prompt | None) -> None:
    state, own = scene.state, find_own_seat(scene)
    for seat, place in place_seats(room, scene).items():
        panel = canvas.window(*place)
        tag = _draw_title(panel, scene, seat)
        if seat == state.rules.judge:
            panel.write(0, 1, "the judge", MUTED)
        elif state.rules.letters:
            _draw_letters(panel, state.skaters[seat].letters)
        else:
            _draw_hand(panel, state, seat, prompt if seat == own else None)
        if tag and panel.height > 1:
            panel.write(panel.width - 1 - tag.cell_length, 1, tag)


def _draw_title(canvas: Canvas, scene: Scene[State], seat: int) -> Content:
    """Write a seat's name, score and tag. Return the tag if there was no room for it."""
    state, name, tag = scene.state, scene.names[seat], _choose_tag(scene, seat)
    width = canvas.width - 1 if canvas.height > 1 else canvas.width // 2
    scored = not state.rules.letters and seat != state.rules.judge
    yours = " (you)" * (scene.seats == (seat,))
    score = f": {format_count(state.score(seat), 'card')}" if scored else ""
    badge = pawn(seat, wide=width > _MIN_SEAT_WIDTH + 3)
    for_tag = tag.cell_length + 2 if tag else 0
    if badge.cell_length + 1 + cell_len(f"{name}{yours}{score}") + for_tag > width:
        yours, score = "", score.rpartition(" ")[0]
    room = width - badge.cell_length - len(score) - 1
    if room - for_tag >= min(cell_len(name), _MIN_TAGGED_NAME):
        room -= for_tag
    up = seat == state.skater and not isinstance(state.phase, phases.Ordering | phases.Over)
    x = canvas.write(0, 0, badge)
    named = fit_name(name, room) if room > 2 else Content()
    marked = Content("▸" if up else " ") + named
    x = canvas.write(x, 0, marked, "bold $accent" if up else "bold")
    score = score if named else score.lstrip(": ")
    x = canvas.write(canvas.write(x, 0, yours, MUTED), 0, score, "bold")
    if x + 2 + tag.cell_length > width:
        return tag
    x = canvas.write(x + 2, 0, tag)
    if scored and (locked := state.skaters[seat].locked) and width - x > MIN_CARD_WIDTH:
        canvas.write(x + 1, 0, fit(locked.phrase, width - x - 1), MUTED)
    return Content()


def _choose_tag(scene: Scene[State], seat: int) -> Content:
    state = scene.state
    voting = state.phase if isinstance(state.phase, phases.Voting) else None
    skater = state.skaters[seat] if seat != state.rules.judge else None
    over = state.phase if isinstance(state.phase, phases.Over) else None
    had_last_turn = skater and state.final_turns and seat not in state.final_turns
    leading = skater and _leads(state, seat)
    tags = [
        (over and seat in over.winners, "wins", "bold reverse $accent"),
        (seat in state.absent, "away", "$warning"),
        (voting and seat in voting.ayes, "agrees", "$success"),
        (voting and seat in voting.noes, "disagrees", "$error"),
        (skater and skater.out, "OUT", "bold reverse $error"),
        (seat in state.missed, "missed", "$error"),
        (skater and skater.locked, "LOCKED", "bold reverse $error"),
        (leading, "leads", "bold $success"),
        (had_last_turn, "done", "$warning"),
        (scene.has_stand_in(seat), "bot", MUTED),
    ]
    return next((Content.styled(word, style) for holds, word, style in tags if holds), Content())


def _leads(state: State, seat: int) -> bool:
    merits = [state.score(at) - len(one.letters) for at, one in enumerate(state.skaters)]
    return merits[seat] == max(merits) and merits.count(merits[seat]) == 1


def _draw_hand(canvas: Canvas, state: State, seat: int, prompt: Prompt | None) -> None:
    cards, pointed = state.hand(seat), prompt.reading if prompt else None
    whole = Region(0, 0, *canvas.size)
    places = place_hand(whole, len(cards), pointed)
    _draw_free_places(canvas, places, state.rules.goal - state.score(seat))
    for at in sorted(range(len(cards)), key=lambda at: at == pointed):
        place = places[at]
        if at and place.width >= MIN_NAMED_WIDTH and places[at - 1].right > place.x + 1:
            draw_shadow(canvas, place)
        draw_won_card(canvas, place, cards[at])
        if prompt and prompt.hand:
            canvas.spot(*place, partial(prompt.pick_card, at))


def _draw_free_places(canvas: Canvas, taken: list[Region], to_go: int) -> None:
    """Outline a place for each card that a hand is short of the goal, as far as there is room."""
    first = place_hand(Region(0, 0, *canvas.size), 1)[0]
    start = taken[-1].right + 1 if taken else first.x
    lefts = range(start, canvas.width - first.width - 2, first.width + 1)[: max(0, to_go)]
    for x in lefts if first.width >= MIN_NAMED_WIDTH else ():
        words = "" if x else "no cards yet"
        draw_empty_place(canvas.window(x, first.y, first.width, first.height), words)


def _draw_letters(canvas: Canvas, held: str) -> None:
    """Draw a tile for each letter that is held, and a faint letter for each that is to come."""
    if canvas.height == 1:
        spelled = Content.assemble((held, "bold reverse"), ("·" * (len(WORD) - len(held)), MUTED))
        canvas.write(canvas.width // 2 - 1, 0, spelled)
        return
    pitch = min((canvas.width - 1) // len(WORD), size_card(canvas.height - 1) + 1)
    width = max(1, pitch - 1)
    height = min(canvas.height - 1, (3 * width + 3) // 4)
    colourless = canvas.depth is Depth.NONE
    for at, letter in enumerate(WORD):
        earned = at < len(held)
        lettering = make_lettering(letter, _ON_TILE if earned else _UNEARNED)
        sizes = [lettering.scale(times) for times in (1, 2, 3) if 5 * times < width]
        large = largest_that_fits(sizes, width, height)
        ground = "reverse" if colourless else f"{_ON_TILE} on {_TILE}"
        inverted = earned and not (colourless and large)
        tile = canvas.part(at * pitch, 1, width, height, ground if inverted else "")
        if large and (earned or not colourless):
            centre_sprite(tile, large)
        elif not earned and min(tile.size) > 2:
            draw_empty_place(tile, letter)
        else:
            text, style = (letter, "bold") if earned else (letter.lower(), MUTED)
            tile.centre((height - 1) // 2, text, style)
