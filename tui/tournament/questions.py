"""What an installed player asks of a party's tournament, through its directory."""

from attrs import frozen

from netplay import Person

MIN_PAGE_BYTES, MAX_PAGE_BYTES = 2 * 1024, 64 * 1024


@frozen
class SignUp:
    person: Person
    entering: bool


@frozen
class LogPage:
    """Asks for part of the log of the pairing with this number."""

    pairing: int
    offset: int
    size: int = MIN_PAGE_BYTES


@frozen
class Question:
    """An installed player's question to a party. Only one of its fields is set."""

    sign_up: SignUp | None = None
    page: LogPage | None = None


@frozen
class Answer:
    refusal: str = ""
    page: str = ""
    """In base64. It is shorter than was asked for at the end of the log."""
