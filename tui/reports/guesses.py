"""Playing along with a live match: whoever is not asked a question may guess at it.

A guess stays in this process until the log shows the answer, and never enters the log. It can be
made or changed only while the question is open in the latest entry.
"""

from collections.abc import Callable
from itertools import islice
from typing import Any

from attrs import evolve, frozen

from engine import Holder, Refused
from engine.text import plain
from netplay import Moment, Person, Recording, Stage, Table
from tui.presentation.registry import reporter
from tui.presentation.reporter import OpenQuestion

MAX_GUESS_LENGTH = 200


@frozen
class Verdict:
    """A guess whose answer is out. `question` is the hash of the entry that asked it."""

    match: str
    question: str
    entry: int
    """The entry that showed the answer."""
    text: str
    choices: tuple[str, ...]
    answer: str
    said: str
    right: bool
    alone: bool = False
    """Whether the guesser played with only bots and their own keyboard, which ranks nobody."""


@frozen
class GuessNote:
    """How an installed Sideline reports a verdict to a party."""

    guesser: Person
    verdict: Verdict


@frozen
class Asked:
    """An open question, with the number and hash of the entry that asked it."""

    n: int
    id: str
    question: OpenQuestion


class Scorebook:
    """One person's verdicts, kept for as long as their Sideline runs, whichever table they see."""

    def __init__(self) -> None:
        self.verdicts: list[Verdict] = []
        self.listeners: list[Callable[[Verdict], object]] = []

    def add(self, verdict: Verdict) -> None:
        self.verdicts.append(verdict)
        for listener in self.listeners:
            listener(verdict)

    def count(self, match: str, up_to: int) -> tuple[int, int]:
        """Count the right guesses and all of them, as far as that entry of a match."""
        made = [one for one in self.verdicts if one.match == match and one.entry <= up_to]
        return sum(one.right for one in made), len(made)

    def tell(self, verdict: Verdict) -> str:
        right, made = self.count(verdict.match, verdict.entry)
        call = "right" if verdict.right else "wrong"
        return f"Your guess, “{verdict.said}”, was {call}. You have {right} of {made}."


@frozen
class _Pending:
    asked: Asked
    posed: Any
    typed: str


class Guesser:
    """Takes one person's guesses at one table."""

    def __init__(
        self,
        table: Table,
        scorebook: Scorebook,
        on_verdict: Callable[[Verdict], object] = lambda _: None,
    ) -> None:
        self._table, self.scorebook, self._on_verdict = table, scorebook, on_verdict
        self._pending: _Pending | None = None
        self._untold: list[Verdict] = []

    def find_open(self) -> Asked | None:
        """Return the question that this person may guess at now, if there is one."""
        recording = self._table.recording
        asked = _find_asked(recording) if recording else None
        return None if asked is None or self._explain_bar(asked) else asked

    def get_guess(self, asked: Asked) -> str | None:
        """Return what was typed for this question, if anything was."""
        return self._pending.typed if self._pending and self._pending.asked.id == asked.id else None

    def guess(self, typed: str, at: Asked | None = None) -> str:
        """Take a choice's letter or an answer, and return it in full. Raises `Refused`.

        `at` is the question that the person was looking at.
        """
        recording = self._table.recording
        asked = _find_asked(recording) if recording else None
        if recording is None or asked is None or (at and at.id != asked.id):
            raise Refused("too late: the answer is in" if at else "no question is open")
        if reason := self._explain_bar(asked):
            raise Refused(reason)
        if not 0 < len(typed := plain(typed)) <= MAX_GUESS_LENGTH:
            raise Refused(f"a guess has 1 to {MAX_GUESS_LENGTH} characters")
        game = reporter(recording.game.name)
        posed = game.open_question(recording.position.state)
        said = game.read_guess(posed, typed)
        self._judge()
        self._pending = _Pending(asked, posed, typed)
        return said

    def take_verdicts(self, up_to: int) -> list[Verdict]:
        """Return the new verdicts on questions whose answers are out by this entry."""
        self._judge()
        due = [verdict for verdict in self._untold if verdict.entry <= up_to]
        del self._untold[: len(due)]
        return due

    def _explain_bar(self, asked: Asked) -> str | None:
        view = self._table.view
        if not set(asked.question.seats).isdisjoint(view.seats):
            return "whoever answers or reads a question cannot guess at it too"
        if view.spectator and self._table.holds_seat:
            return "you have a seat in this match, so play along from there"
        if view.catching_up or view.stage is not Stage.MATCH or not view.reached:
            return "the table may have moved on: wait until you have caught up"
        return None

    def _is_alone(self, moment: Moment) -> bool:
        view, holders = self._table.view, moment.position.holders
        people = {seat for seat, holder in enumerate(holders) if holder is Holder.PERSON}
        return not view.spectator and people <= set(view.seats)

    def _judge(self) -> None:
        pending, recording = self._pending, self._table.recording
        if pending is None or recording is None:
            return
        asked, game, moments = pending.asked, reporter(recording.game.name), recording.moments
        if asked.n >= len(moments) or moments[asked.n].position.head != asked.id:
            self._pending = None  # A carry-on has dropped the question.
            return
        ends = (m for m in islice(moments, asked.n + 1, None) if not game.open_question(m.state))
        if (end := next(ends, None)) is None:
            return
        self._pending = None
        later = islice(moments, asked.n + 1, end.n + 1)
        if answer := game.find_answer(event for moment in later for event in moment.events):
            graded = game.grade_guess(pending.posed, pending.typed, answer)
            text, choices = asked.question.text, asked.question.choices
            outcome = graded.answer, graded.said, graded.right, self._is_alone(end)
            self._untold.append(Verdict(recording.id, asked.id, end.n, text, choices, *outcome))
            self.scorebook.add(self._untold[-1])
            self._on_verdict(self._untold[-1])


def _find_asked(recording: Recording) -> Asked | None:
    game, moments = reporter(recording.game.name), recording.moments
    question = None if recording.finished else game.invite_guesses(moments[-1].state)
    if question is None:
        return None
    n = len(moments) - 1
    while (earlier := game.invite_guesses(moments[n - 1].state)) and earlier.text == question.text:
        question, n = evolve(question, seats=(*question.seats, *earlier.seats)), n - 1
    return Asked(n, moments[n].position.head, question)
