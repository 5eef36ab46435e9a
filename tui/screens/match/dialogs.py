"""The dialogs of a live match: quitting or conceding, carrying on, and trying another address."""

from collections.abc import Mapping
from functools import partial

from textual import events

from netplay import Table
from tui.presentation.commentary import tell_deck_at_stake
from tui.presentation.waiting import name_absent, tell_stand_in
from tui.screens.base import BaseApp
from tui.screens.board_screen import BoardScreen
from tui.screens.path_input import make_address_field
from tui.system.command_line import command_line
from tui.widgets.dialogs import Ask, Confirm, Dialog
from tui.widgets.keys import Key, press

_DIGITS = "123456789"
_UNHEARD = (
    "Nobody has answered since you came back. If they finished without you, ask one to resume the"
    " match, which hands you its ending. A second ending would be a split."
)


class PickKey(Dialog[str | None]):
    """A dialog that returns the key pressed, or None for Escape. Keys in `also` have no label."""

    def __init__(self, heading: str, detail: str, shown: Mapping[str, str], also: str = "") -> None:
        super().__init__(heading, detail, dict(shown))
        self._answers = [Key(k, partial(self.action_answer, k)) for k in (*shown, *also)]

    def on_key(self, event: events.Key) -> None:
        press([Key("escape", partial(self.action_answer, None)), *self._answers], event.key)


def tell_how_to_resume(*, guest: bool) -> str:
    if guest:
        return "Your seat is kept. Continue, on the home screen, takes it again."
    command = command_line("resume")
    return f"The match is saved. Return to it from the home screen, or with\n{command}"


async def ask_to_carry_on(app: BaseApp, table: Table) -> bool:
    """Return whether the player agrees to carry on without everyone who is away now.

    Consent covers those whom the dialog named, and not anybody who leaves while it is open.
    """
    who = name_absent(table.view)
    assert table.recording
    stand_in = tell_stand_in(table.view, table.recording.position)
    if not table.view.reached:
        stand_in = f"{_UNHEARD}\n\n{stand_in}"
    detail = f"{stand_in} until they return. Everybody who is here must agree."
    detail = "\n\n".join(filter(None, [tell_deck_at_stake(table.view), detail]))
    question = Confirm(f"Carry on without {who}?", detail, "Carry on", "Wait")
    return await app.push_screen_wait(question) and name_absent(table.view) == who


async def ask_for_address(app: BaseApp) -> str | None:
    detail = "Each player's screen shows the address of their machine."
    return await app.push_screen_wait(Ask("Try another address", detail, make_address_field(app)))


async def ask_to_leave(screen: BoardScreen[Table], table: Table) -> bool:
    """Ask how to leave, give up a seat if so told, and return whether to close the screen."""
    app, view = screen.app, table.view
    if view.spectator:
        return await app.push_screen_wait(Confirm("Stop watching?", yes="Stop", no="Stay"))
    final = "Concede" if view.concedes == view.may_leave else "Leave for good"
    keys = {"y": "Quit for now", **({"x": final} if view.may_leave else {}), "n": "Stay"}
    detail = tell_how_to_resume(guest=app.guest)
    if len(screen.scene.position.present) > 1:
        detail += "\n\nThe others can wait for you, or carry on without you."
    answer = await app.push_screen_wait(PickKey("Quit this match?", detail, keys))
    if answer != "x" or (seat := await _ask_which_seat(screen, table)) is None:
        return answer == "y"
    if not await app.push_screen_wait(_make_final_question(screen, table, seat)):
        return False
    if seat not in table.view.may_leave:  # The match has ended while the question was open.
        return False
    await table.leave(seat)
    position = table.recording.position if table.recording else screen.scene.position
    return not position.finished and not set(view.seats) - {seat, *position.left}


async def _ask_which_seat(screen: BoardScreen[Table], table: Table) -> int | None:
    seats = dict(zip(_DIGITS, table.view.may_leave, strict=False))
    if len(seats) <= 1:
        return seats.get("1")
    detail = "\n".join(f"{key}  {screen.scene.names[seat]}" for key, seat in seats.items())
    question = PickKey(
        "Who is leaving? Press their number.", detail, {"n": "Nobody"}, "".join(seats)
    )
    answer = await screen.app.push_screen_wait(question)
    return seats.get(answer or "")


def _make_final_question(screen: BoardScreen[Table], table: Table, seat: int) -> Confirm:
    name = screen.scene.names[seat]
    if seat in table.view.concedes:
        return Confirm(f"{name}, concede?", "That ends the match, as a loss.", "Concede", "Play on")
    detail = "The match goes on without you, and you cannot take the seat again."
    return Confirm(f"{name}, leave for good?", detail, "Leave", "Play on")
