"""Coming back, in plain mode, to a match that the others have finished."""

import pytest

from tests.e2e.tables import agreed, under_way

pytestmark = pytest.mark.slow


def test_resume_of_a_finished_log_hands_it_over_and_both_sides_say_so(sideline):
    ann, bo = under_way(sideline, "--carry-on-after", 0)
    bo.process.terminate()
    bo.finish()
    ann.expect("carried-on: Bo")
    ann.type("leave")
    assert ann.expect("- Bo missed the end. To hand it over, run:").endswith(f"resume {ann.log}")
    assert ann.expect("result:") == "Bo's bot wins, as Ann concedes"
    ann.finish()

    assert "Bo did not come" in sideline("resume", ann.log, "--wait", 0, home=ann.home).finish(1)
    ann = sideline("resume", ann.log, "--wait", 60, home=ann.home)
    ann.expect("- Waiting for Bo to resume")
    bo = sideline("resume", "--wait", 60, home=bo.home)
    bo.expect("- The match ended without you. Its ending came from Ann.")
    ann.expect("- Handed the ending to Bo.")
    agreed(ann, bo)
