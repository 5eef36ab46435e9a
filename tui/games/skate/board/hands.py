"""Every player, in the order of play: their won cards or their letters, and how they stand."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil

from rich.cells import cell_len
from textual.content import Content

from engine.skate import phases
from engine.skate.cards import KINDS, Card
from engine.skate.state import WORD, State
from tui.games.skate.board.cards import COLOURS
from tui.games.skate.wording import goal
from tui.widgets.canvas import Canvas, fit
from tui.widgets.scene import Scene
from tui.widgets.seats import format_name

FINAL_ROUND = Content.styled(" FINAL ROUND ", "bold reverse $warning")
LOCKED = Content.styled(" LOCKED ", "bold reverse $error")
_PAWN_AND_MARK = 6
_ROOMY = 60


def draw_hands(canvas: Canvas, scene: Scene[State]) -> None:
    state, rows = scene.state, canvas.height - 1
    _draw_rule(canvas, scene)
    width = canvas.width // ceil(len(state.order) / rows)
    longest = max(cell_len(scene.names[seat]) for seat in state.order)
    for n, seat in enumerate(state.order):
        row = canvas.part(n // rows * width, 1 + n % rows, width - 1, 1)
        _draw_player(row, scene, seat, min(longest, 16 if width >= _ROOMY else 8))


def _draw_rule(canvas: Canvas, scene: Scene[State]) -> None:
    state, end = scene.state, canvas.width
    canvas.write(0, 0, "─" * canvas.width, "$warning" if state.final_turns else "$line")
    if (judge := state.rules.judge) is not None:
        role = " Judge, away: " if state.judge is None else " Judge: "
        who = format_name(judge, scene.names, 12)
        end = canvas.right(0, Content.assemble((role, "$text-muted"), who, " "))
    title = Content.styled(f" {goal(state)} ", "$text-muted")
    if state.final_turns:
        title = Content.assemble(" ", FINAL_ROUND, " One turn each, then most cards wins ")
    canvas.write(1, 0, fit(title, end - 1))


def _draw_player(canvas: Canvas, scene: Scene[State], seat: int, longest: int) -> None:
    state = scene.state
    up = seat == state.skater and not isinstance(state.phase, phases.Ordering | phases.Over)
    canvas.write(0, 0, "▸" * up, "bold $accent")
    canvas.write(1, 0, format_name(seat, scene.names, longest))
    x, tag = longest + _PAWN_AND_MARK, _tag(scene, seat, canvas.width)
    end = canvas.right(0, tag) - bool(tag)
    if state.rules.letters:
        canvas.write(x, 0, _letters(state.skaters[seat].letters, wide=end - x >= 4 * len(WORD)))
        return
    x = canvas.write(x, 0, f"{state.score(seat):2} ", "bold")
    forms = _hands(state.hand(seat), state.rules.goal - state.score(seat))
    if canvas.width >= _ROOMY and state.skaters[seat].hand:
        in_full = Content(" ").join(_chip(c, f" {c.name}", " ") for c in state.hand(seat))
        forms = chain([in_full], forms)
    for hand in forms:
        if hand.cell_length <= end - x:
            break
    canvas.write(x, 0, fit(hand, end - x))


def _tag(scene: Scene[State], seat: int, width: int) -> Content:
    state, skater = scene.state, scene.state.skaters[seat]
    voting = state.phase if isinstance(state.phase, phases.Voting) else None
    locked = LOCKED
    if skater.locked and width >= _ROOMY:
        locked = Content.assemble(fit(skater.locked.phrase, width // 3), " ", LOCKED)
    tags = [
        (seat in state.absent, Content.styled("away", "$warning")),
        (voting and seat in voting.ayes, Content.styled("agrees", "$success")),
        (voting and seat in voting.noes, Content.styled("disagrees", "$error")),
        (skater.out, Content.styled("OUT", "bold $error")),
        (seat in state.missed, Content.styled("missed", "$error")),
        (state.final_turns and seat not in state.final_turns, Content.styled("done", "$warning")),
        (skater.locked, locked),
        (scene.has_stand_in(seat), Content.styled("bot", "$text-muted")),
    ]
    return next((tag for holds, tag in tags if holds), Content())


def _letters(held: str, *, wide: bool) -> Content:
    """Those still to come are dots, so that no colour is needed to tell them apart."""
    size = 3 if wide else 1
    letters = [Content.styled(letter.center(size), "bold reverse $error") for letter in held]
    blanks = [Content.styled("·".center(size), "$text-muted")] * (len(WORD) - len(held))
    return Content(" ").join([*letters, *blanks])


def _hands(cards: Sequence[Card], to_go: int) -> Iterator[Content]:
    """Ever shorter ways to show a hand by its piles, with a dot for each card still needed."""

    def dots(text: str) -> list[Content]:
        return [Content.styled(text, "$text-muted")] * to_go

    gap = Content(" ")
    yield gap.join([*(_chip(card, f" {card.pile.name[0]}", " ") for card in cards), *dots(" · ")])
    letters = [_chip(card, card.pile.name[0]) for card in cards]
    yield gap.join([*letters, *dots("·")])
    yield Content().join([*letters, *dots("·")])
    yield Content().join(letters)
    counts = {kind: sum(card.worth for card in cards if card.pile == kind) for kind in KINDS}
    yield Content().join(
        Content.styled(f"{count}{kind.name[0]}", f"reverse {COLOURS[kind]}")
        for kind, count in counts.items()
        if count
    )


def _chip(card: Card, text: str, end: str = "") -> Content:
    return Content.styled(text + ("²" if card.double else end), f"reverse {COLOURS[card.pile]}")
