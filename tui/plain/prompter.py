"""Prompt the players at this keyboard for their commands, and act on what they type.

- Each `legal:` reads one line. If that was no command, or was refused, `legal:` comes again.
- From a pipe or a file, commands wait their turn, so a whole match can be written out ahead.
- At a terminal a command out of turn is refused, so that it cannot answer the next prompt.
- Table commands, such as `say`, run at any time, even ahead of a game command that is waiting.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from engine import Refused
from netplay import Table
from tui.plain.input import LineInput
from tui.plain.output import PROMPT, Output
from tui.plain.table_commands import (
    EXIT_COMMANDS,
    TableCommands,
    expand_shortcut,
    find_table_command,
    format_choices,
)
from tui.presentation.commentary import format_count
from tui.presentation.registry import presenter
from tui.reports.guesses import Guesser

Decision: TypeAlias = tuple[int, int]
"""The commands given so far, and the seat that must give the next."""


class Finished(Exception):
    """The players at this keyboard have left, quit, gone to another table, or run out of input."""


class Prompter:
    def __init__(
        self,
        table: Table,
        stdin: LineInput,
        out: Output,
        guesser: Guesser,
        go_to_next: Callable[[], Awaitable[None]],
        *,
        autoplay: bool,
    ) -> None:
        """`go_to_next` picks the table that a spectator goes on to, or raises `Refused`."""
        self._table, self._input, self._out = table, stdin, out
        self._go_to_next, self._autoplay = go_to_next, autoplay
        self._commands = TableCommands(table, out, guesser)
        self._explained: Decision | None = None
        self._asked: Decision | None = None
        """The decision whose `legal:` prompt has yet to read its line."""
        self._lines_checked = 0
        """How many waiting lines have already been searched for a table command."""

    async def process_input(self) -> None:
        """Prompt if it is our turn, and handle every line that need not wait. Raises `Finished`."""
        while (line := self._next_line()) is not None:
            await self._handle_line(line)
            await asyncio.sleep(0)
        if self._input.ended and self._decision():
            raise Finished

    def _decision(self) -> Decision | None:
        seat, recording = self._table.view.to_act, self._table.recording
        if seat is None or recording is None or self._autoplay:
            return None
        return recording.position.commands, seat

    def _next_line(self) -> str | None:
        lines, decision = self._input.lines, self._decision()
        if decision and decision != self._asked:
            self._ask(decision)
        if lines and (decision or self._can_run_now(lines[0]) or not self._may_wait()):
            self._lines_checked = 0
            return lines.popleft()
        return self._pop_table_command()

    def _can_run_now(self, line: str) -> bool:
        """Whether the line is a table command that need not wait for a turn or for the match."""
        word = find_table_command(line)
        if word in (None, "legal", "peek"):
            return False
        return word != "board" or self._table.recording is not None

    def _may_wait(self) -> bool:
        """Whether a command that nothing has asked for is kept for the next `legal:`."""
        never_asked = self._autoplay or self._table.view.spectator
        return not (never_asked or self._input.is_terminal or self._prompt_expired())

    def _prompt_expired(self) -> bool:
        """Whether the last `legal:` ran out of time, so that the line it wanted is too late."""
        recording = self._table.recording
        return bool(recording and self._asked and self._asked[0] < recording.position.commands)

    def _pop_table_command(self) -> str | None:
        lines = self._input.lines
        for index in range(self._lines_checked or len(lines), len(lines)):
            if (
                self._can_run_now(line := lines[index])
                and find_table_command(line) not in EXIT_COMMANDS
            ):
                del lines[index]
                self._lines_checked = index
                return line
        self._lines_checked = len(lines)
        return None

    def _ask(self, decision: Decision) -> None:
        recording = self._table.recording
        assert recording
        if decision != self._explained:
            self._out.show(PROMPT, self._explain_turn())
        self._out.announce("legal", format_choices(recording.game.legal(recording.position.state)))
        self._asked = self._explained = decision

    def _explain_turn(self) -> list[str]:
        recording, view = self._table.recording, self._table.view
        assert recording
        shown, state = (
            presenter(recording.game.name),
            view.private_state or recording.position.state,
        )
        names = recording.header.names
        lines = list(shown.prompt(state, names))
        if secret := shown.secret(state, names):
            cover = f"Type peek to see the card, once {names[secret.kept_from]} cannot use it."
            lines += [cover] if secret.kept_from in view.seats else secret.lines
        if (clock := recording.game.clock(state)) and clock.limit_ms:
            left_ms = max(0, clock.limit_ms - view.waited_ms)
            lines.append(f"You have {format_count(round(left_ms / 1000), 'second')}.")
        return lines

    async def _handle_line(self, line: str) -> None:
        decision, word = self._decision(), find_table_command(line)
        if word != "legal" and (decision or (word is None and self._prompt_expired())):
            self._asked = None
        try:
            if word in EXIT_COMMANDS:
                await self._leave_or_quit(for_good=word == "leave")
            elif word == "next":
                self._commands.check_next()
                await self._go_to_next()
                raise Finished
            elif word:
                self._commands.run(line)
            elif line or decision:
                self._play(line, decision)
        except Refused as refusal:
            self._out.announce("illegal" if decision else "refused", refusal)

    def _play(self, line: str, decision: Decision | None) -> None:
        recording = self._table.recording
        if not (decision and recording):
            raise self._commands.not_your_turn()
        if self._input.is_terminal:
            line = expand_shortcut(line, recording.game.legal(recording.position.state))
        if recording.game.parse(line).for_bots:
            raise Refused("only a bot may give that command")
        self._table.play(line, at=decision[0])

    async def _leave_or_quit(self, *, for_good: bool) -> None:
        if for_good:
            before = len(self._table.view.may_leave)
            await self._commands.leave()
            if before > 1:
                return
        raise Finished
