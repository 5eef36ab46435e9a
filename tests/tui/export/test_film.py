"""What an export holds, read back from its bytes."""

from functools import cache

import pytest

from engine.trivia.events import Asked
from tests.logs.check import manifest
from tests.logs.shelf import every_recording, recording
from tests.tui.export.exports import hostile_match, list_frames, outline, read_cast, read_film
from tui.export import ExportFormat, export, pick_clip, pick_highlights, pick_stretch
from tui.export.excerpt import list_shots
from tui.export.footage import Footage
from tui.presentation.commentary import tell_event, tell_result
from tui.reports import Outline
from tui.widgets.canvas import Canvas

MATCHES = "soccer-shoot-out", "skate-first-to-10", "trivia-typed-timeout"


@cache
def shoot_out():
    shares = []
    page = export(pick_stretch(outline("soccer-shoot-out"), 36), ExportFormat.PAGE, shares.append)
    return read_film(page), shares


@pytest.mark.parametrize("name", MATCHES)
def test_every_entry_has_a_frame_at_rest_and_only_highlights_are_animated(name):
    shots = list_shots(pick_stretch(outline(name)))
    seen = [(shot.board.scene.n, shot.board.frame, shot.clip) for shot in shots]
    assert [n for n, *_ in seen] == sorted(n for n, *_ in seen)
    assert {n for n, frame, _ in seen if frame is None} == {*range(recording(name).entries + 1)}
    moving = [(n, clip) for n, frame, clip in seen if frame is not None]
    assert moving
    assert all(clip.start < n <= clip.end for n, clip in moving)


def test_the_commentary_has_every_entrys_words_once_and_in_order():
    moments = recording("soccer-shoot-out").moments[36:]
    lines = [line for moment in moments for e in moment.events for line in tell_event(e, moment)]
    assert " ".join(comment["text"] for comment in shoot_out()[0]["comments"]) == " ".join(lines)


def test_an_outcome_is_not_told_before_it_is_shown():
    film, _ = shoot_out()
    assert film["chapters"]
    for chapter in film["chapters"]:
        decisive_step = film["entries"].index(film["entries"][chapter["last"]])
        told = [
            c["frame"] for c in film["comments"] if decisive_step <= c["frame"] <= chapter["last"]
        ]
        assert decisive_step < told[0] == chapter["outcome"]


def test_progress_rises_to_the_whole():
    _, shares = shoot_out()
    assert (shares, shares[-1]) == (sorted(shares), 1)
    assert len(set(shares)) > 10


def test_a_reel_has_each_clip_and_nothing_between():
    match = outline("skate-first-to-10")
    shots = [(shot.clip, shot.board.scene.n) for shot in list_shots(pick_highlights(match))]
    assert [*dict(shots)] == match.reel
    assert all(clip.start <= n <= clip.end for clip, n in shots)


def test_a_stretch_that_ends_with_a_clip_rests_on_its_outcome():
    match = outline("soccer-restarts")
    goal = next(clip for clip in match.clips if clip.text.startswith("Goal"))
    for excerpt in pick_clip(match, goal), pick_stretch(match, goal.end - 3, goal.end):
        *_, last = list_shots(excerpt)
        assert (last.board.scene.n, last.clip) == (goal.end, goal)
        assert last.board.frame is not None


@pytest.mark.parametrize("kind", ExportFormat)
def test_no_unasked_card_of_an_older_log_is_exported(kind):
    match = recording("trivia-conceded")
    data = export(pick_stretch(Outline(match)), kind)
    if kind is ExportFormat.PAGE:
        film = read_film(data)
        frames = (text for footage in film["footages"] for text in list_frames(footage))
        shown = " ".join([data.decode(), str(film["comments"]), *frames])
    else:
        shown = data.decode()
    events = (event for moment in match.moments for event in moment.events)
    asked = {event.question.drawn.number for event in events if isinstance(event, Asked)}
    cards = match.header.cards
    found = {n for n, card in enumerate(cards) if card.question in shown or card.answer in shown}
    assert found == asked
    assert 0 < len(asked) < len(cards)


def test_a_page_is_ascii_and_the_same_every_time():
    excerpt = pick_stretch(Outline(hostile_match()), 0, 2)
    page = export(excerpt, ExportFormat.PAGE)
    assert page.isascii()
    assert page == export(excerpt, ExportFormat.PAGE)


def test_a_cast_has_a_marker_where_each_highlight_starts():
    match = outline("skate-beginner")
    header, events = read_cast(export(pick_highlights(match), ExportFormat.CAST))
    assert (header["version"], header["width"], header["height"]) == (2, 100, 30)
    markers = [(time, label) for time, code, label in events if code == "m"]
    assert [label for _, label in markers] == [f"{clip.when}: {clip.text}" for clip in match.reel]
    times = [time for time, *_ in events]
    assert (times, markers[0][0], times[-1]) == (sorted(times), 0, header["duration"])


@pytest.mark.slow
@pytest.mark.parametrize("match", every_recording(), ids=manifest())
def test_the_end_of_every_stored_log_can_be_exported(match):
    excerpt = pick_stretch(Outline(match), max(0, match.entries - 6))
    film = read_film(export(excerpt, ExportFormat.PAGE))
    for footage in film["footages"]:
        *_, last = list_frames(footage)
        assert tell_result(match)[:30] in last.splitlines()[0]


def test_a_change_to_a_wide_character_writes_both_its_cells():
    footage = Footage(4, 1)
    for text in ("a山b", "a田b"):
        (canvas := Canvas(4, 1)).write(0, 0, text)
        footage.add_frame(canvas.rows)
    [(offset, numbers)] = footage.changes[1]
    assert (offset, [footage.glyphs[number][0] for number in numbers]) == (1, ["田", ""])
