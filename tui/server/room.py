"""The party's tally of playing along. The night's scores are kept in `party/room.json`.

A guess is reported only once its answer is out, so the server has nothing to hide.
"""

import asyncio
from collections.abc import Callable, Mapping
from pathlib import Path

from attrs import field, frozen

from engine.text import is_plain
from netplay.frontend import Unreadable, codec, describe_os_error, replace_file
from netplay.limits import KIB, MAX_NAME_LENGTH
from tui.reports.guesses import GuessNote, Verdict
from tui.reports.room import Leader, RoomAnswer, RoomSummary

FORMAT = 1
_VERSION_KEY = "sideline_room"
SAVE_AFTER_S = 0.5
MAX_LEADERS = 10
MAX_ANSWERS = 16
MAX_INSTALLED = 200
MAX_NOTE_BYTES = 8 * KIB
_INSTALLED = "installed "
MAX_QUESTIONS = 512
"""How many are remembered, so that a guest with two windows counts once."""


@frozen
class _Stored:
    party: str = ""
    scores: Mapping[str, tuple[int, int]] = field(factory=dict)
    """The right guesses and all of them, by the guesser's id."""
    installed: Mapping[str, str] = field(factory=dict)
    """The names of those who are no guests."""


class Room:
    def __init__(self, path: Path, party: str, warn: Callable[[str], object]) -> None:
        """`party` names this night: scores that were stored under another name start afresh."""
        self._path, self._party, self._warn = path, party, warn
        self.problems: list[str] = []
        """Why the file cannot be used. It is then left as it is."""
        stored = self._read()
        stored = stored if stored.party == party else _Stored()
        self._scores, self._installed = dict(stored.scores), dict(stored.installed)
        self._verdicts: dict[str, dict[str, Verdict]] = {}
        """By the question, and then by the guesser's id."""
        self._latest: dict[str, str] = {}
        """Each match's last question."""
        self._unsaved = False
        self._saving: asyncio.TimerHandle | None = None

    def count(self, guesser: str, verdict: Verdict) -> None:
        """Count the guess of the guest with this id, unless they have had one at this question."""
        is_new = verdict.question not in self._verdicts
        verdicts = self._verdicts.setdefault(verdict.question, {})
        if guesser in verdicts:
            return
        verdicts[guesser] = verdict
        if not verdict.alone:
            right, guesses = self._scores.get(guesser, (0, 0))
            self._scores[guesser], self._unsaved = (right + verdict.right, guesses + 1), True
        if is_new or self._latest.get(verdict.match) == verdict.question:
            self._latest.pop(verdict.match, None)
            self._latest[verdict.match] = verdict.question
        for kept, most in (self._verdicts, MAX_QUESTIONS), (self._latest, MAX_ANSWERS):
            if len(kept) > most:
                del kept[next(iter(kept))]

    def count_installed(self, note: GuessNote) -> None:
        """Count an installed player's guess, if the note is within bounds."""
        guesser, name = _INSTALLED + note.guesser.player, note.guesser.name
        has_room = guesser in self._installed or len(self._installed) < MAX_INSTALLED
        if (
            has_room
            and is_plain(name, MAX_NAME_LENGTH)
            and len(codec.encode(note)) <= MAX_NOTE_BYTES
        ):
            self._installed[guesser] = name
            self.count(guesser, note.verdict)

    def summarize(self, guests: Mapping[str, str]) -> RoomSummary:
        """Sum up the night, for the installed players and the guests with these ids and names."""
        taken = {name.casefold() for name in guests.values()}
        names = {
            id_: f"{name} (installed)" if name.casefold() in taken else name
            for id_, name in self._installed.items()
        } | dict(guests)
        leaders = [
            Leader(names[id_], *score) for id_, score in self._scores.items() if id_ in names
        ]
        leaders.sort(key=lambda one: (-one.right, one.guesses, one.name.casefold()))
        asked = filter(None, map(self._verdicts.get, self._latest.values()))
        return RoomSummary(tuple(map(_tally, asked)), tuple(leaders[:MAX_LEADERS]))

    def save_soon(self) -> None:
        """Save after a moment, since a whole room's guesses come at once."""
        if self._saving:
            self._saving.cancel()
        self._saving = asyncio.get_running_loop().call_later(SAVE_AFTER_S, self.save)

    def save(self) -> None:
        if self._unsaved and not self.problems:
            stored = codec.encode(
                _Stored(self._party, self._scores, self._installed), **{_VERSION_KEY: FORMAT}
            )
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


def _tally(by_guesser: Mapping[str, Verdict]) -> RoomAnswer:
    """Tally a question's guesses. Its wording is a guest's if possible, whose program is ours."""
    one = by_guesser[min(by_guesser, key=lambda guesser: guesser.startswith(_INSTALLED))]
    verdicts = by_guesser.values()
    picks = tuple(sum(verdict.said == choice for verdict in verdicts) for choice in one.choices)
    right = sum(verdict.right for verdict in verdicts)
    shown = one.text, one.choices, one.answer
    return RoomAnswer(one.match, one.entry, *shown, picks, right, len(verdicts))
