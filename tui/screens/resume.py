"""The screen that lists the unfinished matches in which this data folder has a seat."""

from datetime import datetime

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from netplay import Unfinished, unfinished
from netplay.frontend import list_ticket_problems
from tui.launch.listings import describe_unfinished
from tui.launch.requests import Resume
from tui.screens.base import Page, sentence
from tui.storage.paths import data_folder
from tui.widgets.dialogs import Tell
from tui.widgets.form import Form, Row


def _format_time(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp).strftime("%Y-%m-%d %H:%M")


class ResumeScreen(Page[None]):
    heading = "Resume a match"

    def body(self) -> ComposeResult:
        with Vertical(id="sheet"):
            yield Form("list", "Unfinished matches", label_width=18)
            yield Static(id="help")

    def on_mount(self) -> None:
        self._matches = unfinished(data_folder())
        rows = [_make_row(n, match) for n, match in enumerate(self._matches)]
        self._problems = list_ticket_problems(data_folder())
        rows += [
            Row(str(n), "! A saved seat", "cannot be resumed", "Enter says why.")
            for n, _ in enumerate(self._problems, len(rows))
        ]
        self.query_one(Form).fill(rows)
        if not rows:
            self.explain("There is none. A match that you leave before its end will wait here.")

    def on_form_chosen(self, event: Form.Chosen) -> None:
        if (n := int(event.row.key)) < len(self._matches):
            self.app.go(Resume(self._matches[n].log))
            return
        problem = sentence(self._problems[n - len(self._matches)])
        why = "Its file is damaged." if self.app.guest else problem  # A guest sees no path.
        self.app.push_screen(Tell("This seat cannot be resumed", why))


def _make_row(n: int, match: Unfinished) -> Row:
    if match.in_use:
        about = "Another Sideline has this seat now."
    elif match.networked:
        about = "Sideline looks for the other players where they were."
    else:
        about = "It was played on this machine alone."
    return Row(
        str(n), _format_time(match.played_at), describe_unfinished(match), about, muted=match.in_use
    )
