"""`Organiser`: keeps a live tournament, and saves each change before anybody hears of it."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from netplay import Recording
from tui.tournament import changes, files
from tui.tournament.overview import Overview, make_overview
from tui.tournament.record import Tournament


class Organiser:
    """What a party's tournament and one on a single machine share."""

    def __init__(self, home: Path, tournament: Tournament) -> None:
        self.home, self.tournament = home, tournament
        self.overview = make_overview(tournament)
        self.listeners: list[Callable[[Overview], object]] = []
        """Each is called after a change, with the overview that was before."""

    def read_clock(self) -> int:
        return int(time.time())

    def apply(self, change: Callable[..., Tournament], *arguments: Any) -> None:
        """Make one of `changes`, and pair whoever can then play.

        Raises `NotAllowed` and `CannotStore`, and then nothing has changed.
        """
        now = self.read_clock()
        self.store(self.follow_up(change(self.tournament, *arguments, now), now))

    def follow_up(self, tournament: Tournament, now: int) -> Tournament:
        return changes.advance(tournament, now)

    def count_match(self, number: int, recording: Recording, log: Path) -> None:
        self.apply(changes.finish_match, number, files.read_result(recording), log.name)

    def store(self, tournament: Tournament) -> None:
        if tournament != self.tournament:
            files.save(self.home, tournament)
            self.tournament = tournament
            self.publish()

    def publish(self) -> None:
        before, self.overview = self.overview, self.describe()
        for listener in [*self.listeners] if self.overview != before else ():
            listener(before)

    def describe(self) -> Overview:
        return make_overview(self.tournament)
