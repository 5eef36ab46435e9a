"""The fourth game, through the real command line in real processes."""

import pytest

from tests.e2e.tables import ANY_PORT, join
from tests.terminal import Screens
from tests.tui.export.exports import list_frames, read_film

pytestmark = pytest.mark.slow

SPRINT = ("hurdles", "--set", "metres=20")


def careful(choices):
    return choices[-1]


def test_it_is_hosted_joined_watched_replayed_reported_and_verified(sideline, monkeypatch):
    ann = sideline("host", *SPRINT, *ANY_PORT, "--name", "Ann", "--seats", 2, player=careful)
    ann.door = (ann.expect("listening:"), "--code", ann.expect("code:"))
    cy = sideline("watch", *ann.door, "--name", "Cy")
    cy.expect("- At the Hurdles table")
    bo = join(sideline, ann, "--autoplay", "hard")
    assert ann.finish() == bo.finish() == cy.finish() == ""
    (result,) = ann.said("result:")
    assert result in ("Ann wins the 20 metres", "Bo wins the 20 metres")
    assert ann.log.read_bytes() == bo.log.read_bytes() == cy.log.read_bytes()

    verify, replay = sideline("verify", cy.log, "--json"), sideline("replay", bo.log)
    report = sideline("report", ann.log)
    assert verify.finish() == replay.finish() == report.finish() == ""
    proof = verify.json()
    assert (proof["ok"], proof["game"], proof["finished"]) == (True, "hurdles", True)
    assert proof["rolls"] > proof["unwitnessed_rolls"] == 0
    assert result.startswith(proof["seats"][proof["winners"][0]])
    assert replay.said("result:") == cy.said("result:") == bo.said("result:") == [result]
    assert replay.said("- Bo ") == cy.said("- Bo ") != []
    assert report.said("| Metres run:")
    assert report.said("| Runners:")
    page = ann.log.with_suffix(".html")
    assert sideline("export", ann.log, page).finish() == ""
    assert result in [*list_frames(read_film(page.read_bytes())["footages"][0])][-1]

    monkeypatch.delenv("PYTHONPATH")
    without = sideline("verify", cy.log)
    assert "hurdles" in without.finish(1) + "".join(without.lines)


def test_it_is_played_by_key_then_replayed_and_reported_on_screen(tmp_path):
    log = tmp_path / "race.jsonl"
    match = ("--players", "Ann,bot:hard", "--seed", "1", "--pace", "0", "--log", log)
    with Screens("play", *SPRINT, *match) as terminal:
        terminal.see("enter Rest")

        def raced():
            terminal.send(b" " * ("space Run" in terminal.text))
            return "wins the 20 metres" in terminal.text

        terminal.until(raced)
        terminal.send(b"\x03")
        assert terminal.end()[0] == 0
    with Screens("replay", log, "--at", "1") as terminal:
        terminal.see("┃ 0 m")
        terminal.send(b"\x1b[F")
        terminal.see("▲ 20 m")
        terminal.send(b"m")
        terminal.see("Metres run")


def test_the_home_screen_has_room_for_it():
    with Screens() as terminal:
        terminal.see("Run as far as you dare")
        terminal.see("no unfinished match")
        terminal.see("q Quit")
        terminal.send(b"4")
        terminal.see("┃ 0 m")


@pytest.mark.parametrize(
    ("arguments", "awaited"),
    [
        (("demo", *SPRINT, "--pace", 0), "wins the 20 metres"),
        (("sim", *SPRINT, "--games", 5, "--json"), '"finished": 5'),
        (("rules", "hurdles"), "`metres`: 20, 60 or 110"),
    ],
    ids=["demo", "sim", "rules"],
)
def test_the_other_commands_know_it(sideline, arguments, awaited):
    process = sideline(*arguments)
    assert process.finish() == ""
    assert awaited in "\n".join(process.lines)
