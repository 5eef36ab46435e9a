"""Answers an installed player's questions about the tournament: signing up, and finished logs."""

from base64 import b64encode

from engine import Refused
from engine.text import is_plain
from netplay.frontend import Unreadable, codec
from tui.launch.planning import check_name
from tui.server.host_tables import find_person
from tui.server.server import Server
from tui.storage.paths import CannotStore
from tui.tournament import files
from tui.tournament.questions import MAX_PAGE_BYTES, Answer, LogPage, Question, SignUp

_MAX_ID_LENGTH = 64


def answer_question(server: Server, text: str) -> str:
    """Answer anybody who has the party's code or its pass."""
    try:
        match codec.decode(text.encode(), Question):
            case Question(SignUp() as sign_up, None):
                answer = _sign_up(server, sign_up)
            case Question(None, LogPage() as page):
                answer = _read_page(server, page)
            case _:
                raise Unreadable("it asks for nothing")
    except (Unreadable, Refused) as error:
        answer = Answer(str(error))
    except (CannotStore, OSError):
        answer = Answer("the host's machine cannot do that now")
    return codec.encode(answer).decode()


def _sign_up(server: Server, sign_up: SignUp) -> Answer:
    person = sign_up.person
    check_name(person.name)
    if not is_plain(person.player, _MAX_ID_LENGTH):
        raise Refused("that is not a player's id")
    if any(find_person(guest).player == person.player for guest in server.guests):
        raise Refused("only that guest can sign up or withdraw under their id")
    server.tournaments.sign_up(person, entering=sign_up.entering)
    return Answer()


def _read_page(server: Server, page: LogPage) -> Answer:
    organiser = server.tournaments.require()
    pairings = organiser.tournament.pairings
    if (
        page.offset < 0
        or not 0 < page.size <= MAX_PAGE_BYTES
        or page.pairing not in range(len(pairings))
        or not pairings[page.pairing].result
    ):
        raise Refused("that match has no log")
    with files.find_log(organiser.home, pairings[page.pairing].log).open("rb") as log:
        log.seek(page.offset)
        return Answer(page=b64encode(log.read(page.size)).decode())
