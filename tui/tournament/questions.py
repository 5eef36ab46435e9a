"""What an installed player asks of a party's tournament, through its directory."""

from attrs import frozen

from netplay import Person

LOG_PAGE_BYTES = 96 * 1024


@frozen
class SignUp:
    person: Person
    entering: bool


@frozen
class LogPage:
    """Asks for part of the log of the pairing with this number."""

    pairing: int
    offset: int


@frozen
class Question:
    """It has one of the two."""

    sign_up: SignUp | None = None
    page: LogPage | None = None


@frozen
class Answer:
    refusal: str = ""
    page: str = ""
    """In base64. It is shorter than `LOG_PAGE_BYTES` at the end of the log."""
