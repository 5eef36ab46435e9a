"""Print a live table's notices as they come: moves, absences, pauses and chat."""

from engine.text import listed
from netplay import (
    Appended,
    Changed,
    Chat,
    Failed,
    Moment,
    Notice,
    Paused,
    Recording,
    Returned,
    Rewound,
    Split,
    Stage,
    Table,
    View,
    Warned,
    WentAway,
)
from netplay.frontend import Lobby
from tui.plain import log_text
from tui.plain.output import Output
from tui.presentation.commentary import (
    add_full_stop,
    tell_absence,
    tell_deck_at_stake,
    tell_handover,
    tell_notice,
    tell_who_brought,
)
from tui.presentation.registry import presenter
from tui.presentation.waiting import (
    PLAIN_STEP,
    name_absent,
    tell_free_seats,
    tell_loading,
    tell_progress_plainly,
    tell_stand_in,
)


class Narrator:
    def __init__(self, table: Table, out: Output) -> None:
        self._table, self._out = table, out
        self._next: int | None = None
        """The entry to tell next; None until the match has been introduced."""
        self._status: list[str] = []
        self._told_chats: dict[int, Chat] = {}
        """By identity, since the same words may be said twice."""

    def begin(self, *, resumed: bool) -> None:
        """Print the match and chat so far or, for one who resumes or moves to it, only the board.

        Then print the table's warnings. Subscribe straight afterwards, so that none is missed.
        """
        recording = self._table.recording
        if recording and resumed:
            self._introduce(recording.entries + 1)
            log_text.show_board(self._out, recording.moments[-1])
        for moment in recording.moments if recording else ():
            self._tell(moment)
        for chat in () if resumed else self._table.chat:
            self.on_notice(chat)
        for warning in self._table.warnings:
            self.on_notice(warning)
        for absence in self._table.view.away:
            self.on_notice(WentAway(absence))
        self.on_notice(Changed())

    def on_notice(self, notice: Notice) -> None:
        out, words = self._out, tell_notice(notice) or ""
        match notice:
            case Appended(moment):
                self._tell(moment)
            case Changed():
                self._tell_spectators_chat()
                self._tell_status()
            case Rewound(n):
                self._next = n + 1
                out.tell(words)
            case WentAway(absence):
                out.announce("away", absence.name)
                out.tell(words)
            case Returned(name):
                out.announce("back", name)
            case Split():
                out.announce("split", words)
            case Paused(name, paused):
                out.announce("paused" if paused else "unpaused", name)
            case Chat():
                if id(notice) not in self._told_chats:
                    self._told_chats[id(notice)] = notice
                    out.announce("chat", words)
            case Warned(text):
                out.announce("warning", text)
            case Failed():
                pass  # It ends the command, whose error says why.

    def _introduce(self, next_entry: int) -> None:
        assert self._table.recording
        log_text.tell_opening(self._out, self._table.recording)
        self._next = next_entry

    def _tell(self, moment: Moment) -> None:
        if self._next is None:
            self._introduce(0)
        if moment.n >= (self._next or 0):
            self._next = moment.n + 1
            log_text.tell_moment(self._out, moment)

    def _tell_spectators_chat(self) -> None:
        """Print what the spectators said, which a player may see only once the match is over."""
        if self._table.recording and self._table.recording.finished:
            for chat in self._table.chat:
                if chat.spectator:
                    self.on_notice(chat)

    def _tell_status(self) -> None:
        """Print what the table is waiting for, once each time that it changes."""
        view, recording = self._table.view, self._table.recording
        over = recording is not None and recording.finished
        status = tell_handover(view.handover) if over else _describe_status(view, recording)
        status = [*status, *_describe_loading(view)]
        self._out.tell(*(line for line in status if line not in self._status))
        self._status = status


def _describe_loading(view: View) -> list[str]:
    own = "" if view.progress is None else tell_progress_plainly(view.progress)
    return [line for line in (own, tell_loading(view, PLAIN_STEP)) if line]


def _describe_status(view: View, recording: Recording | None) -> list[str]:
    if view.stage is Stage.LOBBY and view.lobby:
        brought = map(add_full_stop, filter(None, [tell_who_brought(view.lobby)]))
        return [_describe_lobby(view.lobby), *brought, *map(tell_absence, view.away)]
    if view.out:
        asked = "You will have your seat again at the next turn."
        return [asked if view.returning else "The table went on without you. Type back to return."]
    if view.paused_by:
        return [f"Paused by {view.paused_by}. Any player can type unpause."]
    if not (view.away and recording) or view.spectator or view.stage is Stage.CLOSED:
        return []
    if view.agreed:
        return [f"Yet to agree to carry on: {', '.join(view.undecided)}."] if view.undecided else []
    others = f" {listed([*view.agreeing], 'and')} would." if view.agreeing else ""
    waiting = f"Waiting for {name_absent(view)}. Type carry-on to go on without them.{others}"
    stand_in = f"If you do, {tell_stand_in(view, recording.position).lower()} until they return."
    return [*filter(None, [tell_deck_at_stake(view)]), waiting, stand_in]


def _describe_lobby(lobby: Lobby) -> str:
    seated = ", ".join(place.name for place in lobby.places if not place.free)
    waiting = f" {free}." if (free := tell_free_seats(lobby)) else ""
    return f"At the {presenter(lobby.game).title} table: {seated}.{waiting}"
