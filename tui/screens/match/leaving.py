"""The questions that stand between a player and the door."""

from collections.abc import Mapping
from functools import partial

from textual import events

from netplay import Table
from tui.screens.board_screen import BoardScreen
from tui.screens.match.news import how_to_resume
from tui.widgets.dialogs import Confirm, Dialog
from tui.widgets.keys import Key, press

_DIGITS = "123456789"


class PickKey(Dialog[str | None]):
    """Gives the key that was pressed, of those `shown` or `also` taken. Escape gives None."""

    def __init__(self, heading: str, detail: str, shown: Mapping[str, str], also: str = "") -> None:
        super().__init__(heading, detail, dict(shown))
        self._answers = [Key(k, partial(self.action_answer, k)) for k in (*shown, *also)]

    def on_key(self, event: events.Key) -> None:
        press([Key("escape", partial(self.action_answer, None)), *self._answers], event.key)


async def ask_to_leave(screen: BoardScreen[Table], table: Table) -> bool:
    """Ask, give up a seat if that is the answer, and say whether the screen should close."""
    app, view = screen.app, table.view
    if view.spectator:
        return await app.push_screen_wait(Confirm("Stop watching?", yes="Stop", no="Stay"))
    final = "Concede" if view.concedes == view.may_leave else "Leave for good"
    keys = {"y": "Quit for now", **({"x": final} if view.may_leave else {}), "n": "Stay"}
    detail = how_to_resume(guest=app.guest)
    if len(screen.scene.position.present) > 1:
        detail += "\n\nThe others can wait for you, or carry on without you."
    answer = await app.push_screen_wait(PickKey("Quit this match?", detail, keys))
    if answer != "x" or (seat := await _whose_seat(screen, table)) is None:
        return answer == "y"
    if not await app.push_screen_wait(_last_chance(screen, table, seat)):
        return False
    await table.leave(seat)
    position = table.recording.position if table.recording else screen.scene.position
    return not position.finished and not set(view.seats) - {seat, *position.left}


async def _whose_seat(screen: BoardScreen[Table], table: Table) -> int | None:
    seats = dict(zip(_DIGITS, table.view.may_leave, strict=False))
    if len(seats) <= 1:
        return seats.get("1")
    detail = "\n".join(f"{key}  {screen.scene.names[seat]}" for key, seat in seats.items())
    question = PickKey(
        "Who is leaving? Press their number.", detail, {"n": "Nobody"}, "".join(seats)
    )
    answer = await screen.app.push_screen_wait(question)
    return seats.get(answer or "")


def _last_chance(screen: BoardScreen[Table], table: Table, seat: int) -> Confirm:
    name = screen.scene.names[seat]
    if seat in table.view.concedes:
        return Confirm(f"{name}, concede?", "That ends the match, as a loss.", "Concede", "Play on")
    detail = "The match goes on without you, and you cannot take the seat again."
    return Confirm(f"{name}, leave for good?", detail, "Leave", "Play on")
