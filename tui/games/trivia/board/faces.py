"""What the card in play says, in each phase and to each viewer.

An answer is written here in two places only: on the reader's card, and after its verdict.
"""

from collections.abc import Sequence
from itertools import takewhile

from attrs import evolve, frozen
from textual.content import Content

from engine import Event
from engine.trivia import events
from engine.trivia import state as phases
from engine.trivia.challenges import stake_of_target
from engine.trivia.judge import suggest
from engine.trivia.parts import Key
from engine.trivia.state import Question, Stake, State
from tui.games.trivia.board import looks
from tui.games.trivia.board.looks import RIGHT, WRONG, Look
from tui.games.trivia.board.offers import MAX_NAME_LENGTH, place
from tui.games.trivia.commentary import heading
from tui.widgets.canvas import Text
from tui.widgets.colours import FAINT_INK, WHITE, Colour
from tui.widgets.scene import Scene
from tui.widgets.seats import embolden_names, format_name, pawn
from tui.widgets.sprites import Sprite

_LONG_QUESTION = 160


@frozen
class Face:
    """An empty line in the `body` is a gap, which is closed where room is short.

    If there is room, one of the `pictures` is drawn on a `panel` beside the body, and the `banner`
    in large letters above it.
    """

    look: Look
    heading: Text
    body: Sequence[Text]
    pictures: Sequence[Sprite]
    panel: Colour | None
    aside: Text = ""
    foot: Text = ""
    banner: tuple[str, Colour] | None = None


def make_face(
    scene: Scene[State], *, uncovered: bool = False, daring: bool = False, brief: bool = False
) -> Face | None:
    """Make the face of the card on the table, if there is one. `brief` is for a small tile."""
    state, names = scene.state, scene.names
    mover = names[state.turn]
    match phase := state.phase:
        case _ if isinstance(phase, phases.Asking):
            return _ask(scene, phase, uncovered=uncovered)
        case phases.Trumping():
            ask = embolden_names(f"{mover} lands on a crowd, and chooses who is trumped:", names)
            shown = _tell_verdict(scene, repeats=False) or _challenge("", scene)
            return evolve(shown, body=[*shown.body, "", ask], banner=None)
        case phases.OnChallenge() if daring:
            return _challenge(f"{mover} takes the challenge. In which category?", scene)
        case phases.OnChallenge():
            return _challenge(f"{mover} is on a Challenge space, and chooses:", scene)
        case phases.Defending(target):
            return _challenge(f"{mover} challenges {names[target]}, who has a Safe card.", scene)
        case phases.Naming(target):
            return _challenge(f"{mover} names the category that {names[target]} must face:", scene)
        case phases.ToRoll() | phases.Rolling():
            return _tell_verdict(scene, repeats=not brief)
        case _:
            return None


def find_stake(state: State) -> Stake | None:
    phase = state.phase
    if isinstance(phase, phases.Defending | phases.Naming):
        return stake_of_target(phase.target)
    return phase.stake if isinstance(phase, phases.Asking) else None


def tell_stake(scene: Scene[State], stake: Stake, width: int) -> Content:
    """Say where a right and a wrong answer would put the pawn, as fully as the width allows."""
    here = scene.state.pawns[stake.seat]
    right, wrong = (
        f"stays on {place(space)}" if space == here else f"to {place(space)}"
        for space in scene.state.outlook(stake)
    )
    who = format_name(stake.seat, scene.names, MAX_NAME_LENGTH)
    forms = [
        Content.assemble(who, "  ", RIGHT, f" if right, {right}  ", WRONG, f" if wrong, {wrong}"),
        Content.assemble(who, "  ", RIGHT, f" {right}  ", WRONG, f" {wrong}"),
        Content.assemble(pawn(stake.seat), " ", RIGHT, f" {right} ", WRONG, f" {wrong}"),
    ]
    return next((form for form in forms if form.cell_length <= width), forms[-1])


def list_recent(scene: Scene[State]) -> list[Event]:
    """List the events since the last roll, the latest first."""
    return [*takewhile(lambda event: not isinstance(event, events.Rolled), scene.history())]


def reads(scene: Scene[State]) -> bool:
    """Say whether the reader is at this screen, and is asked for a verdict."""
    reading = isinstance(scene.state.phase, phases.Listening | phases.Judging)
    return reading and scene.to_act is not None


def suggest_verdict(phase: phases.Judging) -> bool:
    card = phase.question.card
    return card is not None and suggest(card, phase.typed)


