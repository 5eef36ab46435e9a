import json
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tui.server.guest_list import SAME_PARTY_S, Guest, GuestList, new_word, read_word
from tui.storage.paths import CannotStore

FIRST_FORMAT = {
    "sideline_party": 1,
    "code": "7K3MWQ9X",
    "guests": [{"id": "0a", "name": "山田", "word": "tamoki-42", "key": "k", "playing": True}],
}


def open_list(folder, **fields):
    (path := folder / "guests.json").write_text(json.dumps(FIRST_FORMAT | fields))
    return GuestList(path)


def test_the_first_format_opens_and_is_saved_whole(tmp_path):
    open_list(tmp_path).save()
    guests = GuestList(tmp_path / "guests.json")
    assert [*guests] == [Guest("0a", "山田", "tamoki-42", "k", playing=True)]


@pytest.mark.parametrize(
    ("ago_s", "fresh", "kept"),
    [(60, False, True), (60, True, False), (SAME_PARTY_S + 1, False, False)],
)
def test_the_code_outlasts_a_restart_but_not_the_evening(tmp_path, ago_s, fresh, kept):
    guests = open_list(tmp_path, used_at=int(time.time()) - ago_s)
    assert (guests.begin_party(None, fresh=fresh) == "7K3MWQ9X") == kept


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"sideline_party": 3}, "a newer Sideline"),
        ({"guests": 3}, "move it away"),
        ({"guests": [{"id": "../..", "name": "Ann", "word": "tamoki-42"}]}, "move it away"),
    ],
)
def test_a_guest_list_that_cannot_be_used_is_left_alone(tmp_path, fields, told):
    with pytest.raises(CannotStore, match=told):
        open_list(tmp_path, **fields)
    assert json.loads((tmp_path / "guests.json").read_text()) == FIRST_FORMAT | fields


def test_a_partys_earlier_codes_outlast_a_restart_but_not_a_new_party(tmp_path):
    guests = open_list(tmp_path)
    codes = [guests.begin_party(None), guests.change_code()]
    guests.save()
    for code, fresh, kept in [(None, False, True), (codes[1], False, True), (None, True, False)]:
        again = GuestList(tmp_path / "guests.json")
        again.begin_party(code, fresh=fresh)
        assert (again.codes == codes, codes[0] in again.codes) == (kept, kept)


def test_a_repeated_id_drops_nobody_and_is_reported(tmp_path):
    both = [*FIRST_FORMAT["guests"], {"id": "0a", "name": "Bo", "word": "bababa-22"}]
    guests = open_list(tmp_path, guests=both)
    guests.save()
    first, second = GuestList(tmp_path / "guests.json")
    assert (first.id, first.name, second.name, second.word) == ("0a", "山田", "Bo", "bababa-22")
    assert "山田 and Bo the same id" in guests.problems[0]


def test_having_no_key_is_not_a_key(tmp_path):
    guests = GuestList(tmp_path / "guests.json")
    guests.put(guests.new_guest("Ann", None))
    assert guests.find_by_key(None) == []


@given(st.sampled_from(["-", " ", ""]), st.sampled_from([str.upper, str.lower]))
def test_a_return_word_is_forgiving_to_type(gap, case):
    word = new_word()
    assert read_word(case(word.replace("-", gap))) == word


def test_a_mistyped_word_is_no_name_and_a_name_no_word():
    assert read_word("tamqki-42") == "tamqki-42"
    assert [read_word(name) for name in ("Tamara", "Robert99", "Ann-42")] == [None] * 3
