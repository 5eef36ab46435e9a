"""Setting a tournament up: its settings, how long it should take, and the plan of each match."""

import secrets
import time
from collections.abc import Mapping, Sequence
from math import ceil, comb

from attrs import evolve

from engine import GAMES, BadSetup, Seat, Setup
from netplay import Free, Person, Plan
from netplay.frontend import HINTS_OPTION
from tui.launch.planning import Dealt, make_plan
from tui.presentation.commentary import format_count
from tui.presentation.registry import presenter
from tui.tournament.knockout import draw_seeds
from tui.tournament.record import Format, Pairing, Settings, Tournament

ARENA_MINUTES = range(1, 24 * 60 + 1)
CALL_SECONDS = range(5, 3601)
MAX_SEED = 10**15 - 1
_CHANGEOVER_MINUTES = 1


def create(settings: Settings, now: int) -> Tournament:
    """Open a tournament for signing up. Its id sorts by time. Raises `BadSetup`."""
    name = f"{time.strftime('%Y-%m-%d-%H%M%S', time.gmtime(now))}-{settings.game}"
    return Tournament(f"{name}-{secrets.token_hex(2)}", now, settle(settings))


def settle(settings: Settings) -> Settings:
    """Check the settings, and complete their options on level terms. Raises `BadSetup`."""
    game = GAMES[settings.game]
    fixed = list_fixed_options(settings.game, settings.format)
    options = game.settle({**presenter(game.name).screen_options, **fixed, **settings.options})
    for key, value in fixed.items():
        if options[key] != value:
            raise BadSetup(f"this tournament is played with {key}={value}")
    if settings.heats and not presenter(game.name).has_heats:
        raise BadSetup(f"{game.name} is played one against one, and has no heats")
    if 2 not in game.seat_counts(options):
        raise BadSetup("these options need a seat that does not compete, which a tournament lacks")
    if settings.minutes not in ARENA_MINUTES:
        raise BadSetup(f"an arena runs for 1 to {ARENA_MINUTES[-1]} minutes")
    if settings.call_s not in CALL_SECONDS:
        raise BadSetup(f"a table waits for {CALL_SECONDS[0]} to {CALL_SECONDS[-1]} seconds")
    if abs(settings.seed or 0) > MAX_SEED:
        raise BadSetup(f"a tournament's seed has at most {len(str(MAX_SEED))} digits")
    return evolve(settings, options=options)


def check_cards(settings: Settings, dealt: Dealt) -> None:
    """Raise `BadSetup` if no match could start with these settled options and cards."""
    seats = (Seat(""),) * settings.seats
    GAMES[settings.game].start(Setup(seats, settings.options, dealt.cards, dealt.met))


def list_fixed_options(game: str, format_: Format) -> Mapping[str, str]:
    """Return the options that a tournament of this kind always has."""
    fixed = dict(presenter(game).level_options)
    if format_ is Format.KNOCKOUT:
        fixed |= presenter(game).knockout_options
    if any(option.key == HINTS_OPTION for option in GAMES[game].options):
        fixed[HINTS_OPTION] = "off"
    return fixed


def plan_match(
    tournament: Tournament, pairing: Pairing, dealt: Dealt, *, here: bool, seed: int | None = None
) -> Plan:
    """Plan a pairing's match. Its people sit `here` at one keyboard, or else have seats kept."""
    entrants = [tournament.entrants[number] for number in pairing.seated]
    people = [Person(entrant.name, entrant.player or "") for entrant in entrants]
    seats = [e.bot or (p if here else Free(p)) for e, p in zip(entrants, people, strict=True)]
    game, options = tournament.settings.game, tournament.settings.options
    plan = make_plan(game, seats, options, dealt, seed=seed, start_when_full=True, hints=False)
    return evolve(plan, bot_names={n: one.name for n, one in enumerate(entrants) if one.bot})


def estimate_match_minutes(settings: Settings, people: int, bots: int) -> float:
    """Estimate a match at a full table, between entrants who are people and bots in this mix."""
    seats = max(2, min(settings.seats, people + bots))
    seated = ceil(seats * people / max(1, people + bots))
    minutes = presenter(settings.game).estimate_minutes(settings.options, seated, seats - seated)
    return (minutes or 10) + _CHANGEOVER_MINUTES


def estimate_minutes(settings: Settings, people: int, bots: int, *, tables: int = 0) -> float:
    """Estimate the whole tournament, on so many `tables` at once, or on all that it can use."""
    entrants, match = max(2, people + bots), estimate_match_minutes(settings, people, bots)
    if settings.format is Format.ARENA:
        return settings.minutes + match / 2
    return match * sum(ceil(n / (tables or n)) for n in _count_matches(settings, entrants) if n)


def tell_length(settings: Settings, people: int, bots: int, *, tables: int = 0) -> str:
    """Say how long it is likely to take, as in 'about 1 h 30 min for 11 entrants'."""
    minutes = max(5, 5 * round(estimate_minutes(settings, people, bots, tables=tables) / 5))
    hours, rest = divmod(minutes, 60)
    length = " ".join([f"{hours} h"] * bool(hours) + [f"{rest} min"] * bool(rest))
    return f"about {length} for {format_count(max(2, people + bots), 'entrant')}"


def _count_matches(settings: Settings, entrants: int) -> Sequence[int]:
    """Count the matches of each round."""
    if settings.format is Format.KNOCKOUT:
        draw = draw_seeds(entrants, settings.seats)
        first = sum(seeds[settings.seats // 2] <= entrants for seeds in draw) or 1
        return [first, *(len(draw) >> n for n in range(1, len(draw).bit_length()))]
    if not settings.heats or entrants < 3:
        return [entrants // 2] * (entrants - 1 + entrants % 2)
    if entrants <= settings.seats:
        return [1]
    tables = ceil(entrants / 3)  # Heats shrink as strangers run out, and average about three.
    return [tables] * ceil(comb(entrants, 2) / 3 / tables)
