"""The table's troubles in words: who is awaited, what was missed, and what has gone wrong."""

from itertools import takewhile
from typing import Any

from textual.content import Content

from engine.text import listed
from netplay import CarriedOn, Moment, View
from netplay.frontend import Absence, AbsenceReason
from tui.presentation.commentary import format_count, format_minutes, tell_absence, tell_event
from tui.system.command_line import command_line
from tui.widgets.board import Board
from tui.widgets.canvas import MUTED, Text, fit

MAX_MISSED = 6
MAX_ABSENCES = 5


def names_of(away: tuple[Absence, ...]) -> str:
    return listed([absence.name for absence in away], "and")


def holds_up(view: View) -> bool:
    """Whether play has stopped. Somebody who is merely slow is no reason to hide the board."""
    lost = any(absence.why is not AbsenceReason.IDLE for absence in view.away)
    return view.to_act is None and (lost or (bool(view.away) and view.agreed))


def awaited(view: View, addresses: tuple[str, ...]) -> list[Text]:
    lines: list[Text] = [
        Content.assemble(
            (tell_absence(one), "bold"), (f"  {format_minutes(one.for_ms // 1000)}", MUTED)
        )
        for one in view.away[:MAX_ABSENCES]
    ]
    if any(one.why not in (AbsenceReason.SPLIT, AbsenceReason.CHEATED) for one in view.away):
        lines.append("Play goes on by itself when they are back.")
    if not view.spectator:
        lines.append(_consent(view))
    if addresses:
        lines.append(Content.assemble(("This machine is at ", MUTED), listed([*addresses[:2]])))
    return lines


def missed(board: Board[Any]) -> list[Text]:
    """What has happened since the table carried on without the people at this screen."""
    scene = board.scene

    def ours(moment: Moment) -> bool:
        lost = (event.seats for event in moment.events if isinstance(event, CarriedOn))
        return any(set(seats) & set(scene.seats) for seats in lost)

    since = [*takewhile(lambda moment: not ours(moment), scene.past())]
    events = [(e, moment) for moment in reversed(since[: 4 * MAX_MISSED]) for e in moment.events]
    told = [line for e, moment in events for line in board.in_brief(e, tell_event(e, moment))]
    moves = (
        scene.position.commands - next(filter(ours, scene.past()), scene.moment).position.commands
    )
    summary = (
        f"Since then, {format_count(moves, 'move')}, ending with:"
        if told
        else "Nothing has happened since."
    )
    return [summary, *(fit(line, 70).stylize(MUTED).pad_left(2) for line in told[-MAX_MISSED:])]


def how_to_resume(*, guest: bool) -> str:
    if guest:
        return "Your seat is kept. Continue, on the home screen, takes it again."
    command = command_line("resume")
    return f"The match is saved. Return to it from the home screen, or with\n{command}"


def rematch_note(view: View, *, asked: bool) -> Content:
    who = listed([*view.rematch], "and")
    if asked and not view.spectator:
        return Content.styled("You have asked for a rematch.", "$accent")
    if not who:
        return Content()
    want = f"{who} {'wants' if len(view.rematch) == 1 else 'want'} a rematch."
    return Content.styled(want if view.spectator else f"{want} Press r to play.", "bold $accent")


def _consent(view: View) -> str:
    if view.agreeing and not view.agreed:
        return f"{listed([*view.agreeing], 'and')} would carry on without them, if you agree."
    if not view.agreed:
        return "Or carry on without them: they can take their seat again later."
    others = listed([*view.undecided], "and")
    waiting = f" Yet to agree: {others}." if others else ""
    return f"You have agreed to carry on without them.{waiting}"
