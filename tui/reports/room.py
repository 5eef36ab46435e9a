"""How a party's room answered each table's last question, and who leads it for the night."""

from collections.abc import Sequence

from attrs import frozen

from tui.presentation.commentary import format_count


@frozen
class RoomAnswer:
    """The guesses at one question. `picks` counts those for each of its `choices`."""

    match: str
    entry: int
    """The entry that showed the answer. A screen must have got that far before it shows this."""
    text: str
    choices: tuple[str, ...]
    answer: str
    picks: tuple[int, ...]
    right: int
    guesses: int


@frozen
class Leader:
    name: str
    right: int
    guesses: int


@frozen
class RoomSummary:
    answers: tuple[RoomAnswer, ...] = ()
    """One for each match that was guessed at lately, the latest last."""
    leaders: tuple[Leader, ...] = ()
    """The best first."""

    def find_answer(self, match: str) -> RoomAnswer | None:
        return next((answer for answer in self.answers if answer.match == match), None)


def rank_leaders(leaders: Sequence[Leader]) -> list[tuple[int, Leader]]:
    """Give each leader a place, which those with the same score share."""
    scores = [(leader.right, leader.guesses) for leader in leaders]
    return [(scores.index(score) + 1, one) for score, one in zip(scores, leaders, strict=True)]


def tell_share(answer: RoomAnswer) -> str:
    return f"{answer.right} of {answer.guesses} in the room had it right."


def format_answer(answer: RoomAnswer) -> list[str]:
    picked = zip(answer.choices, answer.picks, strict=False)
    tally = [f"{choice}: {format_count(picks, 'pick')}" for choice, picks in picked]
    return [answer.text, f"The answer is {answer.answer}. {tell_share(answer)}", *tally]


def format_leaders(room: RoomSummary) -> list[str]:
    ranked = rank_leaders(room.leaders)
    return [f"{rank}. {one.name}, {one.right} right of {one.guesses}" for rank, one in ranked]


def format_room(room: RoomSummary) -> list[str]:
    """Write the latest question's tally and the leaders, for plain mode."""
    latest = format_answer(room.answers[-1]) if room.answers else []
    return [*latest, *format_leaders(room)] or ["Nobody has played along yet."]
