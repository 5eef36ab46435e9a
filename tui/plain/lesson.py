"""A lesson in plain mode. It prompts as a live table does, and says what to type."""

from engine import Refused
from tui.launch import planning
from tui.launch.requests import Learn
from tui.plain import log_text
from tui.plain.console import Console, run_in_console
from tui.plain.output import PROMPT
from tui.plain.table_commands import (
    EXIT_COMMANDS,
    HELP,
    expand_shortcut,
    find_table_command,
    format_all_choices,
    format_choices,
)
from tui.practice.tutor import Tutor
from tui.presentation.commentary import tell_result
from tui.presentation.lesson import Step
from tui.presentation.registry import presenter
from tui.system.command_line import command_line

_HELP = {word: HELP[word] for word in ("board", "legal", "help")} | {"quit": "leave the lesson"}


def run_lesson(request: Learn) -> None:
    """Run the lesson until it ends, its input does, or the player quits."""
    then = f"run: {command_line('play', request.game)}"
    run_in_console(lambda console: take_lesson(request.game, console, then))


async def take_lesson(game: str, console: Console, then: str) -> None:
    """Run the lesson in an open console. `then` says how to start a real match."""
    await _PlainLesson(game, console).run(then)


class _PlainLesson:
    def __init__(self, game: str, console: Console) -> None:
        self._game, self._input, self._out = game, console.input, console.out
        self._tutor = Tutor(game, planning.default_name())
        self._match = self._tutor.match

    async def run(self, then: str) -> None:
        out, match, tutor = self._out, self._match, self._tutor
        out.tell(f"A lesson in {self._game}. Type quit to leave it, or help for more.")
        log_text.show_board(out, match.recording.moments[-1])
        for step in tutor.lesson.steps:
            out.tell(f"{tutor.format_title(step)}.", step.idea)
            for _ in step.commands:
                if not await self._ask_until_played(step):
                    return
                log_text.tell_moment(out, match.recording.moments[-1])
            if step.meanwhile:
                out.tell(step.meanwhile)
            for _ in step.replies:
                match.play_bot()
                log_text.tell_moment(out, match.recording.moments[-1])
        out.tell(tutor.lesson.closing)
        out.tell(f"For a real match against a bot, {then}")
        out.announce("result", tell_result(match.recording))

    async def _ask_until_played(self, step: Step) -> bool:
        """Prompt until the wanted command has been played. Return False if the player leaves."""
        position, wanted = self._match.position, self._tutor.wanted
        legal = position.game.legal(position.state)
        if str(wanted) == step.commands[-1]:
            asked = presenter(self._game).prompt(position.state, position.header.names)
            self._out.show(PROMPT, [*asked, f"{step.task} Type: {wanted}"])
        else:
            self._out.show(PROMPT, [f"Type: {wanted}"])
        choices = format_choices(legal)
        while self._match.position is position:
            self._out.announce("legal", choices)
            line = await self._input.read_line()
            if line is None or (word := find_table_command(line)) in EXIT_COMMANDS:
                return False
            choices = format_all_choices(legal) if word == "legal" else format_choices(legal)
            try:
                if word:
                    self._run_table_command(word)
                else:
                    self._try(expand_shortcut(line, legal) if self._input.is_terminal else line)
            except Refused as refusal:
                self._out.announce("illegal", refusal)
        return True

    def _try(self, line: str) -> None:
        if correction := self._tutor.try_command(line):
            self._out.show(PROMPT, [f"{correction} Type: {self._tutor.wanted}"])

    def _run_table_command(self, word: str) -> None:
        if word not in _HELP:
            raise Refused(f"a lesson has no table, so there is no {word}")
        if word == "board":
            log_text.show_board(self._out, self._match.recording.moments[-1])
        elif word == "help":
            self._out.tell(*(f"{key}: {text}" for key, text in _HELP.items()))
