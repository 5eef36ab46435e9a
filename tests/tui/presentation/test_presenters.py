"""What every game's presenter must do, checked at every step of whole matches."""

from random import Random

import pytest

from engine import GAMES, Chance, Level, Seat, Setup
from tui.launch import planning
from tui.plain.table_commands import find_table_command
from tui.presentation.registry import PACKAGES, presenter, rules_text


def steps(name, options, seats, seed):
    """Each state of a match between people who play as normal bots would, with its events."""
    game, rng = GAMES[name], Random(seed)
    state = game.start(Setup(seats, options, planning.deal(name, seed=seed).cards))
    while (actor := game.actor(state)) is not None:
        if isinstance(actor, Chance):
            state, events = game.resolve(state, rng.randrange(actor.outcomes))
        else:
            state, events = game.apply(state, game.bot(state, Level.NORMAL, rng))
        yield state, events


@pytest.mark.parametrize("most", [False, True], ids=["fewest seats", "most seats"])
@pytest.mark.parametrize("name", PACKAGES)
def test_presenter_has_words_for_every_moment(name, most):
    game, shown, rules = GAMES[name], presenter(name), rules_text(name)
    options = game.settle(shown.quick_options)
    names = [f"[/{n}" for n in range(game.seat_counts(options)[-most])]
    so_far = []
    for state, events in steps(name, options, tuple(map(Seat, names)), seed=1):
        so_far += events
        lines = [line for event in events for line in shown.tell(event, state, names)]
        assert not any("\n" in line for line in lines)
        assert shown.picture(state, names)
        assert not any(find_table_command(str(command)) for command in game.legal(state))
        assert shown.pace(state, events) >= 0
        assert f"# {shown.topic(state)}\n" in rules
        assert type(game.actor(state)) is not int or shown.prompt(state, names)
    assert shown.result(state, names)
    for figures in shown.figures(so_far, state, names):
        assert all(len(cells) == len(figures.columns) for _, cells in figures.rows)
