"""The two lines under the pitch: what is asked, and what the square pointed at would bring."""

from textual.content import Content

from engine.soccer import events, marking, phases, preview
from engine.soccer.commands import Dribble, Order, Ready, Roll, Skip
from engine.soccer.pitch import NAMES
from engine.soccer.state import State
from tui.games.soccer import stakes
from tui.games.soccer.board import incidents
from tui.games.soccer.board.hand import Hand
from tui.games.soccer.board.kit import CHOICE, STRIPES, badge
from tui.games.soccer.board.motion import Pose
from tui.games.soccer.board.pieces import CHIP, PLAIN_CHIP
from tui.games.soccer.naming import shirt, whose
from tui.presentation.presenter import Names
from tui.widgets.canvas import MUTED
from tui.widgets.colours import Depth
from tui.widgets.seats import fit_name

ALARM = "bold $error"
MAX_NAME_LENGTH = 14
_MAX_RIVAL_LENGTH = 10
_HOW: dict[type, str] = {
    phases.LiningUp: "Enter accepts this line-up. To change it, pick a pawn by its number.",
    phases.Placing: "Pick a pawn by its number, and then a square. Enter passes.",
    phases.Dismissing: "Pick a pawn by its number.",
    phases.ToMove: "Point at a {chip} to step the keeper there, or press space to roll.",
    phases.Moving: "Pick a pawn by number. Point at a {chip}, type its square, or / for letters.",
    phases.Kicking: "Point at a {chip} to see what follows, type its square, or / for letters.",
}
_HINTS: dict[type, str] = {
    Ready: "keep this line-up",
    Roll: "press space to roll",
    Skip: "press space to pass",
    Dribble: "press space to dribble here",
}


def waiting(state: State, names: Names, *, held: bool) -> list[Content]:
    """For those who look on. `held` says that their own next roll will wait for them."""
    if not isinstance(phase := state.phase, phases.Decision):
        return []
    line = _who(state, phase, names) + f" is to {stakes.task(state, phase)}."
    note = Content.styled("Your next roll will wait, so that you can step your keeper.", MUTED)
    return [line, note] if held else [line]


def describe_frame(pose: Pose, before: State, names: Names) -> list[Content]:
    """Say what a frame shows, and nothing that it has not shown yet."""
    if pose.die:
        rolls = fit_name(names[pose.die.seat], MAX_NAME_LENGTH).stylize("bold") + " rolls..."
        return [Content.assemble(badge(pose.die.side), " ", rolls)]
    if pose.incident is None:
        return [] if pose.settled else waiting(before, names, held=False)
    if pose.settled:
        title, outcome = incidents.describe(pose.incident, names)
        return [Content.assemble((title, "bold $accent"), "  ", outcome)]
    if isinstance(pose.incident, events.Spun):
        return [Content.styled(f"{whose(pose.incident.shooter, names)} shoots...", "bold")]
    return []


def advice(hand: Hand, names: Names, hint: Order | None, depth: Depth) -> list[Content]:
    """The last two are those that matter most."""
    asked = _who(hand.state, hand.phase, names) + Content.styled(
        f", {_task(hand)}.", "bold $accent"
    )
    if not hand.orders:
        return [asked, *_hint(hand, hint), _off_target(hand, depth)]
    *others, last = (_outcome(hand, order, names) for order in hand.orders)
    return [asked, *others, *_warning(hand), *_hint(hand, hint), last]


def _task(hand: Hand) -> str:
    if not isinstance(hand.phase, phases.ToMove):
        return stakes.task(hand.state, hand.phase)
    if hand.phase.purpose is phases.Purpose.PLAY:
        return "step the keeper, or roll for another pawn"
    return f"step the keeper, or roll: a pawn gets there {stakes.by_a_roll(hand.state, hand.side)}"


def _who(state: State, phase: phases.Decision, names: Names) -> Content:
    name = fit_name(names[state.seat(phase.side)], MAX_NAME_LENGTH).stylize("bold")
    return Content.assemble(badge(phase.side), " ", name)


def _hint(hand: Hand, hint: Order | None) -> list[Content]:
    if hint is None or (
        hand.moved if isinstance(hint, Ready | Roll | Skip) else hint not in hand.orders
    ):
        return []
    words = _HINTS.get(type(hint), "this is the bot's choice, and Enter plays it")
    return [Content.styled(f"Hint: {words}.", "bold $secondary")]


def _outcome(hand: Hand, order: Order, names: Names) -> Content:
    assert hand.start is not None
    assert hand.pointer is not None
    square, pawn = NAMES[hand.pointer], shirt(hand.state.teams[hand.side].pawn_on(hand.start))
    if isinstance(hand.phase, phases.Kicking):
        what = "Space dribbles" if isinstance(order, Dribble) else square
    elif isinstance(hand.phase, phases.Dismissing):
        what = f"{pawn.capitalize()} on {square} leaves"
    else:
        what = f"{pawn.capitalize()} to {square}"
    short = [fit_name(name, _MAX_RIVAL_LENGTH).plain for name in names]
    outcome = stakes.outcome(hand.state, hand.side, order, short)
    return Content.assemble((what, "bold"), f": {outcome}" if outcome else "")


def _warning(hand: Hand) -> list[Content]:
    seen = [preview.preview(hand.state, order) for order in hand.orders]
    if any(one.follows in stakes.WHISTLED for one in seen):
        again = " Press again to play it all the same." if hand.warned else ""
        return [Content.styled(f"! The referee will whistle for this.{again}", ALARM)]
    if squares := ", ".join(NAMES[square] for square in seen[0].offside):
        return [Content.styled(f"! Offside, and may not take the ball: {squares}.", "$warning")]
    return []


def _off_target(hand: Hand, depth: Depth) -> Content:
    start, pointer = hand.start, hand.pointer
    if start is not None and pointer is not None and pointer != start:
        rule = marking.refusal(hand.state, start, pointer) or ""
        style = ALARM if pointer in hand.marks.forbidden else MUTED
        picks = " Enter picks that one." if hand.on_another_pawn else ""
        return Content.assemble((f"× {NAMES[pointer]}: {rule}.", style), (picks, MUTED))
    if hand.on_another_pawn:
        return Content.styled("Enter picks this pawn.", MUTED)
    if start is not None and isinstance(hand.phase, phases.LiningUp | phases.Placing):
        return _show_chip(
            "Point at a {chip}, or type its square, such as c4.", depth
        ).stylize_before(MUTED)
    if hand.falls_short:
        return _show_chip(
            "No pawn reaches it this time. Pick one by its number, and point at a {chip}.", depth
        )
    return _show_chip(_HOW[type(hand.phase)], depth).stylize_before(MUTED)


def _show_chip(text: str, depth: Depth) -> Content:
    """Put a chip beside the word for it, since the legend is not always in sight."""
    mark = PLAIN_CHIP if depth is Depth.NONE else CHIP
    chip = Content.assemble("chip ", (mark, f"not dim bold {CHOICE} on {STRIPES[0]}"))
    return chip.join(map(Content, text.split("{chip}")))
