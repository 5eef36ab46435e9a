from netplay import Recording
from tests.netplay.logs import Log
from tui.presentation.commentary import tell
from tui.reports import make_report


def test_what_a_stand_in_does_is_told_as_the_bots_and_only_that():
    log = Log().play(8)
    left_at = len(log.moments)
    log.carry_on(0).witness().play(8)
    back_at = len(log.moments)
    log.write("back", back=log.return_of(0)).witness().play(8)
    parts = log.moments[:left_at], log.moments[left_at + 1 : back_at], log.moments[back_at:]
    before, during, after = (" ".join(line for m in part for line in tell(m)) for part in parts)
    assert during.count("Ann") == during.count("Ann's bot") > 0
    assert "Ann" in before
    assert "Ann" in after
    assert "bot" not in before + after

    report = make_report(Recording(log.moments))
    moves = sum(m.position.actor == 0 for m in log.moments[left_at : back_at - 1])
    assert report.chart.sides == ("Ann + bot", "Bo")
    assert report.figures[-1].rows == (("Ann + bot", (str(moves),)), ("Bo", ("0",)))


def test_a_match_with_no_help_has_no_table_of_it():
    report = make_report(Recording(Log(bots=1).play(12).moments))
    assert "Help" not in [figures.title for figures in report.figures]
