"""Best of the night."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from attrs import evolve

from tests.logs.shelf import copy
from tui.library import Catalogue, StoredMatch
from tui.library.best import REEL_LENGTH, find_night, pick_best_of
from tui.library.index import Summary
from tui.presentation.reporter import Mark
from tui.reports import Clip


def match(hours, *odds):
    clips = tuple(Clip(n, n + 1, "", Mark.SCORE, "", each) for n, each in enumerate(odds))
    log, when = Path(str(hours)), datetime(2026, 5, 1, tzinfo=UTC) + timedelta(hours=hours)
    return StoredMatch(log, Summary(stamp="", clips=clips), (log,), when, checked=True)


def test_night_runs_past_midnight_and_ends_at_a_long_break():
    matches = [match(hours) for hours in (44, 25, 23, 20, 1)]
    nights = [[one.log.name for one in find_night(matches, each)] for each in matches]
    assert nights == [["44"], *[["25", "23", "20"]] * 3, ["1"]]


def test_least_likely_comes_first_but_one_match_does_not_fill_the_reel():
    reel = pick_best_of([match(1, 0.2, 0.21, 0.22), match(2, 0.3), match(3, 0.05)])
    assert [one.clip.odds for one in reel] == [0.05, 0.2, 0.3, 0.21, 0.22]


def test_reel_has_a_limit_and_no_ending_that_does_not_count():
    night = [evolve(match(0, 0.01), counts=False), *(match(n, 0.5) for n in range(1, 30))]
    assert [one.clip.odds for one in pick_best_of(night)] == [0.5] * REEL_LENGTH


def test_reel_comes_from_the_index_with_no_log_read_again(tmp_path):
    for name in "soccer-red-card", "soccer-even-clock", "trivia-return":
        copy(name, tmp_path / f"{name}.jsonl")
    first, later = Catalogue([tmp_path]), Catalogue([tmp_path])
    first.scan()
    first.check(seconds=600)
    later.scan()
    reel = pick_best_of(later.matches())
    assert reel == pick_best_of(first.matches())
    assert reel[0].clip.text.startswith("Goal")
    assert {one.log.stem for one in reel} == {"soccer-red-card", "trivia-return"}
