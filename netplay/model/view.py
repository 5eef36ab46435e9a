"""What a table looks like from one peer, and the notices that it gives as things happen."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, TypeAlias

from attrs import field, frozen

from engine import Level
from netplay.errors import TableError
from netplay.keys import Key
from netplay.log.header import DeckRecord
from netplay.log.position import Moment


class Stage(Enum):
    CONNECTING = "connecting"
    LOBBY = "lobby"
    MATCH = "match"
    """Under way, or over."""
    CLOSED = "closed"


@frozen
class Place:
    """A seat in a lobby: a bot's, a person's at the peer with `key`, or free.

    A free place with a `name` and a `player` is being kept for them, as in a rematch.
    """

    name: str = ""
    player: str | None = None
    bot: Level | None = None
    key: Key | None = None
    addresses: tuple[str, ...] = ()

    @property
    def free(self) -> bool:
        return self.bot is None and self.key is None


@frozen
class Lobby:
    """A table before its match, as its opener describes it."""

    game: str
    rules: int
    options: Mapping[str, str]
    places: tuple[Place, ...]
    opener: str
    addresses: tuple[str, ...] = ()
    deck: str = ""
    seeded: bool = False
    hints: bool = False
    watching: int = 0
    watchers: tuple[str, ...] = ()
    """The names of the first few spectators."""
    decks: tuple[DeckRecord, ...] = ()
    brought_by: str = ""
    """Who brought the cards, and so may know their answers. Empty for a public deck."""


class AbsenceReason(Enum):
    """Why the table may carry on without a peer. The values read after a name."""

    LEFT = "has left"
    SILENT = "is not answering"
    OWES = "is holding up the table"
    LATE = "is past the clock"
    IDLE = "has not moved for a minute"
    SPLIT = "went on separately"
    CHEATED = "signed two different entries for one turn"


@frozen
class Absence:
    name: str
    seats: tuple[int, ...]
    why: AbsenceReason
    for_ms: int = field(eq=False)


@frozen
class Loading:
    """A player who is still fetching the match. They are not away, but the clocks wait for them."""

    name: str
    percent: int


@frozen
class Chat:
    """A chat message. Players do not get the spectators' messages until the match is over."""

    name: str
    text: str
    spectator: bool


@frozen(kw_only=True)
class Handover:
    """How a finished match's ending gets to the players who were away for it, by their names."""

    giver: str | None = None
    """Where this peer got the ending, if the match was over when it came back."""
    missed: tuple[str, ...] = ()
    """Who was away at the end that this peer saw. Resuming its log hands it over."""
    waiting_for: tuple[str, ...] = ()
    handed_to: tuple[str, ...] = ()
    apart: tuple[str, ...] = ()
    """Who has been given the ending, but had gone on separately."""


@frozen(kw_only=True)
class View:
    """A snapshot. The match itself is in the table's `recording`."""

    stage: Stage
    opener: bool = False
    spectator: bool = False
    lobby: Lobby | None = None
    seats: tuple[int, ...] = ()
    """The seats of the people at this peer; in a lobby, their places."""
    to_act: int | None = None
    """The seat of the person here who must give a command now."""
    private_state: Any = field(default=None, repr=False)
    """The game's state with what only that person may see, such as a reader's card, if any."""
    waited_ms: int = field(default=0, eq=False)
    """The time spent on the current decision. The game's `clock` has the limit."""
    ticking: bool = False
    """Whether `waited_ms` is running. It stops during a pause, and while anybody is away."""
    paused_by: str | None = None
    away: tuple[Absence, ...] = ()
    """The peers that the table is waiting for, or could carry on without."""
    loses_deck: bool = False
    """Whether carrying on without them would leave the deck in play with no dealer."""
    has_spare: bool = False
    """Whether another deck would then have one. If not, the table would wait for its next card."""
    agreed: bool = False
    """Whether this peer agrees to carry on without everyone in `away`."""
    agreeing: tuple[str, ...] = ()
    """The other players who agree to carry on."""
    undecided: tuple[str, ...] = ()
    """The other players who have yet to agree."""
    out: bool = False
    """Whether the table carried on without this peer, which may ask to come back."""
    returning: bool = False
    may_leave: tuple[int, ...] = ()
    """The seats here that can be left for good."""
    concedes: tuple[int, ...] = ()
    """The seats in `may_leave` for which leaving concedes the match."""
    reached: bool = False
    """Whether any player's peer has been heard from, or there is no other to hear."""
    catching_up: bool = False
    progress: int | None = None
    """While this peer is fetching the match, and that takes a while, the percentage done."""
    loading: tuple[Loading, ...] = ()
    watching: int = 0
    watchers: tuple[str, ...] = ()
    """The names of a match's first few spectators."""
    rematch: tuple[str, ...] = ()
    """Who has asked for a rematch."""
    handover: Handover = Handover()


@frozen
class Changed:
    """Something in the `View` is different, other than the passing of time."""


@frozen
class Appended:
    """The log has a new entry."""

    moment: Moment


@frozen
class Rewound:
    """A carry-on dropped the entries after `n`. Their replacements follow as `Appended`."""

    n: int
    dropped: int
    own: int
    """How many of the dropped entries this peer wrote."""
    kept_in: str = ""
    """The side file that holds the whole abandoned branch."""


@frozen
class WentAway:
    absence: Absence


@frozen
class Returned:
    """A peer that was away is here again, and nobody had carried on without it."""

    name: str


@frozen
class Split:
    """These peers and this one each carried on without the other. Both logs stay valid."""

    names: tuple[str, ...]
    finished: bool = False
    """Whether they have finished and this peer has not. Their ending is kept beside its log."""


@frozen
class Paused:
    name: str
    paused: bool


@frozen
class Warned:
    """Something was refused or found wrong, and changed nothing. `text` names any known sender."""

    text: str


@frozen
class Failed:
    """The table is closed for this peer."""

    error: TableError


Notice: TypeAlias = (
    Changed | Appended | Rewound | Chat | WentAway | Returned | Split | Paused | Warned | Failed
)
