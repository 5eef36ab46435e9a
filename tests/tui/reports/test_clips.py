"""Where clips start and end, how they rank, and how they are paced."""

from functools import cache
from pathlib import Path

import pytest

from engine.skate import events as skate
from engine.soccer import events as soccer
from engine.trivia import events as trivia
from netplay import Recording, read_log
from tui.presentation.reporter import Mark
from tui.reports import Clip, Outline, pace_clip
from tui.reports.clips import CLOSE_STEPS, MAX_STILLS_S, REST_S

LOGS = Path(__file__).parents[2] / "logs"


@cache
def outline(name):
    return Outline(read_log(LOGS / f"{name}.jsonl"))


def events_in(name, clip):
    moments = outline(name).recording.moments[clip.start + 1 : clip.end + 1]
    return [event for moment in moments for event in moment.events]


def find(name, words):
    return next(clip for clip in outline(name).clips if words in clip.text)


@pytest.mark.parametrize("name", sorted(log.stem for log in LOGS.glob("*.jsonl")))
def test_every_highlight_lies_in_a_clip_that_ends_on_a_step(name):
    found = outline(name)
    for highlight in found.highlights:
        clip = found.find_clip(highlight)
        assert 0 <= clip.start < highlight.n <= clip.end
        assert pace_clip(found.recording, clip)[-1].n == clip.end
        assert 0 <= clip.swing <= 1


def test_goal_runs_from_when_the_ball_was_won():
    clip, moments = find("soccer-red-card", "Goal"), outline("soccer-red-card").recording.moments
    side = next(e.scorer.side for e in moments[clip.end].events if isinstance(e, soccer.Goal))
    owners = [moment.state.owner for moment in moments[clip.start : clip.end]]
    assert clip.seats == (side,)
    assert owners == [1 - side] + [side] * (len(owners) - 1)


def test_foul_and_its_penalty_share_a_clip_named_for_the_goal():
    found = outline("soccer-red-card")
    goal = find("soccer-red-card", "Goal")
    marks = [one.mark for one in found.highlights if found.find_clip(one) == goal]
    assert marks == [Mark.CAUTION, Mark.SCORE]
    assert goal.odds == 6 / 8


def test_trick_runs_from_its_first_card():
    clip = find("skate-first-to-10", "lands")
    told = events_in("skate-first-to-10", clip)
    landed = next(event for event in told if isinstance(event, skate.Landed))
    assert [e.card for e in told if isinstance(e, skate.Drew)] == [*landed.trick.cards]
    assert isinstance(told[0], skate.Drew)
    assert clip.odds == float(landed.trick.odds())


@pytest.mark.parametrize("words", ["trumps", "challenges"])
def test_trivia_clip_has_one_question_and_its_answer(words):
    kinds = [type(event) for event in events_in("trivia-return", find("trivia-return", words))]
    assert kinds.count(trivia.Asked) == kinds.count(trivia.Judged) == 1


def test_challenge_in_a_live_match_grows_to_its_answer():
    whole, clip = outline("trivia-return").recording, find("trivia-return", "challenges")
    live = Outline(Recording(whole.moments[: clip.end]))
    assert live.clips[-1].start == clip.start < live.clips[-1].end < clip.end
    live.recording.moments.append(whole.moments[clip.end])
    live.catch_up()
    assert live.clips[-1].end == clip.end


def test_reel_leaves_out_comings_and_goings():
    found = outline("trivia-return")
    assert {clip.mark for clip in found.clips} - {clip.mark for clip in found.reel} == {Mark.TABLE}


def test_only_the_decisive_step_is_slowed_and_a_long_build_up_is_hurried():
    recording = outline("soccer-red-card").recording
    opening, *build_up, last = pace_clip(recording, Clip(0, 121, "", Mark.SCORE, ""))
    assert opening.n == 0
    assert last.stretch > 1
    assert last.seconds >= REST_S
    assert [beat.stretch for beat in build_up if beat.stretch] == [1] * CLOSE_STEPS
    assert sum(beat.seconds for beat in build_up if not beat.stretch) == pytest.approx(MAX_STILLS_S)


def test_unlikely_and_decisive_clips_rank_higher():
    def drama(mark=Mark.SCORE, odds=0.5, swing=0.0):
        return Clip(0, 1, "", mark, "", odds, swing).drama

    assert drama(odds=0.1) > drama() > drama(Mark.MISS)
    assert drama(swing=1) > drama(swing=0.3) > drama()


def test_only_goal_of_a_match_is_its_best_clip():
    best = max(outline("soccer-red-card").clips, key=lambda clip: clip.drama)
    assert best == find("soccer-red-card", "Goal")
