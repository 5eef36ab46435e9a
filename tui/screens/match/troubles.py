"""What the screen shows and offers while somebody is missing, or something has gone wrong."""

from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from textual.content import Content

from netplay import Notice, Rewound, Split, TableError
from tui.presentation.commentary import tell_absence, tell_notice
from tui.screens import path_input
from tui.screens.base import sentence
from tui.screens.match import news
from tui.screens.match.banner import News
from tui.widgets.dialogs import Ask, Confirm
from tui.widgets.keys import Key

if TYPE_CHECKING:
    from tui.screens.match.screen import MatchScreen

MAX_UNREAD = 8


class Troubles:
    def __init__(self, screen: "MatchScreen") -> None:
        self._screen, self._table = screen, screen.table
        self._unread: deque[News] = deque(maxlen=MAX_UNREAD)
        self._declined = False

    def hear(self, notice: Notice) -> None:
        """A split, and the loss of the player's own entries, stay up until they are dismissed."""
        if isinstance(notice, Split) or (isinstance(notice, Rewound) and notice.own):
            title = "A split" if isinstance(notice, Split) else "Some of your moves were left out"
            seen = Key("escape", self._unread.popleft, "OK")
            self._unread.append(News(title, [tell_notice(notice) or ""], [seen]))

    def news(self) -> News | None:
        """The one thing that matters most."""
        view = self._screen.view
        self._declined &= view.out
        if failure := self._table.failure:
            return self._failed(failure)
        if self._unread:
            return self._unread[0]
        if self._screen.recording.finished or self._screen.behind:
            return None
        if view.out and not self._declined:
            return self._out()
        if news.holds_up(view):
            addresses = self._table.addresses if path_input.may_type_paths(self._screen.app) else ()
            lines = news.awaited(view, addresses)
            return News(f"Waiting for {news.names_of(view.away)}", lines, self.keys())
        return None

    def keys(self) -> list[Key]:
        view = self._screen.view
        if self._screen.recording.finished or self._table.failure:
            return []
        if view.out:
            return (
                [] if view.returning else [Key("g", self._table.come_back, "Take your seat again")]
            )
        keys = []
        if view.away and not (view.agreed or view.spectator):
            # A board may have taken the letter, on its player's turn.
            keys.append(Key("g ctrl+g", partial(self._screen.ask, self._carry_on), "Carry on"))
        if (news.holds_up(view) or not view.reached) and path_input.may_type_paths(
            self._screen.app
        ):
            keys.append(Key("o", partial(self._screen.ask, self._look), "Other address"))
        return keys

    def badges(self) -> list[Content]:
        view, warn = self._screen.view, "bold $warning"
        badges = [
            (view.catching_up and "Catching up…", warn),
            (view.out and "You are out", warn),
            (self._absent(), warn),
            (view.paused_by and f" Paused by {view.paused_by} ", f"{warn} reverse"),
        ]
        return [Content.styled(text, style) for text, style in badges if text]

    def _absent(self) -> str:
        """Those who are missing, where no banner says so."""
        view = self._screen.view
        in_banner = news.holds_up(view) and not self._screen.behind
        if in_banner or not view.away or self._screen.recording.finished:
            return ""
        if len(view.away) > 1:
            return f"{news.names_of(view.away)} are away"
        return tell_absence(view.away[0]).removesuffix(".")

    def _failed(self, failure: TableError) -> News:
        screen, lines = self._screen, [sentence(failure)]
        if not (screen.view.spectator or screen.recording.finished):
            lines.append(news.how_to_resume(guest=screen.app.guest))
        return News("The table is closed", lines, [Key("escape", screen.finish, "Leave")], "$error")

    def _out(self) -> News:
        screen = self._screen
        lines = news.missed(screen.board)
        if screen.view.returning:
            lines.append("You have asked for your seat, and get it back with the next move.")
        watch = Key("escape", self._decline, "Hide this" if screen.view.returning else "Just watch")
        return News("The table carried on without you", lines, [*self.keys(), watch])

    def _decline(self) -> None:
        self._declined = True

    async def _carry_on(self) -> None:
        """Consent is for those who were named: it does not pass to anybody who goes meanwhile."""
        who = news.names_of(self._screen.view.away)
        detail = "Everybody who is here must agree. They can take their seat again later."
        question = Confirm(f"Carry on without {who}?", detail, "Carry on", "Wait")
        agreed = await self._screen.app.push_screen_wait(question)
        if agreed and news.names_of(self._table.view.away) == who:
            self._screen.attempt(self._table.carry_on)

    async def _look(self) -> None:
        app = self._screen.app
        detail = "Each player's screen shows the address of their machine."
        address = await app.push_screen_wait(
            Ask("Try another address", detail, path_input.address_field(app))
        )
        if not address:
            return
        try:
            await self._table.try_address(address)
        except TableError as error:
            self._screen.remark(sentence(error), "$warning")
        else:
            self._screen.remark(f"Looking for the table at {address} too.")
