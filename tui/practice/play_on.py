"""Play on from a moment of a recorded match: one person against bots, with fresh dice."""

from random import Random

from attrs import evolve

from engine import Chance, Event, Holder, Level, Refused
from engine.dealing import AnyDealtGame, DealtGame
from engine.game import HiddenDeck
from engine.tuples import replaced
from netplay import Recording
from netplay.frontend import CommittedDeck, DeckCopy, Header, Position, rebuild_deck
from tui.launch import planning
from tui.practice.match import PracticeMatch
from tui.storage.held_seats import may_hold_seat
from tui.storage.paths import is_guest

STAND_IN_LEVEL = Level.NORMAL
"""For the seats that other people held. A bot keeps its own level."""


def check_play_on(recording: Recording) -> None:
    """Raise `Refused` if this user cannot play on from any moment of the match."""
    game, header = recording.game, recording.header
    if may_hold_seat(recording):
        raise Refused("you have a seat in this match, so playing on waits until it is over")
    if not game.allows_bots(game.settle(header.options)):
        raise Refused("no bot can take a seat with this match's options")
    if is_guest() and isinstance(game, DealtGame) and header.cards:
        public = set(planning.load_built_in_deck(game.name).cards)
        if not public.issuperset(header.cards):
            raise Refused("this older match would deal cards that the party does not offer")


def start_play_on(
    recording: Recording, n: int, seat: int, rng: Random | None = None
) -> PracticeMatch:
    """Take a seat after entry n, which must not be the match's last. Raises `Refused`."""
    check_play_on(recording)
    game, position, dice = recording.game, recording.moments[n].position, rng or Random()
    header = _seat_player(position.header, seat)

    def roll(position: Position) -> int:
        assert isinstance(position.actor, Chance)
        return dice.randrange(position.actor.outcomes)

    def choose(position: Position) -> str:
        assert isinstance(position.actor, int)
        level = header.seats[position.actor].bot or STAND_IN_LEVEL
        return str(game.bot(position.state, level, dice))

    holders = replaced((Holder.BOT,) * len(header.seats), seat, Holder.PERSON)
    state, events = position.state, tuple[Event, ...]()
    for one, holder in enumerate(holders):
        if holder is not position.holders[one]:
            state, more = game.reseat(state, one, holder)
            events += more
    decks: dict[int, CommittedDeck] = {}
    if isinstance(game, DealtGame) and (count := len(header.decks)):
        decks = _find_public_decks(game, header)
        if not decks:  # The built-in deck has changed since the match.
            spare = CommittedDeck(game, DeckCopy(planning.load_built_in_deck(game.name).cards))
            state = game.add_spare(state, HiddenDeck(spare.record(()).piles))
            decks, count = {count: spare}, count + 1
        state, more = game.set_dealt(state, tuple(number in decks for number in range(count)))
        events += more
    match = PracticeMatch(recording.moments[: n + 1], roll, choose, decks)
    match.append(evolve(position, header=header, state=state, holders=holders), events)
    return match


def _seat_player(header: Header, seat: int) -> Header:
    """Allow hints, and put the player's own name on a bot's seat, unless another seat has it."""
    record, name = header.seats[seat], planning.default_name()
    if record.bot:
        record = evolve(record, bot=None, name=record.name if name in header.names else name)
    return evolve(header, seats=replaced(header.seats, seat, record), hints=True)


def _find_public_decks(game: AnyDealtGame, header: Header) -> dict[int, CommittedDeck]:
    """Find the header's decks that hold only built-in cards. A party's own stay hidden."""
    public, opener = [planning.load_built_in_deck(game.name)], header.peers[0].key
    found = (rebuild_deck(game, record, lambda _: public, opener) for record in header.decks)
    return {number: deck for number, deck in enumerate(found) if deck}
