"""The names that logs get."""

import re
from types import SimpleNamespace

import pytest

import netplay
from engine import Level
from netplay.storage.names import name_match
from netplay.storage.store import Store, read_ticket
from tests.netplay.tables import ANN

PLAN = netplay.Plan("soccer", (ANN, Level.EASY), {}, seed=1)


def name(*names):
    return name_match(SimpleNamespace(game="skate", names=names))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("Ann", "Easy bot 2"), "skate-Ann-Easy_bot_2"),
        (("Zoë", "山田", "अनीता"), "skate-Zoë-山田-अनीता"),
        (("../../etc", 'a\\b:*?"<>|', "$(rm) [x]"), "skate-etc-a_b-rm_x"),
        (("!!!", "Bo"), "skate-Bo"),
    ],
)
def test_name_keeps_only_letters_and_digits(names, expected):
    assert name(*names) == expected


def test_long_names_leave_room_for_side_files_and_every_player_shows():
    named = name(*(letter * 40 for letter in "山田川口木森"))
    assert len(named.encode()) < 120
    assert set("山田川口木森") < set(named)


async def test_log_is_named_for_its_match_and_its_ticket_resumes_it(tmp_path):
    manner = netplay.Manner(home=tmp_path)
    table = await netplay.play(PLAN, manner)
    log = table.log_path
    await table.close()
    assert re.fullmatch(r"[\d-]{15}-soccer-Ann-Easy_bot-[0-9a-f]{8}\.jsonl", log.name)
    assert [*log.parent.iterdir()] == [log]
    resumed = await netplay.resume(manner)
    assert resumed.log_path == log
    await resumed.close()


async def test_ticket_has_the_name_before_the_log_is_written(tmp_path, monkeypatch):
    rewrite, known = Store.rewrite, []

    def check(store, lines):
        known.append(read_ticket(next(tmp_path.glob("seats/*.json"))).log == str(store.log_path))
        rewrite(store, lines)

    monkeypatch.setattr(Store, "rewrite", check)
    await (await netplay.play(PLAN, netplay.Manner(home=tmp_path))).close()
    assert known == [True]


async def test_name_that_the_player_chose_is_kept(tmp_path):
    table = await netplay.play(PLAN, netplay.Manner(home=tmp_path, log=tmp_path / "final.jsonl"))
    assert table.log_path.name == "final.jsonl"
    await table.close()
