import pytest
from hypothesis import given
from hypothesis import strategies as st

from decks import suggest
from engine.trivia.cards import Card


def card(answer, **more):
    return Card("?", answer, "golf", **more)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("Babe Ruth", "  BABE   ruth! "),
        ("Pelé", "pele"),
        ("Ødegaard", "odegaard"),
        ("Shaquille O'Neal", "shaquille oneal"),
        ("U.S. Open", "the US open"),
        ("A hat-trick", "hattrick"),
        ("A-Rod", "arod"),
        ("Texas A&M", "texas a and m"),
        ("Nicklaus", "niklaus"),
        ("Wilt Chamberlain", "wilt chamberlian"),
        ("Golf", "gofl"),
        ("Seventeen", "seventen"),
        ("22", "twenty-two"),
        ("Twenty-two", "twentytwo"),
        ("22", "twentytwo"),
        ("108", "a hundred and eight"),
        ("2,632", "two thousand six hundred thirty-two"),
        ("1984", "nineteen eighty four"),
        ("1908", "nineteen oh eight"),
        ("$37,500", "37500"),
        ("3rd down", "third down"),
        ("21st", "twenty-first"),
        ("30-second clock", "thirty second clock"),
        ("7-3", "seven to three"),
        ("20-17", "twenty seventeen"),
        ("1/8", "one eighth"),
        ("4¼ inches", "four and a quarter inches"),
        ("4 1/4", "4.25"),
        ("11.7", "eleven point seven"),
        ("11.7", "11,7"),
        (".400", "0.400"),
        ("-3", "minus three"),
        ("50%", "fifty percent"),
        ("Super Bowl III", "super bowl 3"),
        ("山田", "山田。"),
        ("?!", "?!"),
    ],
)
def test_what_is_forgiven(answer, typed):
    assert suggest(card(answer), typed)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1/8", "18"),
        ("1/8", "1-8"),
        ("7-3", "73"),
        ("7-3", "3-7"),
        ("73", "seven three"),
        ("11.7", "117"),
        ("1½", "11/2"),
        ("3:59", "359"),
        ("-3", "3"),
        ("0", "00"),
        ("1984", "1985"),
        ("Sixteen", "sixty"),
        ("Eight", "eighty"),
        ("100 yards", "110 yards"),
        ("Super Bowl XXVII", "Super Bowl XXVIII"),
        ("Ruth", "Ruth or Gehrig"),
        ("Ruth", "Ruth, Gehrig"),
        ("3", "3 4 5"),
        ("New York Mets", "New York Jets"),
        ("Offensive", "defensive"),
        ("Austria", "Australia"),
        ("A ball", "a balk"),
        ("Class A", "class"),
        ("C++", "C#"),
        ("दिल", "दाल"),
        ("The Open", "the"),
        ("Ruth", ""),
        ("?", "!"),
    ],
)
def test_what_is_not(one, other):
    assert not suggest(card(one), other)
    assert not suggest(card(other), one)


def test_an_accepted_spelling_is_forgiven_its_slips_too():
    assert suggest(card("Babe Ruth", accept=("The Bambino",)), "bambno")


def test_a_wrong_choice_is_never_a_slip():
    assert suggest(card("Johnson"), "Johnston")
    assert not suggest(card("Johnson", wrong=("Johnston",)), "johnston")


PIECES = "one twenty hundred and a half point oh second minus to 1 0 00 / . , - ½ ٣ ² th x é"


@given(
    st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "]), max_size=12).map("".join)
    | st.text()
)
def test_any_answer_passes_for_itself_and_not_with_another_number(text):
    assert suggest(card(text), text)
    assert not suggest(card(f"{text} goal 7"), f"{text} goal 8")
