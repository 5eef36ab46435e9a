import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as trials
from hypothesis import strategies as st

from tui.storage import settings
from tui.storage.paths import CannotStore
from tui.storage.settings import UserSettings


def write(home, data):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_bytes(data)


def test_first_format_is_read_however_an_editor_saved_it(home):
    text = (
        '{"sideline_settings": 1, "name": "山田", "theme": "t", "bell": true, "animation": false,'
        '\r\n"game": "g", "options": {"g": {"k": "v"}}, "players": {"ann": "a1"}}'
    )
    chosen = {"name": "山田", "theme": "t", "bell": True, "animation": False, "game": "g"}
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        write(home, text.encode(encoding))
        assert settings.load() == UserSettings(**chosen, options={"g": {"k": "v"}})
        assert settings.describe_damage() == []


def test_reading_creates_nothing(home):
    assert settings.load() == UserSettings()
    assert not home.exists()


def test_changes_made_at_once_are_all_kept():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda game: settings.save_options(game, {"k": game}), "abcdefgh"))
    assert settings.load().options == {game: {"k": game} for game in "abcdefgh"}


def test_later_releases_keys_survive_a_change(home):
    write(home, b'{"sideline_settings": 7, "volume": 11}')
    settings.save(bell=True)
    stored = json.loads((home / "settings.json").read_text())
    assert (stored["sideline_settings"], stored["volume"], stored["bell"]) == (7, 11, True)


def test_damaged_file_is_kept_beside_the_new_one(home):
    write(home, b'{"name": "Ann",')
    assert "line 1 column 16" in settings.describe_damage()[0]
    assert settings.save(bell=True) == settings.load() == UserSettings(bell=True)
    assert settings.describe_damage() == []
    assert (home / "settings.1.bak").read_bytes() == b'{"name": "Ann",'


@pytest.mark.parametrize(
    ("key", "wrong", "right"),
    [("bell", "yes", True), ("animation", 1, False), ("name", 7, "Ann"), ("options", {"g": 1}, {})],
)
def test_wrong_type_is_named_and_kept_until_that_setting_changes(home, key, wrong, right):
    write(home, json.dumps({key: wrong}).encode())
    settings.save(theme="daylight")
    (warning,) = settings.describe_damage()
    assert warning.startswith(f'"{key}" in {home}')
    assert json.loads((home / "settings.json").read_text())[key] == wrong
    settings.save(**{key: right})
    assert settings.describe_damage() == []
    assert json.loads((home / "settings.1.bak").read_text())[key] == wrong


def test_folder_that_cannot_be_written_says_what_to_do(home):
    home.touch()
    assert settings.load() == UserSettings()
    with pytest.raises(CannotStore, match="SIDELINE_HOME"):
        settings.save(bell=True)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("k"), inner),
)


@trials(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(st.dictionaries(st.sampled_from(["name", "bell", "options"]), VALUES))
def test_any_values_give_settings_of_the_right_types(home, stored):
    write(home, json.dumps(stored).encode())
    found = settings.load()
    texts = [
        found.name,
        *(v for o in found.options.values() for v in o.values()),
    ]
    assert all(type(text) is str for text in texts)
    assert type(found.bell) is bool
