"""Playing along on the screen of a live match: the guess, its field, and the score."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.content import Content

from tui.reports.guesses import MAX_GUESS_LENGTH, Asked, Guesser
from tui.screens.match.chat import FooterField
from tui.widgets.board import Board, Onlooker
from tui.widgets.keys import Key


class LivePlayAlong:
    def __init__(
        self, guesser: Guesser, board: Board[Any], attempt: Callable[[Callable[[], object]], None]
    ) -> None:
        """`attempt` runs an action, and shows the reason if it is refused."""
        self._guesser, self._board, self._attempt = guesser, board, attempt
        self.field = FooterField(MAX_GUESS_LENGTH)
        """It outlasts its question, so that the rest of a word is never taken for keys."""
        self._asked: Asked | None = None
        self._typing_for: Asked | None = None

    @property
    def is_open(self) -> bool:
        """Whether the board shows a question that the viewer may guess at."""
        return self._asked is not None and self._board.frame is None

    def follow(self, *, live: bool) -> None:
        """Let the board take a guess, if it shows the latest moment and that has a question."""
        asked = self._asked = self._guesser.find_open() if live else None
        onlooker = None
        if asked and (letters := asked.question.letters):
            typed = self._guesser.get_guess(asked)
            onlooker = Onlooker(partial(self._pick, asked), letters.index(typed) if typed else None)
        self._board.onlooker = onlooker

    def take_verdicts(self) -> list[tuple[int, Content]]:
        """Return the verdicts that the board has got to, each after the number of its entry."""
        book, lines = self._guesser.scorebook, []
        for verdict in self._guesser.take_verdicts(self._board.told.n):
            sign, style = ("✓ ", "bold $success") if verdict.right else ("✗ ", "bold $error")
            lines.append((verdict.entry, Content.assemble((sign, style), book.tell(verdict))))
        return lines

    def badges(self, match: str) -> list[Content]:
        right, made = self._guesser.scorebook.count(match, self._board.told.n)
        return [Content.styled(f"you {right}/{made}", "$accent")] if made else []

    def keys(self) -> list[Key]:
        asked = self._asked
        if not (asked and self.is_open) or asked.question.letters:
            return []
        typed = self._guesser.get_guess(asked)
        label = Content(f"Your guess: {typed}").truncate(32, ellipsis=True).plain
        return [Key("a", partial(self._open_field, asked), label if typed else "Guess the answer")]

    def submit(self) -> None:
        typed = self.field.value
        self.field.close()
        if typed.strip():
            self._attempt(partial(self._guesser.guess, typed, self._typing_for))

    def _open_field(self, asked: Asked) -> None:
        if asked != self._typing_for:
            self.field.close()
        self._typing_for = asked
        self.field.open("Your guess, which nobody else sees")

    def _pick(self, asked: Asked, choice: int) -> None:
        self._attempt(partial(self._guesser.guess, asked.question.letters[choice], asked))
        self.follow(live=True)
