"""`sideline review`, in text and JSON."""

import asyncio

import pytest

import netplay
from engine import Level
from netplay import Manner, Person, Plan
from tests.engine.trivia.positions import deck
from tests.logs import shelf


def test_json_has_each_seats_luck_and_loss_and_each_mistakes_entry(cli):
    ran, recording = (
        cli("review", shelf.log("skate-equal-turns"), "--json"),
        shelf.recording("skate-equal-turns"),
    )
    seats, mistakes = ran.json["seats"], ran.json["mistakes"]
    assert (ran.code, ran.err, ran.json["ok"]) == (0, "", True)
    assert [seat["name"] for seat in seats] == [*recording.header.names]
    assert sum(seat["luck"] for seat in seats) == pytest.approx(0)
    assert [s["loss"] * s["decisions"] for s in seats] == pytest.approx([s["cost"] for s in seats])
    assert mistakes
    for mistake in mistakes:
        before, moment = recording.moments[mistake["entry"] - 1 :][:2]
        assert (mistake["seat"], mistake["played"]) == (before.position.actor, moment.entry.cmd)
        assert mistake["best"] in map(str, recording.game.legal(before.state))
        assert mistake["loss"] > 0


def test_text_sums_up_each_player_and_explains_each_mistake(cli):
    log = shelf.log("skate-equal-turns")
    found, text = cli("review", log, "--json").json, cli("review", log).out
    assert all(line.startswith("| ") for line in text.splitlines())
    assert all(seat["summary"] in text for seat in found["seats"])
    assert all(mistake["reason"] in text for mistake in found["mistakes"])


def test_a_damaged_log_is_reviewed_as_far_as_the_damage(cli, tmp_path):
    log = shelf.copy("skate-equal-turns", tmp_path / "match.jsonl", 12)
    log.write_bytes(log.read_bytes() + b"{}\n")
    ran = cli("review", log, "--json")
    assert (ran.code, ran.json["ok"], ran.json["line"]) == (1, False, 14)
    assert (len(ran.json["chances"]), len(ran.json["seats"])) == (13, 2)
    ran = cli("review", log)
    assert (ran.code, "Luck and decisions" in ran.out) == (1, True)
    assert "damaged at line 14" in ran.err


def test_a_log_with_only_its_header_has_the_opening_chances(cli, tmp_path):
    log = shelf.copy("skate-equal-turns", tmp_path / "match.jsonl", 0)
    assert [*map(sum, cli("review", log, "--json").json["chances"])] == pytest.approx([1])
    assert cli("review", log).code == 0


def test_real_skating_has_no_odds(cli):
    ran = cli("review", shelf.log("skate-real-judge"))
    assert (ran.code, "no odds" in ran.out) == (0, True)


@pytest.mark.parametrize(("seat_in", "code"), [(".", 1), ("party/guests/ann", 1), ("../other", 0)])
def test_a_seat_in_an_unfinished_match_gets_no_review(cli, home, seat_in, code):
    async def begin():
        plan = Plan("trivia", (Person("Ann", "ann"), Level.EASY), {}, deck())
        (home / seat_in).mkdir(parents=True, exist_ok=True)
        table = await netplay.play(plan, Manner(home=(home / seat_in).resolve()))
        assert await table.until(lambda: table.view.to_act is not None, 60)
        await table.close()
        return table.log_path

    ran = cli("review", asyncio.run(begin()), "--json")
    assert (ran.code, "seats" in ran.json, "until it is over" in ran.err) == (code, not code, code)
