from collections import Counter

from engine import Playout
from tests.e2e.tables import DECK
from tui.library.tally import Tally

SIM = ("sim", "trivia", "--deck", DECK, "--games", 20, "--players", "bot:easy,bot:hard")


def test_seed_repeats_a_sim_which_stores_nothing(cli, home):
    first, again, other = (cli(*SIM, "--seed", seed, "--json").json for seed in (1, 1, 2))
    assert first | {"seconds": 0} == again | {"seconds": 0} != other | {"seconds": 0}
    assert first["games"] == first["finished"] == sum(first["wins"]) == first["events"]["won"] == 20
    assert first["wins"][1] > first["wins"][0]
    assert f"seat 2, bot:hard: won {first['wins'][1]} " in cli(*SIM, "--seed", 1).out
    assert not home.exists()


def test_shared_win_counts_for_each_and_a_match_cut_off_is_no_draw():
    tally = Tally(wins=[0, 0])
    for finished, winners in [(True, (0, 1)), (True, ()), (False, ())]:
        tally.add(Playout(finished, winners, 5, Counter(goal=1)))
    assert tally == Tally(3, 2, [1, 1], 1, 15, 0.0, {"goal": 3})
