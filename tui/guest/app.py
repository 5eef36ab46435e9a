"""The app as an SSH guest gets it: the whole game, and nothing that would touch the host."""

import asyncio
import socket
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from textual import work
from textual.content import Content
from textual.screen import Screen

from netplay import Table
from tui.app.app import SidelineApp
from tui.app.tournaments import CALL_S, GO_TO_CALL, Follower
from tui.guest import shares
from tui.guest.desk import GuestDesk
from tui.guest.driver import GuestDriver
from tui.guest.exports import offer_download
from tui.guest.join import GuestJoinScreen
from tui.guest.party import NotAllowed, PartyLink
from tui.guest.window import WindowScreen
from tui.launch.listings import has_room
from tui.launch.requests import Join, Request, Tv
from tui.presentation.commentary import format_count
from tui.screens.home import HomeScreen
from tui.screens.invitation import PartyInvitation
from tui.server.messages import Activity, Call, Claim, ServerState
from tui.terminal.app import format_crash
from tui.watching.guide import Guide
from tui.widgets.dialogs import Ask, Confirm, Tell

MESSAGE_S = 12.0
RESULT_S = 3.0
"""How long a result is left uncovered, before a call to the next table."""


class GuestApp(SidelineApp):
    CSS_PATH = "../app/app.tcss"
    party: ServerState

    def __init__(self, party: ServerState, channel: socket.socket) -> None:
        super().__init__(party=party)
        self.link = PartyLink(
            party, channel, partial(self.notify, severity="warning", markup=False)
        )
        self.link.on_report = self._take_call
        self.scorebook.listeners.append(self.link.report_guess)
        self.follower = Follower(self, GuestDesk(self.link), self.go_instead)
        self._words_shown = 0
        self._claim_question: Ask | None = None
        self._call: tuple[Call, Confirm] | None = None

    def on_mount(self) -> None:
        self.run_worker(self._listen(), name="server")
        if request := self.link.find_first_request():
            self.go(request)
        else:
            self.call_later(self.link.report)
        self.call_later(self._show_messages)

    @property
    def motto(self) -> Content:
        party = self.party
        waiting = sum(map(has_room, party.tables))
        news = f" {format_count(waiting, 'table')} to join." if waiting else ""
        if self.follower and self.follower.desk.can_enter:
            news = " To sign up for the tournament, press u."
        hint = "" if party.has_key or news else " To see your return word, press s."
        return Content.assemble(f"Welcome, {party.name}.{hint}", (news, "bold $primary"))

    def get_default_screen(self) -> Screen[Any]:
        if self.party.opening:
            return Screen()
        return WindowScreen(self.party.name) if self.party.watch_only else HomeScreen()

    def get_driver_class(self) -> type[GuestDriver]:
        return GuestDriver

    def make_join_screen(self, request: Join) -> GuestJoinScreen:
        return GuestJoinScreen(request, self.link)

    def make_guide(self, request: Tv) -> Guide:
        return self.link.guide

    def go(self, request: Request) -> None:
        try:
            super().go(self.link.prepare(request))
        except NotAllowed as refusal:
            self.push_screen(Tell(refusal.heading, refusal.detail), lambda _: self._end_opening())

    def find_call(self) -> Request | None:
        calls = (self.link.make_join_by_id(Join(), call.table) for call in self.party.calls)
        return next(calls, None)

    def set_table(self, table: Table | None) -> None:
        self.link.set_table(table)
        super().set_table(table)
        if table is None:
            self._end_opening()

    def run_long_work(self, work: Callable[[Callable[[], None]], None]) -> None:
        shares.run_below_play(work)

    def offer_download(self, data: bytes, name: str) -> tuple[str, str]:
        return offer_download(self.link, data, name)

    @work(exclusive=True, group="word")
    async def show_return_word(self) -> None:
        detail = "With it and the party code, you can come back from any machine. Keep it hidden."
        heading = f"Your return word is {self.party.word}"
        if await self.push_screen_wait(Confirm(heading, detail, "Change it", "Close")):
            self.link.send(new_words=self.link.sent.new_words + 1)

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        """Exit with no more reports, so that the server remembers the table that the guest left."""
        self.link.silent = True
        super().exit(result, return_code, message)

    def save_screenshot(self, *_: Any, **__: Any) -> NoReturn:
        raise PermissionError("a guest writes no files of their choosing")

    def deliver_screenshot(self, *_: Any, **__: Any) -> None:
        """Do nothing: Textual would save the picture among the host's downloads."""

    def report_crash(self, error: BaseException) -> None:
        """Write the traceback to standard error, which only the host sees."""
        print(format_crash(error), end="", file=sys.__stderr__, flush=True)
        self.link.silent = True
        self.panic()

    def _end_opening(self) -> None:
        if self.party.opening:
            self.exit()

    async def _listen(self) -> None:
        await self.link.listen(self._update_party)
        self.exit()

    def _update_party(self, before: ServerState) -> None:
        self.party = party = self.link.party
        if party.terminals != before.terminals and isinstance(self.driver, GuestDriver):
            self.driver.restart_terminal()
            self.refresh(layout=True)
        if party.claim != before.claim:
            self._show_claim(party.claim)
        # Only in the window that asked for it: another may be on a projector.
        if party.word != before.word and self._words_shown < self.link.sent.new_words:
            self._words_shown = self.link.sent.new_words
            self.push_screen(Tell(f"Your return word is now {party.word}", "The old one is void."))
        for screen in self.screen_stack:
            if isinstance(screen, GuestJoinScreen) and screen.is_mounted:
                screen.list_tables()
            elif isinstance(screen, HomeScreen) and screen.is_mounted:
                screen.show("#motto", self.motto)
            elif party.code != before.code:
                screen.query(PartyInvitation).refresh(recompose=True)
        self._show_messages()
        self._follow_calls(before)

    def _show_messages(self) -> None:
        for text in self.link.take_messages():
            self.notify(text, timeout=MESSAGE_S, markup=False)

    def _follow_calls(self, before: ServerState) -> None:
        if self._call and self._call[0] not in self.party.calls and self._call[1].is_active:
            self._call[1].dismiss(False)
        if self.link.sent.activity is Activity.PLAYING:
            for call in set(self.party.calls) - set(before.calls):
                text = f"{call.text} {GO_TO_CALL}"
                self.notify(text, timeout=CALL_S, markup=False)
        self._take_call()

    def _take_call(self) -> None:
        if self._call is None and not self.exiting and (call := self.link.take_call()):
            self._call = call, Confirm("Your table is ready", call.text, "Sit down", "Not now")
            self.run_worker(self._put_call(*self._call), name="call")

    async def _put_call(self, call: Call, question: Confirm) -> None:
        if self.link.sent.activity is Activity.FINISHED:
            await asyncio.sleep(RESULT_S)
        if call in self.party.calls:
            if self.settings.bell:
                self.bell()
            sits: bool | None = await self.push_screen_wait(question)
            if sits is None:  # It was closed with the screen beneath it, and not answered.
                self.link.repeat_call(call)
            if sits and (request := self.link.make_join_by_id(Join(), call.table)):
                await self.go_instead(request)
        self._call = None
        self._take_call()

    def _show_claim(self, claim: Claim | None) -> None:
        """Ask whether to give way, or stop asking. It takes a word, so no stray key agrees."""
        if self._claim_question and self._claim_question.is_active:
            self._claim_question.dismiss()
        self._claim_question = None
        if claim:
            heading = f"Somebody at {claim.address} has given your return word"
            detail = "If that is you, type move to go on there. Anything else keeps you here."
            self._claim_question = Ask(heading, detail)
            self.push_screen(self._claim_question, partial(self._answer_claim, claim))

    def _answer_claim(self, claim: Claim, typed: str | None) -> None:
        if claim != self.party.claim:
            return
        gives_way = (typed or "").lower() == "move"
        self.link.send(answer=(claim.number, gives_way))
        if not gives_way:
            detail = "Somebody else knows it, and could take your place while you are away."
            self.push_screen(
                Confirm("Change your return word?", detail, "Change it", "Keep it"),
                lambda yes: self.link.send(new_words=self.link.sent.new_words + 1) if yes else None,
            )
