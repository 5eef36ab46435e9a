from concurrent.futures import ThreadPoolExecutor

import pytest

from tui.launch.planning import person, rename
from tui.storage import players, settings
from tui.storage.paths import SHARED_HOME

ANN, BO = "a" * 16, "b" * 16
RELEASED = f'{{"name": "Ann", "players": {{"ann": "{ANN}", "zo\\u00eb": "{BO}"}}}}'


def write_settings(home, text):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(text)


def test_a_new_name_keeps_the_id_and_frees_the_old_name():
    own = person().player
    for name in "Annie", "Nan":
        settings.save(name=name)
        assert person().player == person(name.upper()).player == own
    assert person("Annie").player != own


def test_taking_a_housemates_name_takes_their_id_and_not_their_record():
    own, bo = person().player, person("Bo").player
    rename("Bo")
    assert person().player == bo
    rename("Ann")
    assert person().player == own


@pytest.mark.parametrize("damage", ['{"name": "Cy" "bell": true}', "", '{"name": 7}'])
def test_damaged_settings_cost_nobody_their_id(home, damage):
    settings.save(name="Cy")
    own, bo = person().player, person("Bo").player
    write_settings(home, damage)
    assert (person().player, person("Cy").player, person("Bo").player) == (own, own, bo)


def test_released_ids_follow_a_new_name(home):
    write_settings(home, RELEASED)
    rename("Annie")
    assert (person().player, person("Zoë").player) == (ANN, BO)


def test_released_ids_survive_a_missing_comma_and_the_next_save(home):
    write_settings(home, RELEASED.replace(",", ""))
    assert person().player == ANN
    settings.save(bell=True)
    assert person("Zoë").player == BO


def test_ids_are_read_however_an_editor_saved_them(home):
    home.mkdir()
    text = f"{players.HEADING}\n{BO} bo\nown {ANN}\n"
    (home / players.NAME).write_text(text, "utf-16", newline="\r\n")
    assert (person().player, person("Bo").player, players.describe_damage()) == (ANN, BO, [])
    assert person("Cy").player == person("Cy").player


def test_a_torn_line_is_named_and_spoils_no_other(home):
    bo = person("Bo").player
    with (home / players.NAME).open("a") as file:
        file.write("0123")
    assert person("Cy").player == person("Cy").player
    assert person("Bo").player == bo
    assert players.describe_damage()[0].startswith("line 3 of")


def test_sidelines_that_start_together_agree_on_an_id():
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(person, ["Bo"] * 4))) == 1


def test_at_a_party_only_the_guests_own_seat_is_ranked(home, monkeypatch):
    monkeypatch.setenv(SHARED_HOME, str(home.parent))
    assert players.is_ranked(person().player)
    assert not players.is_ranked(person("Bo").player)


def test_visitors_are_all_but_the_owner(home):
    write_settings(home, RELEASED)
    assert players.list_visitors(home, "Ann") == {BO}
