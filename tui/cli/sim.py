"""`sideline sim`."""

import json
import secrets
import time
from collections.abc import Sequence
from random import Random

import click
from attrs import asdict

from engine import GAMES, Level, Seat, Setup, play_out
from tui.cli import flags
from tui.launch.planning import usual_seats
from tui.library.tally import Tally
from tui.presentation.commentary import format_count


@click.command()
@click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False), metavar="GAME")
@click.option("--games", type=flags.whole_number(1), default=100, metavar="N", help="Default: 100.")
@flags.combine(flags.players, flags.options, flags.cards, flags.seed)
@click.option("--pace", hidden=True, expose_value=False)  # Taken wherever bots run; no use here.
@flags.as_json
def sim(
    game: str,
    games: int,
    players: Sequence[str | Level] | None,
    options: Sequence[tuple[str, str]],
    decks: Sequence[str],
    categories: Sequence[str],
    seed: int | None,
    as_json: bool,
) -> None:
    """Play many matches between bots, with no log and no network."""
    settled = GAMES[game].settle(dict(options))
    players = players or [Level.NORMAL] * usual_seats(game, settled)
    bots = [player for player in players if isinstance(player, Level)]
    if len(bots) < len(players):
        raise click.UsageError("only bots play in a sim, as in --players bot:easy,bot:hard")
    seed = secrets.randbits(63) if seed is None else seed
    dealt = flags.deal_and_check(game, bots, settled, decks, categories, seed)
    setup = Setup(tuple(Seat(f"bot:{bot}", bot) for bot in bots), settled, dealt.cards)
    tally = _simulate(game, setup, games, Random(seed))
    click.echo(json.dumps(asdict(tally)) if as_json else "\n".join(_format_report(tally, setup)))


def _simulate(game: str, setup: Setup, games: int, rng: Random) -> Tally:
    tally, started = Tally(wins=[0] * len(setup.seats)), time.perf_counter()
    for _ in range(games):
        tally.add(play_out(GAMES[game], setup, rng))
    tally.seconds = round(time.perf_counter() - started, 3)
    return tally


def _format_report(tally: Tally, setup: Setup) -> list[str]:
    def share(count: int) -> str:
        return f"{count:,} ({count / tally.games:.1%})"

    matches, commands = (
        format_count(tally.games, "match", "matches"),
        format_count(tally.commands, "command"),
    )
    unfinished = tally.games - tally.finished
    return [
        f"{matches} and {commands} in {tally.seconds:.1f} s",
        *(f"seat {n + 1}, {s.name}: won {share(tally.wins[n])}" for n, s in enumerate(setup.seats)),
        *([f"drawn: {share(tally.draws)}"] if tally.draws else []),
        *([f"cut off unfinished: {share(unfinished)}"] if unfinished else []),
        "events in an average match:",
        *(f"{count / tally.games:10.1f} {kind}" for kind, count in tally.events.items()),
    ]
