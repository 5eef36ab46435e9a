"""A tournament's file holds no result, and a bad one is refused and left alone."""

import json

import pytest
from attrs import evolve

from netplay import Person, read_log
from tests.logs.shelf import copy
from tests.tui.tournament.evenings import START, begin, play_on
from tui.storage.paths import CannotStore
from tui.tournament import changes, files
from tui.tournament.overview import make_overview
from tui.tournament.record import Format, Settings, Tournament, Void


@pytest.fixture
def final(home):
    """The file of a tournament of one real match, and that match's log."""
    copy("soccer-conceded", log := home / "matches" / "final.jsonl")
    recording = read_log(log)
    tournament = Tournament("cup", START, Settings("soccer", Format.KNOCKOUT))
    for seat in recording.header.seats:
        tournament = changes.enter(tournament, Person(seat.name, seat.player), START)
    tournament = changes.advance(changes.begin(tournament, {}, START), START)
    tournament = changes.start_match(tournament, 0, recording.id)
    tournament = changes.finish_match(tournament, 0, files.read_result(recording), log.name, START)
    files.save(home, changes.advance(tournament, START))
    return files.find_file(home, tournament), log


def edit(path, change):
    fields = json.loads(path.read_text())
    change(fields)
    path.write_text(json.dumps(fields))


def test_the_result_comes_from_the_log(final):
    path, log = final
    assert "result" not in path.read_text()
    assert make_overview(files.load(path)).champions == read_log(log).winners


@pytest.mark.parametrize("harm", ["deleted", "cut", "forged", "replaced", "reseated"])
def test_a_log_that_does_not_verify_as_that_match_gives_no_result(final, harm):
    path, log = final
    *lines, last = log.read_bytes().splitlines(keepends=True)
    if harm == "reseated":
        edit(path, lambda fields: fields["pairings"][0]["entrants"].reverse())
    else:
        log.unlink()
    if harm == "replaced":
        copy("trivia-conceded", log)
    elif harm in ("cut", "forged"):
        log.write_bytes(b"".join(lines) + last.replace(b'"n":', b'"n":1') * (harm == "forged"))
    overview = make_overview(files.load(path))
    assert (overview.champions, overview.fixtures[0].note) == ((), "its log is missing")


def test_a_lost_log_is_replayed_unless_the_bracket_has_gone_on_from_it():
    for played, void in (1, Void.LOST), (2, None):
        tournament = play_on(begin("knockout", 4), matches=played)
        first, *rest = tournament.pairings
        tournament = evolve(tournament, pairings=(evolve(first, result=None), *rest))
        tournament = changes.advance(changes.replay_missing(tournament, START), START)
        assert tournament.pairings[0].void is void
        assert make_overview(play_on(tournament)).champions == (0,)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda f: f.update(sideline_tournament=2), "a newer Sideline"),
        (lambda f: f.pop("sideline_tournament"), "not a Sideline tournament"),
        (lambda f: f.update(id="../x"), "id is malformed"),
        (lambda f: f.update(drawn=2**40), "its draw"),
        (lambda f: f.update(created=2**50), "out of range"),
        (lambda f: f["settings"].update(game="chess"), "lacks its game"),
        (lambda f: f["settings"].update(minutes=2**50), "1 to 1440"),
        (lambda f: f["settings"].update(call_s=0), "5 to 3600"),
        (lambda f: f["entrants"][0].update(name="\x1b[2J"), "plain name"),
        (lambda f: f["entrants"][0].update(seed=40), "its draw"),
        (lambda f: f["pairings"][0].update(entrants=[0, 7]), "match 1 is malformed"),
        (lambda f: f["pairings"][0].update(round=3), "match 1 is malformed"),
        (lambda f: f["pairings"][0].update(log="../secret"), "match 1 is malformed"),
        (lambda f: f["pairings"][0].update(result={"places": [1], "scores": [9]}), "malformed"),
    ],
)
def test_a_file_that_sideline_could_not_have_written_is_refused(final, change, problem):
    edit(path := final[0], change)
    with pytest.raises(CannotStore, match=problem):
        files.load(path)
