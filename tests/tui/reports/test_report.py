import subprocess
import sys
from itertools import pairwise, product

import pytest
from rich.cells import cell_len

from engine.soccer import events as soccer
from engine.trivia import events as trivia
from netplay import Recording
from tests.logs.shelf import copy, every_recording, log, recording
from tests.tui.cli.conftest import cli  # noqa: F401
from tui.presentation.reporter import Mark
from tui.reports import Outline, format_report, luck, make_report
from tui.reports.chart import Chart, Point

DIE = (1 / 6,) * 6


def entries_with(match, kind):
    return [m.n for m in match.moments for event in m.events if isinstance(event, kind)]


def marked(match, mark):
    return [one.n for one in Outline(match).highlights if one.mark is mark]


def test_goals_cards_and_trumps_are_highlights():
    match = recording("soccer-red-card")
    assert marked(match, Mark.SCORE) == entries_with(match, soccer.Goal) != []
    cards = marked(match, Mark.CAUTION) + marked(match, Mark.BLOW)
    assert sorted(cards) == entries_with(match, soccer.Foul)
    match = recording("trivia-long-seeded")
    assert marked(match, Mark.BLOW) == entries_with(match, trivia.Trumped) != []
    assert len(marked(recording("trivia-return"), Mark.TABLE)) == 2


def test_the_lead_changes_when_a_new_player_is_ahead_alone():
    match = recording("trivia-return")
    ahead = [
        (m.n, p.index(max(p))) for m in match.moments if (p := m.state.pawns).count(max(p)) == 1
    ]
    changes = [n for (_, old), (n, new) in pairwise(ahead) if old != new]
    assert marked(match, Mark.LEAD) == changes != []


def test_a_turn_of_trivia_is_one_roll():
    match = recording("trivia-long-seeded")
    assert len(Outline(match).turns) == len(entries_with(match, trivia.Rolled))


def test_an_outline_follows_a_recording_that_grows_and_is_cut_back():
    whole = recording("trivia-return")
    live = Recording(whole.moments[:10])
    outline = Outline(live)
    for length in 90, 40, len(whole.moments):
        live.moments[:] = whole.moments[:length]
        outline.catch_up()
        fresh = Outline(live)
        assert (outline.steps, outline.turns) == (fresh.steps, fresh.turns)
        assert outline.highlights == fresh.highlights


def test_luck_is_the_share_of_fair_runs_that_go_worse():
    totals = [sum(run) for run in product(range(6), repeat=3)]
    for total in range(16):
        worse = sum(one < total for one in totals) + totals.count(total) / 2
        assert luck.percentile([DIE] * 3, total) == pytest.approx(worse / len(totals))
    assert luck.percentile([(0.5, 0.5), (0.25, 0.75)], 0) == pytest.approx(1 / 16)


@pytest.mark.parametrize(("odds", "totals"), [(DIE, range(210, 300, 15)), ((0.5, 0.5), (42, 55))])
def test_the_normal_curve_takes_over_where_it_is_close(monkeypatch, odds, totals):
    tries = [odds] * (luck.MAX_EXACT + 1)
    curve = [luck.percentile(tries, total) for total in totals]
    monkeypatch.setattr(luck, "MAX_EXACT", len(tries))
    assert curve == pytest.approx([luck.percentile(tries, total) for total in totals], abs=0.005)


def test_dice_are_counted_for_whoever_rolled_them():
    match = recording("trivia-conceded")
    rolls = [e for m in match.moments for e in m.events if isinstance(e, trivia.Rolled)]
    [dice] = make_report(match).luck
    for seat, (name, cells) in enumerate(dice.rows):
        own = [event.roll for event in rolls if event.seat == seat]
        assert name == match.header.names[seat]
        assert cells[:7] == (
            *(str(own.count(n)) for n in range(1, 7)),
            f"{sum(own) / len(own):.2f}",
        )


def test_a_chart_steps_where_the_score_changes():
    points = Point(0, "0'", (0, 0)), Point(4, "4'", (1, 0)), Point(8, "8'", (1, 2))
    rows = Chart("", ("Ann", "Bo"), (*points, Point(11, "11'", (1, 2)))).draw(16, 5, "AB")
    assert ["".join(character for character, _ in row) for row in rows] == [
        "  2┤        ╭──B",
        "  1┤    ╭───┼──A",
        "  0┤──A─┴───╯   ",
        "   └───────────┬",
        "             11'",
    ]


def test_every_match_has_a_report_however_far_it_got():
    for match in every_recording():
        for length in 1, 2, len(match.moments) // 2, len(match.moments):
            report = make_report(Recording(match.moments[:length]))
            times = [point.time for point in report.chart.points]
            assert times == sorted(times)
            assert bool(report.result) != any(
                "unfinished" in line for line in format_report(report)
            )
            rows = report.chart.draw(70, 8, "●" * len(report.chart.sides))
            assert len(rows) <= 8
            assert max(cell_len("".join(c for c, _ in row)) for row in rows) == 70


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("trivia-return", ("The race to space 25", "golf", "Dice:")),
        ("soccer-red-card", ("Possession", "Shots", "Battles won", "Red cards", "Expected")),
        ("skate-full-tilt", ("Cards won", "Attempts", "Best trick")),
        ("skate-real-judge", ("Letters to spare", "Attempts")),
    ],
)
def test_the_command_prints_each_games_numbers(cli, name, words):  # noqa: F811
    ran = cli("report", log(name))
    *lines, last = ran.out.splitlines()
    assert (ran.code, last) == (0, f"result: {make_report(recording(name)).result}")
    assert all(line.startswith("|") for line in lines)
    assert all(word in ran.out for word in words)


def test_a_damaged_log_is_reported_on_as_far_as_it_goes(cli, tmp_path):  # noqa: F811
    damaged = copy("trivia-return", tmp_path / "damaged.jsonl", entries=60)
    damaged.write_bytes(damaged.read_bytes() + b"nonsense\n")
    ran = cli("report", damaged)
    assert (ran.code, "Highlights:" in ran.out, "result:" in ran.out) == (1, True, False)
    assert "damaged at line 62" in ran.out
    assert "damaged at line 62" in ran.err


def test_a_plain_report_and_the_standings_do_not_load_textual():
    code = "import sys, tui.library, tui.cli.root as r; r.run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", code, "report", log("soccer-conceded")]
    printed = subprocess.check_output(command, encoding="utf-8").split()
    assert ("result:" in printed, "textual" in printed) == (True, False)