def _ask(scene: Scene[State], phase: phases.Asking, *, uncovered: bool) -> Face:
    question, names = phase.question, scene.names
    who, actor = names[phase.stake.seat], names[scene.actor or 0]
    body: list[Text] = [Content.styled(question.text, "bold"), ""]
    match phase:
        case phases.Judging(typed=typed):
            body.append(Content.assemble((f"{who} typed  ", FAINT_INK), typed))
            if not reads(scene):
                body.append(_faint(f"{actor} has the card, and gives the verdict."))
        case phases.Listening() if reads(scene):
            body.append(_faint(f"Read it out to {who}, who answers aloud."))
        case phases.Listening():
            body.append(_faint(f"{who} answers aloud, and {actor} has the card."))
        case phases.Typing() if scene.to_act is None:
            body.append(_faint(f"{who} is typing an answer."))
        case phases.Revealing() if not question.choices:
            body.append(_faint("The answer is in, and the card is about to turn over."))
        case _:
            pass
    if reads(scene):
        body += _show_key(phase) if uncovered else _cover(actor, who)
    look = _find_look(scene, question)
    return Face(look, heading(question), body, look.pictures, look.colour)


def _show_key(phase: phases.Asking) -> list[Text]:
    key: Key | None = (
        phase.readers_key if isinstance(phase, phases.Listening) else phase.question.key
    )
    if key is None:
        return [_faint("The card's answer has not reached you."), ""]
    lines: list[Text] = [Content.assemble(("The card says  ", FAINT_INK), (key.answer, "bold"))]
    if key.accept:
        lines.append(Content.assemble(("Also accept  ", FAINT_INK), "; ".join(key.accept)))
    if isinstance(phase, phases.Judging):
        verdict = (RIGHT, "right") if suggest_verdict(phase) else (WRONG, "wrong")
        lines.append(Content.assemble(("Suggested verdict ", FAINT_INK), *verdict))
    return [*lines, ""]


def _cover(reader: str, who: str) -> list[Text]:
    warning = (who, "bold"), ", look away. ", (reader, "bold"), ", press space to see it."
    return [_faint(f"The card says  {'▒' * 20}"), "", Content.assemble(*warning)]


def _challenge(text: str, scene: Scene[State]) -> Face:
    look = looks.CHALLENGE
    return Face(
        look, look.name, [embolden_names(text, scene.names), ""], look.pictures, look.colour
    )


def _tell_verdict(scene: Scene[State], *, repeats: bool = True) -> Face | None:
    """Show the back of the last card, with its answer and its note, until the next roll.

    If it `repeats` the question, a long one goes last, so that the answer needs no scrolling.
    """
    recent = list_recent(scene)
    judged = next((event for event in recent if isinstance(event, events.Judged)), None)
    if judged is None:
        return None
    question, key = judged.question, judged.question.key
    body: list[Text] = []
    if judged.given is not None and (key is None or judged.given != key.answer):
        said = (f"  said {scene.names[judged.seat]}", FAINT_INK)
        body.append(Content.assemble(RIGHT if judged.right else WRONG, judged.given, said))
    if key is None:
        body.append(_faint("Nobody who has this card is left to show its answer."))
    else:
        body.append(Content.assemble(RIGHT, (key.answer, "bold")))
        body += ["", Content.styled(key.note, "italic")] if key.note else []
    if len(question.text) > _LONG_QUESTION:
        body += ["", _faint(question.text)] * repeats
    else:
        body[:0] = [_faint(question.text), ""] * repeats
    late = any(isinstance(event, events.TimedOut) for event in recent)
    call = "RIGHT" if judged.right else "OUT OF TIME" if late else "WRONG"
    ink = looks.RIGHT_INK if judged.right else looks.WRONG_INK
    who = format_name(judged.seat, scene.names, MAX_NAME_LENGTH)
    return Face(
        _find_look(scene, question),
        Content.assemble(who, " ", (f" {call} ", f"bold {WHITE} on {ink}")),
        body,
        looks.load_pictures("right" if judged.right else "wrong"),
        None,
        heading(question),
        _tell_moves(recent, judged.seat, scene.state),
        ("TOO LATE" if late else call, ink),
    )


def _tell_moves(recent: Sequence[Event], seat: int, state: State) -> Content:
    told = {events.Cause.RIGHT: "forward", events.Cause.TRUMPED: "trumped, back"}
    since = takewhile(lambda event: not isinstance(event, events.Judged), recent)
    moves = [
        pawn(move.seat) + f" {told.get(move.cause, 'back')} to {place(move.end)}"
        for move in since
        if isinstance(move, events.Moved)
    ]
    return Content("  ").join(moves[::-1]) or pawn(seat) + f" stays on {place(state.pawns[seat])}"


def _find_look(scene: Scene[State], question: Question) -> Look:
    return looks.choose_looks(scene.state.rules.categories)[question.category]


def _faint(text: str) -> Content:
    return Content.styled(text, FAINT_INK)
