"""The party's tally of playing along. The night's scores are kept in `party/room.json`.

A guest's process reports a guess only once its answer is out, so the server has nothing to hide.
"""

from collections.abc import Callable, Mapping
from pathlib import Path

from attrs import field, frozen

from netplay.frontend import Unreadable, codec, describe_os_error, replace_file
from tui.reports.guesses import Verdict
from tui.reports.room import Leader, RoomAnswer, RoomSummary
from tui.server.guest_list import Guest

FORMAT = 1
_VERSION_KEY = "sideline_room"
MAX_LEADERS = 10
MAX_ANSWERS = 16
MAX_QUESTIONS = 512
"""How many are remembered, so that a guest with two windows counts once."""


@frozen
class _Stored:
    party: str = ""
    scores: Mapping[str, tuple[int, int]] = field(factory=dict)
    """The right guesses and all of them, by the guest's id."""


class Room:
    def __init__(self, path: Path, party: str, warn: Callable[[str], object]) -> None:
        """`party` names this night: scores that were stored under another name start afresh."""
        self._path, self._party, self._warn = path, party, warn
        self.problems: list[str] = []
        """Why the file cannot be used. It is then left as it is."""
        stored = self._read()
        self._scores = dict(stored.scores) if stored.party == party else {}
        self._verdicts: dict[str, dict[str, Verdict]] = {}
        """By the question, and then by the guest's id."""
        self._answers: dict[str, RoomAnswer] = {}
        self._unsaved = False

    def count(self, guest: Guest, verdict: Verdict) -> None:
        """Count a guest's guess, unless they have had one at this question."""
        verdicts = self._verdicts.setdefault(verdict.question, {})
        if guest.id in verdicts:
            return
        verdicts[guest.id] = verdict
        right, guesses = self._scores.get(guest.id, (0, 0))
        self._scores[guest.id], self._unsaved = (right + verdict.right, guesses + 1), True
        shown = self._answers.get(verdict.match)
        if shown is None or shown.entry <= verdict.entry:
            self._answers.pop(verdict.match, None)
            self._answers[verdict.match] = _tally(verdict, [*verdicts.values()])
        for kept, most in (self._verdicts, MAX_QUESTIONS), (self._answers, MAX_ANSWERS):
            if len(kept) > most:
                del kept[next(iter(kept))]

    def summarize(self, names: Mapping[str, str]) -> RoomSummary:
        """Sum up the night, for the guests who have these names by their ids."""
        leaders = [
            Leader(names[id_], *score) for id_, score in self._scores.items() if id_ in names
        ]
        leaders.sort(key=lambda one: (-one.right, one.guesses, one.name.casefold()))
        return RoomSummary(tuple(self._answers.values()), tuple(leaders[:MAX_LEADERS]))

    def save(self) -> None:
        if self._unsaved and not self.problems:
            stored = codec.encode(_Stored(self._party, self._scores), **{_VERSION_KEY: FORMAT})
            try:
                replace_file(self._path, stored + b"\n")
            except OSError as error:
                self._give_up(describe_os_error(error))
                self._warn(self.problems[-1])
        self._unsaved = False

    def _read(self) -> _Stored:
        try:
            fields = codec.parse(self._path.read_bytes())
            if fields.pop(_VERSION_KEY, None) != FORMAT:
                raise Unreadable("a newer Sideline wrote it")
            return codec.structure(fields, _Stored)
        except FileNotFoundError:
            pass
        except OSError as error:
            self._give_up(describe_os_error(error))
        except Unreadable as error:
            self._give_up(str(error))
        return _Stored()

    def _give_up(self, why: str) -> None:
        self.problems.append(f"cannot use {self._path}: {why}; the room's scores are not kept")


def _tally(one: Verdict, verdicts: list[Verdict]) -> RoomAnswer:
    picks = tuple(sum(verdict.said == choice for verdict in verdicts) for choice in one.choices)
    right = sum(verdict.right for verdict in verdicts)
    shown = one.text, one.choices, one.answer
    return RoomAnswer(one.match, one.entry, *shown, picks, right, len(verdicts))
