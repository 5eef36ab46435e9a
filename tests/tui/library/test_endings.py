from tests.logs.shelf import copy, recording
from tui.library.endings import is_first_ending, store_ending


def test_party_names_a_log_for_its_game_and_players(tmp_path):
    match = recording("trivia-return")
    stored = store_ending(tmp_path, match)
    assert "-trivia-Ann-Bo-Cy-party-" in stored.name
    assert is_first_ending(stored, match.id)


def test_ending_under_an_older_name_is_not_stored_again(tmp_path):
    match = recording("trivia-return")
    older = copy("trivia-return", tmp_path / f"2026-01-01-party-{match.id[:16]}.jsonl")
    assert store_ending(tmp_path, match) == older
    assert [*tmp_path.iterdir()] == [older]
