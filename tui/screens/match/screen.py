"""The screen of a live match. It shows a table's latest moment, unless a spectator rewinds."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.content import Content
from textual.timer import Timer
from textual.worker import Worker

from engine import Holder, Refused
from netplay import (
    Appended,
    Changed,
    Chat,
    Failed,
    Moment,
    NetplayError,
    Notice,
    Rewound,
    Table,
    TableError,
)
from tui.launch import planning
from tui.launch.guessing import make_guesser
from tui.presentation.commentary import tell_notice
from tui.reviews import estimate_chances
from tui.screens.base import sentence
from tui.screens.board_screen import BoardScreen
from tui.screens.match.banner import Choice, StatusBanner
from tui.screens.match.chat import ChatField, format_chat
from tui.screens.match.dialogs import ask_for_address, ask_to_carry_on, ask_to_leave
from tui.screens.match.finale import Finale
from tui.screens.match.play_along import LivePlayAlong
from tui.screens.match.rewind import Rewind
from tui.screens.replay.timeline import make_clip_badge, make_past_clock
from tui.screens.rules import RulesScreen
from tui.widgets.board import Board
from tui.widgets.chances import format_chances
from tui.widgets.field import Field
from tui.widgets.keys import Key, beside, strip_labels
from tui.widgets.scene import Scene
from tui.widgets.top_line import clock_face


class MatchScreen(BoardScreen[Table]):
    """Shows a table's match. It returns None or a rematch's table, and closes neither."""

    DEFAULT_CSS = "MatchScreen { layers: default talk; }"

    def __init__(self, table: Table) -> None:
        assert table.recording is not None, "the match has not started"
        self.table, self.recording, self.view = table, table.recording, table.view
        self.rewind = Rewind(self, self.recording, self._show) if self.view.spectator else None
        super().__init__(self._make_scene())
        self.talk, self.finale = ChatField(), Finale(self.recording, self.view)
        self.finale.offers_rematch = not self.app.is_tournament_match(self.recording.id)
        self.banner = StatusBanner(self.recording, self.view, self.board, lambda: table.addresses)
        self.along = LivePlayAlong(
            make_guesser(table, self.app.scorebook), self.board, self.attempt
        )
        self.stage.compose_add_child(self.finale)
        self.stage.compose_add_child(self.banner)
        self._shown_chats: list[Chat] = []
        self._tick: Timer | None = None
        self._dialog: Worker[None] | None = None
        self._stale = False
        seated = not self.view.spectator or table.holds_seat
        self._may_see_chances = not seated
        self._chances_at: Moment | None = None
        self._chances: list[Content] = []
        self._unsubscribe: Callable[[], None] = lambda: None

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.talk
        yield self.along.field

    def below(self) -> ComposeResult:
        return [self.rewind.timeline] if self.rewind else []

    @property
    def behind(self) -> bool:
        """Whether a spectator is looking at an earlier moment."""
        return self.rewind is not None and self.rewind.behind

    @property
    def _shows_end(self) -> bool:
        """Whether the match is over on this screen, and not just in a clip."""
        return self.scene.position.finished and not (self.rewind and self.rewind.playback.clip)

    def on_mount(self) -> None:
        self._unsubscribe = self.table.subscribe(self._receive)
        self._catch_up()
        for warning in self.table.warnings:
            self._receive(warning)

    def on_unmount(self) -> None:
        self._unsubscribe()

    def on_screen_resume(self) -> None:
        self.board.settle()
        self._receive(Changed())

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw)

    def on_board_gave(self, event: Board.Gave) -> None:
        self.attempt(partial(self.table.play, event.command, event.at))

    def on_board_hint_wanted(self, event: Board.HintWanted) -> None:
        self.attempt(partial(self.table.take_hint, event.at))

    def on_input_submitted(self, event: ChatField.Submitted) -> None:
        self.board.settle()
        if event.input is self.along.field:
            self.along.submit()
        else:
            self.talk.close()
            if event.value.strip():
                self.attempt(partial(self.table.say, event.value))
        self.redraw()

    def on_status_banner_chosen(self, event: StatusBanner.Chosen) -> None:
        match event.choice:
            case Choice.CARRY_ON:
                self.ask(self._carry_on)
            case Choice.COME_BACK:
                self.table.come_back()
            case Choice.TRY_ADDRESS:
                self.ask(self._try_address)
            case Choice.LEAVE:
                self.finish()

    def on_finale_appeared(self) -> None:
        self.redraw()

    def on_finale_rematch_wanted(self) -> None:
        self.run_worker(self._rematch())

    def attempt(self, action: Callable[[], object]) -> None:
        """Run an action on the table, and show the reason if a rule refuses it."""
        try:
            action()
        except Refused as refusal:
            self.remark(sentence(refusal), "bold $warning")

    def ask(self, questions: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run a coroutine that opens dialogs, unless an earlier key's is still running."""
        if self._dialog is None or self._dialog.is_finished:
            self._dialog = self.run_worker(questions())

    def remark(self, text: str, style: str = "$accent") -> None:
        self.commentary.remark(self.recording.entries, Content.styled(text, style))

    def redraw(self) -> None:
        if self._shows_end and self.board.frame is None:
            self.finale.show(self.view)
            self.board.visible = not self.finale.display
        width = self.stage.size.width
        self.banner.show(self.view, self.table.failure, behind=self.behind, width=width)
        if self.rewind:
            spare = not (self.has_class("-least") or self._shows_end)
            self.set_class(self.behind or spare, "-with-timeline")
            self.rewind.timeline.show()
            self.commentary.close_with(self.rewind.playback.caption)
        if self.has_class("-talking") != self.talk.display:
            self.toggle_class("-talking")
            self.commentary.look_back(None)
        for rules in self.app.screen_stack:
            if isinstance(rules, RulesScreen):
                rules.show_status(Content("  ").join([self.headline(), *self._make_clock()]))
        for n, verdict in self.along.take_verdicts():
            self.commentary.remark(n, verdict)
        super().redraw()

    def open_rules(self) -> None:
        """Open the rules. If nobody else would have to wait, pause the match meanwhile."""
        view, position = self.view, self.scene.position
        people = {seat for seat, held in enumerate(position.holders) if held is Holder.PERSON}
        alone = view.seats and people <= set(view.seats)
        pauses = bool(alone) and not (view.paused_by or position.finished or self.table.failure)
        if pauses:
            self.attempt(self.table.pause)
        resume = partial(self.attempt, partial(self.table.pause, paused=False))
        self.app.push_screen(self.make_rules_screen(), lambda _: resume() if pauses else None)
        self.redraw()

    def skip(self) -> None:
        super().skip()
        self.finale.skip()

    def headline(self) -> Content:
        return self.banner.headline() or super().headline()

    def badges(self) -> list[Content]:
        view, badges = self.view, [*super().badges(), *self.along.badges(self.recording.id)]
        if view.watching or view.spectator:
            count = f"{view.watching} watching" if view.watching else "watching"
            badges.append(Content.styled(count, "$secondary"))
        badges += self._make_chances()
        badges += self.banner.badges()
        badges += self._make_clock()
        if self.rewind and not self._shows_end:
            badges += make_clip_badge(self.rewind.playback)
            badges += [*(make_past_clock(self.scene) if self.behind else ()), self.rewind.badge()]
        return badges

    def keys(self) -> list[Key]:
        news, over = self.banner.news, self._shows_end
        urgent = strip_labels(news.keys) if news else []
        own = self.finale.keys(table_open=not self.table.failure) if over else super().keys()
        own = [*self.along.keys(), *own]
        if self.rewind and not over:
            rewind = self.rewind.keys()
            if self.along.is_open:  # The guess needs the footer.
                rewind = strip_labels(rewind)
            own = beside(rewind, own)
        return [*urgent, *own, *(() if news else self.banner.keys())]

    def lasting_keys(self) -> list[Key]:
        view, over = self.view, self.recording.finished
        talk = Key("t", partial(self.talk.open_for, view, finished=over), "Talk")
        names = "q" if self.behind else "escape q"
        leave = Key(names, partial(self.ask, self._leave), "Leave" if over else "Quit")
        keys = [talk, *super().lasting_keys(), leave]
        if over or view.spectator or view.out:
            return keys
        pause = partial(self.attempt, partial(self.table.pause, not view.paused_by))
        if view.paused_by:
            return [Key("p", pause, "Play on"), *keys]
        return [*keys, Key("p", pause, "Pause")]

    @property
    def field(self) -> Field | None:
        opened = (field for field in (self.talk, self.along.field) if field.display)
        return next(opened, None) or super().field

    def field_keys(self, field: Field) -> list[Key]:
        if field is not self.talk:
            return super().field_keys(field)
        older = Key("up", partial(self.commentary.look_back, 1), "Earlier", "↑↓")
        newer = Key("down", partial(self.commentary.look_back, -1))
        return [Key("enter", None, "Send"), Key("escape", field.put_away, "Back"), older, newer]

    def _receive(self, notice: Notice) -> None:
        """Take a notice from the table. A burst of them causes one redraw, from the latest view."""
        if isinstance(notice, Rewound):
            self.commentary.rewind(notice.n)
            if self.rewind:
                self.rewind.cut_back_to(notice.n)
        if not isinstance(notice, Changed | Appended | Chat | Failed):
            self.remark(tell_notice(notice) or "", "$warning")
            self.banner.add_notice(notice)
        if not self._stale:
            self._stale = True
            self.call_next(self._catch_up)

    def _catch_up(self) -> None:
        self._stale, self.view, before = False, self.table.view, self.scene
        self._read_chat()
        if self.rewind:
            self.rewind.playback.outline.catch_up()
        self._show()
        if self.app.settings.bell and _turn_has_come(before, self.scene):
            self.app.bell()

    def _show(self) -> None:
        self.along.follow(live=not self.behind)
        self.show(self._make_scene(), animate=self.rewind is None or self.rewind.playback.animates)
        self._set_tick()

    def _make_scene(self) -> Scene[Any]:
        moment = self.rewind.playback.moment if self.rewind else self.recording.moments[-1]
        view = self.view
        return Scene(self.recording, moment, view.seats, view.to_act, view.private_state)

    def _read_chat(self) -> None:
        """Show new messages. Order is no guide: spectators' messages are merged in at the end."""
        shown, chats = set(map(id, self._shown_chats)), list(self.table.chat)
        for chat in chats:
            if id(chat) not in shown:
                self.commentary.add(self.recording.entries, format_chat(chat, self.scene.names))
        self._shown_chats = chats

    def _set_tick(self) -> None:
        """Schedule a redraw for the next second of a running clock or absence, if there is one."""
        view, limit_ms = self.view, self._limit_ms()
        if self._tick:
            self._tick.stop()
        if limit_ms and view.ticking:
            wait_ms = (limit_ms - view.waited_ms) % 1000
        elif view.away and not self.recording.finished:
            wait_ms = -view.away[0].for_ms % 1000
        else:
            return
        self._tick = self.set_timer((wait_ms + 10) / 1000, self._catch_up)

    def _make_chances(self) -> list[Content]:
        """Make a spectator's badge of the chances, as far as the board has shown the match."""
        moment = self.board.told.moment
        if not self._may_see_chances or moment.position.finished:
            return []
        if self._chances_at is not moment:
            chances = estimate_chances(self.recording.moments[: moment.n + 1])
            self._chances_at, self._chances = moment, [format_chances(chances)] if chances else []
        return self._chances

    def _make_clock(self) -> list[Content]:
        view, limit_ms = self.view, self._limit_ms()
        if not limit_ms:
            return []
        return [clock_face(limit_ms - view.waited_ms, limit_ms, ticking=view.ticking)]

    def _limit_ms(self) -> int | None:
        clock = None if self.behind else self.scene.game.clock(self.scene.state)
        return clock.limit_ms if clock else None

    async def _carry_on(self) -> None:
        if await ask_to_carry_on(self.app, self.table):
            self.attempt(self.table.carry_on)

    async def _try_address(self) -> None:
        if address := await ask_for_address(self.app):
            try:
                await self.table.try_address(address)
            except TableError as error:
                self.remark(sentence(error), "$warning")
            else:
                self.remark(f"Looking for the table at {address} too.")

    async def _rematch(self) -> None:
        planning.remember_cards(self.recording)
        try:
            self.finish(await self.table.rematch(planning.deal_again))
        except (NetplayError, Refused) as error:
            self.finale.cancel_rematch()
            self.remark(sentence(error), "$warning")
            self.redraw()

    async def _leave(self) -> None:
        if self.recording.finished or await ask_to_leave(self, self.table):
            self.finish()


def _turn_has_come(before: Scene[Any], scene: Scene[Any]) -> bool:
    """Return whether the turn has just passed from a seat elsewhere to one at this screen."""
    if scene.to_act is None or scene.position.commands == before.position.commands:
        return False
    earlier = (m.position for m in scene.past() if m.position.commands < scene.position.commands)
    last = next(earlier, None)
    return last is not None and last.actor not in scene.seats
