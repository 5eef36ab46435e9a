"""Asking the people at this keyboard for their commands, and acting on what they type.

- Each `legal:` reads one line. If that was no command, or was refused, `legal:` comes again.
- From a pipe or a file, commands wait their turn, so a whole match can be written out ahead.
- At a terminal a command out of turn is refused, so that it cannot answer the next prompt.
- The table's own words are obeyed at any time, even if typed after a command that is waiting.
"""

import asyncio
from typing import TypeAlias

from engine import Refused
from netplay import Table
from tui.plain.input import LineInput
from tui.plain.output import PROMPT, Output
from tui.plain.table_commands import PARTING, Words, expanded, offered, word_in
from tui.presentation.commentary import format_count
from tui.presentation.registry import presenter

Decision: TypeAlias = tuple[int, int]
"""The commands given so far, and the seat that must give the next."""


class Finished(Exception):
    """The people here have done with this table."""


class Prompter:
    def __init__(self, table: Table, keyboard: LineInput, out: Output, *, autoplay: bool) -> None:
        self._table, self._keyboard, self._out = table, keyboard, out
        self._autoplay = autoplay
        self._words = Words(table, out)
        self._explained: Decision | None = None
        self._asked: Decision | None = None
        """That of the `legal:` which has yet to read its line."""
        self._passed_over = 0
        """How many of the keyboard's lines were already waiting when we last looked."""

    async def attend(self) -> None:
        """Do all that can be done without waiting. Raises `Finished`."""
        while (line := self._next_line()) is not None:
            await self._take(line)
            await asyncio.sleep(0)
        if self._keyboard.ended and self._decision():
            raise Finished

    def _decision(self) -> Decision | None:
        seat, recording = self._table.view.to_act, self._table.recording
        if seat is None or recording is None or self._autoplay:
            return None
        return recording.position.commands, seat

    def _next_line(self) -> str | None:
        lines, decision = self._keyboard.lines, self._decision()
        if decision and decision != self._asked:
            self._ask(decision)
        if lines and (decision or self._is_ready(lines[0]) or not self._may_wait()):
            self._passed_over = 0
            return lines.popleft()
        return self._overtaking()

    def _is_ready(self, line: str) -> bool:
        """Whether it is one of the table's words, with no need of a turn or a match to come."""
        word = word_in(line)
        if word in (None, "legal", "peek"):
            return False
        return word != "board" or self._table.recording is not None

    def _may_wait(self) -> bool:
        """Whether a command that nothing has asked for is kept for the next `legal:`."""
        never_asked = self._autoplay or self._table.view.spectator
        return not (never_asked or self._keyboard.is_terminal or self._lapsed())

    def _lapsed(self) -> bool:
        """Whether the last `legal:` ran out of time, so that the line it wanted is too late."""
        recording = self._table.recording
        return bool(recording and self._asked and self._asked[0] < recording.position.commands)

    def _overtaking(self) -> str | None:
        lines = self._keyboard.lines
        for index in range(self._passed_over or len(lines), len(lines)):
            if self._is_ready(line := lines[index]) and word_in(line) not in PARTING:
                del lines[index]
                self._passed_over = index
                return line
        self._passed_over = len(lines)
        return None

    def _ask(self, decision: Decision) -> None:
        recording = self._table.recording
        assert recording
        if decision != self._explained:
            self._out.show(PROMPT, self._explanation())
        self._out.announce("legal", offered(recording.game.legal(recording.position.state)))
        self._asked = self._explained = decision

    def _explanation(self) -> list[str]:
        recording, view = self._table.recording, self._table.view
        assert recording
        shown, state = presenter(recording.game.name), recording.position.state
        names = recording.header.names
        lines = list(shown.prompt(state, names))
        if secret := shown.secret(state, names):
            cover = f"Type peek to see the card, once {names[secret.kept_from]} cannot use it."
            lines += [cover] if secret.kept_from in view.seats else secret.lines
        if (clock := recording.game.clock(state)) and clock.limit_ms:
            left_ms = max(0, clock.limit_ms - view.waited_ms)
            lines.append(f"You have {format_count(round(left_ms / 1000), 'second')}.")
        return lines

    async def _take(self, line: str) -> None:
        decision, word = self._decision(), word_in(line)
        if word != "legal" and (decision or (word is None and self._lapsed())):
            self._asked = None
        try:
            if word in PARTING:
                await self._part(for_good=word == "leave")
            elif word:
                self._words.obey(line)
            elif line or decision:
                self._play(line, decision)
        except Refused as refusal:
            self._out.announce("illegal" if decision else "refused", refusal)

    def _play(self, line: str, decision: Decision | None) -> None:
        recording = self._table.recording
        if not (decision and recording):
            raise self._words.not_your_turn()
        if self._keyboard.is_terminal:
            line = expanded(line, recording.game.legal(recording.position.state))
        self._table.play(line, at=decision[0])

    async def _part(self, *, for_good: bool) -> None:
        if for_good:
            before = len(self._table.view.may_leave)
            await self._words.leave()
            if before > 1:
                return
        raise Finished
