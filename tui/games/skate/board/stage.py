"""The words and the dice: the trick's name, its odds, the notes on its cards, and the last roll."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import clamp

from engine.skate import phases
from engine.skate.cards import Card
from engine.skate.events import Rolled
from engine.skate.state import State
from engine.skate.trick import Trick
from tui.games.skate.board.asking import attempts
from tui.games.skate.board.faces import COMBO, STAR, explain, explain_number
from tui.games.skate.board.hands import FINAL_ROUND, LOCKED
from tui.games.skate.board.recap import Recap, find_best_landing, recap_clash
from tui.games.skate.board.sign import sign
from tui.presentation.commentary import capitalise, format_count, format_percent
from tui.widgets.canvas import MUTED, Canvas, fit, wrap
from tui.widgets.dice import DIE_SIDES, make_die, tumbling
from tui.widgets.scene import Scene
from tui.widgets.seats import fit_name, format_name
from tui.widgets.sprites import draw_sprite

_BAR_WIDTH = 20


class Stage:
    """The stage, which remembers how far its notes are scrolled, and whether they need to be."""

    def __init__(self) -> None:
        self.top = 0
        self.overflows = False

    def draw_trick(
        self, canvas: Canvas, scene: Scene[State], recap: Recap | None, unexplained: Sequence[Card]
    ) -> None:
        """Tell the trick in play, with notes on the cards that had no room for their own."""
        state = scene.state
        news = [recap.line] if recap else []
        if isinstance(state.phase, phases.Over):
            self._draw(canvas, *_tell_result(scene, state.phase.winners), [])
        elif not (trick := state.trick):
            self._draw(canvas, _announce(scene), news, [])
        elif isinstance(state.phase, phases.Contradicted):
            self.draw_verdict(canvas, recap_clash(trick))
        else:
            odds = [] if state.rules.real else [_tell_odds(state, trick, canvas.width - 1)]
            notes = [
                Content.assemble((f"{card.name}: ", MUTED), note)
                for card in unexplained
                for note in explain(card, real=state.rules.real)
            ]
            notes.sort(key=lambda note: (STAR not in note.plain, COMBO not in note.plain))
            self._draw(canvas, capitalise(trick.phrase), [*odds, *news], notes)

    def draw_verdict(self, canvas: Canvas, recap: Recap) -> None:
        self._draw(canvas, recap.word.upper(), [Content(recap.detail)], [], recap.style)

    def draw_reading(self, canvas: Canvas, card: Card, *, real: bool) -> None:
        """Spell out a card of the player's hand."""
        facts = f"{card.pile.name} card, worth {card.worth}."
        facts += "" if real else f" {explain_number(card, leads=True)}"
        self._draw(canvas, card.name, [Content(facts)], [*map(Content, explain(card, real=real))])

    def _draw(
        self,
        canvas: Canvas,
        title: str,
        facts: Sequence[Content],
        notes: Sequence[Content],
        style: str = "$primary",
    ) -> None:
        """Draw the title large if all else still fits. Otherwise the rows scroll."""
        rows = _wrap([*facts, *notes], canvas.width)
        large = sign(title, canvas.width - 1, canvas.height - len(rows))
        head = [Content.styled(row, style) for row in large]
        head = head or _wrap([Content.styled(title, f"bold {style}")], canvas.width)
        rows = [*head, *[Content()] * (len(head) + len(rows) + 1 < canvas.height), *rows]
        hidden = max(0, len(rows) - canvas.height)
        self.overflows, self.top = hidden > 0, clamp(self.top, 0, hidden)
        for y, row in enumerate(rows[self.top :], max(0, canvas.height - len(rows)) // 2):
            canvas.write(0, y, row)
        canvas.right(canvas.height - 1, "▼" * (self.top < hidden), "bold $accent")


def draw_summary(canvas: Canvas, scene: Scene[State], recap: Recap | None) -> None:
    """Tell on a tile what has just happened, or else who tries which trick and at what odds."""
    state = scene.state
    if isinstance(state.phase, phases.Over):
        told = Content.styled(_tell_result(scene, state.phase.winners)[0], "bold $primary")
    elif recap:
        told = recap.line
    elif not (trick := state.trick):
        told = Content.styled(_announce(scene), "bold $primary")
    elif isinstance(state.phase, phases.Contradicted):
        told = recap_clash(trick).line
    else:
        odds = f"{format_percent(trick.odds(state.attempts_left))} to land "
        who = format_name(state.skater, scene.names, canvas.width // 4)
        phrase = trick.phrase, "bold $primary"
        told = Content.assemble(who, ": ", odds * (not state.rules.real), phrase)
    if state.final_turns and not scene.position.finished:
        told = Content.assemble(FINAL_ROUND, " ", told)
    first, *rest = wrap(told, canvas.width)
    canvas.write(0, 0, first)
    canvas.write(0, 1, fit(Content(" ").join(rest), canvas.width))


def size_dice(width: int, height: int) -> int:
    """Choose the side of a die, for a stage of this size."""
    fitting = (side for side in DIE_SIDES if side <= 2 * height - 2 and 7 * side <= width)
    return max(fitting, default=min(DIE_SIDES))


def draw_dice(canvas: Canvas, roll: Rolled, name: str, tumble: int | None) -> None:
    """Draw a roll and what it needed. `tumble` is the frame of its rolling."""
    side = (canvas.width - 1) // 2
    lines = (side + 1) // 2
    top = max(0, canvas.height - lines - 1) // 2
    for at, pips in enumerate(roll.dice):
        face = pips if tumble is None else tumbling(pips, tumble + at)
        draw_sprite(canvas, at * (side + 1), 2 * top, make_die(face, side))
    caption = Content(f"needs {roll.target}")
    if tumble is None:
        total = sum(roll.dice)
        than, style = ("≥", "$success") if total >= roll.target else ("<", "$error")
        told = f": {total} {than} {roll.target}"
        caption = (fit_name(name, canvas.width - len(told)) + told).stylize(f"bold {style}")
    canvas.centre(top + lines, caption)


def _announce(scene: Scene[State]) -> str:
    state = scene.state
    if isinstance(state.phase, phases.Ordering):
        return "Skate"
    return "Your turn" if scene.seats == (state.drawer,) else f"{scene.names[state.drawer]} is up"


def _tell_result(scene: Scene[State], winners: Sequence[int]) -> tuple[str, list[Content]]:
    title = f"{scene.names[winners[0]]} wins" if len(winners) == 1 else "A shared win"
    if not (best := find_best_landing(scene)):
        return title, []
    return title, [Content(f"Trick of the match, by {scene.names[best.seat]}: {best.trick.phrase}")]


def _tell_odds(state: State, trick: Trick, width: int) -> Content:
    left = state.attempts_left
    chance = trick.odds(left)
    lock = Content.assemble(" ", LOCKED) if state.locked else ""
    roll = Content.assemble("Roll ", (f"{trick.target} or more", "bold"))
    odds = Content.assemble("odds ", (format_percent(chance), "bold $accent"))
    if width < 3 * _BAR_WIDTH - 4:
        line = Content.assemble(roll, ": ", odds, ", ", attempts(state), lock)
        brief = f"Roll {trick.target}+: ", odds, f" in {format_count(left, 'attempt')}"
        return line if line.cell_length <= width else Content.assemble(*brief)
    filled = round(chance * _BAR_WIDTH)
    bar = Content.assemble(("━" * filled, "$accent"), ("─" * (_BAR_WIDTH - filled), "$line"))
    each = f", {format_percent(trick.odds(1))} each" * (left > 1)
    stake = f", for {format_count(trick.worth, 'card')}" * (not state.rules.letters)
    return Content.assemble(
        roll, " on two dice: ", odds, " ", bar, "\n", attempts(state), each, stake, lock
    )


def _wrap(texts: Sequence[Content], width: int) -> list[Content]:
    """A column is kept free, for the mark that says there is more."""
    return [row for text in texts for row in wrap(text, width - 1)]
