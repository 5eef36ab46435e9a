import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from decks import suggest
from engine.trivia.cards import Card
from engine.trivia.judge import is_exact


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
        ("1999-2000", "1999/00"),
        ("Mount Everest", "mt everest"),
        ("The Soviet Union", "USSR"),
        ("USA", "United States"),
        ("Manchester United", "man utd"),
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
        ("Ruth", "Ruth, Gehrig"),
        ("Gambia", "Gabon"),
        ("Iceland", "Ireland"),
        ("Niger", "Nigeria"),
        ("Bulls", "Bills"),
        ("Hurling", "Hurdling"),
        ("Hogan", "Hagen"),
        ("Walker", "Walter"),
        ("Parker", "Parser"),
        ("Louisiana", "Los Angeles"),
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


# A question, its answer, what is taken, and what is not.
RULINGS = {
    "surname": ("Who won?", "Chris Evert", "evert|C. Evert|evertt|Evert, Chris", "chris|Jo Evert"),
    "unusual first name": ("Which sprinter won?", "Usain Bolt", "bolt", "usain"),
    "role before a thing": ("Which back left his club?", "Ruud Krol", "krol", "ruud"),
    "nationality": ("Which Kenyan broke two hours?", "Eliud Kipchoge", "kipchoge", "eliud"),
    "role in a clue": ("Top scorer of 1958", "Just Fontaine", "fontaine", "just"),
    "mountain": ("Which peak?", "Mount Everest", "everest", "mount"),
    "unknown unit": ("A polo match lasts?", "6 chukkas", "six", "6 minutes"),
    "number in a title": ("Which contest?", "6 Nations", "six nations", "6"),
    "king": ("Who played?", "Henry VIII", "henry the eighth", "viii"),
    "clue with no question": ("Fastest of 1988.", "Carl Lewis", "lewis", "carl"),
    "junior": ("Who?", "Cal Ripken Jr.", "ripken|cal ripken|ripken jr", "jr|cal ripken sr"),
    "particle": ("Who scored?", "Marco van Basten", "van basten|basten", "van|marco"),
    "middle name": ("Who?", 'Dick "Night Train" Lane', "dick lane|lane", "train"),
    "familiar name": ("Who?", "Mike Tyson", "michael tyson", "frank tyson"),
    "family name first": ("Who?", "Yao Ming", "yao", "yi"),
    "relatives": ("Which Manning won in 2012?", "Eli Manning", "eli", "manning"),
    "fuller name": ("Who?", "Platini", "michel platini", "zico platini|platini or zico"),
    "club is no person": ("Who won?", "Leeds United", "leeds|leeds utd", "united"),
    "club named for a city": ("Who won?", "Bayern Munich", "FC Bayern Munich", "munich"),
    "ground is no person": ("Which ground did he open?", "Ibrox Park", "ibrox park", "park"),
    "place is no person": ("Who hosted?", "South Korea", "south korea", "korea|south"),
    "nickname": ("Who won?", "Detroit Red Wings", "red wings|detroit", "wings|red"),
    "shared home": ("Which team won?", "Chicago White Sox", "white sox", "chicago|sox"),
    "fuller team": ("Which team won?", "Mets", "new york mets|NY Mets", "boston mets"),
    "club's letters": ("Which club?", "Valencia C.F.", "valencia", "cf"),
    "town": ("Where?", "Canton, Ohio", "canton|canton OH", "ohio|canton, texas"),
    "city is no state": ("Which city?", "Kansas City", "KC", "kansas|city"),
    "word that was asked for": ("Which cup?", "The Davis Cup", "davis", "cup"),
    "initials": ("How was he out?", "Leg before wicket", "lbw|L.B.W.", "leg|wicket"),
    "initials that were given": ("What is an MVP?", "Most Valuable Player", "", "mvp|player"),
    "spelled out": ("Which league?", "NHL", "national hockey league", "national football league"),
    "unit": ("How long?", "22 yards", "22|twenty-two|22 yds|about 22", "22 feet|23|yards"),
    "two units": ("How far?", "60 feet 6 inches", "60 ft 6 in|60'6\"", "60|60 feet|6"),
    "added unit": ("How many are in a boat?", "8", "8 rowers|eight", "8 or 9|8 or more|8 million"),
    "asked unit": ("How many yards?", "100", "100 yards|100 yds", "100 metres"),
    "money": ("What fee?", "£5 million", "5 million|£5m|five million pounds", "$5 million|5"),
    "number in a name": ("Which team?", "76ers", "sixers", "76"),
    "decade": ("When?", "1930s", "the 1930's", "1930"),
    "bracket": ("Who won?", "Ian Thorpe (Australia)", "ian thorpe|thorpe", "australia"),
    "bracketed name": ("Which body?", "World Boxing Council (WBC)", "wbc", "wba"),
    "bracketed measure": ("How high?", "10 feet (3.05 m)", "10|3.05 metres", "3.05 feet"),
    "or": ("With what?", "Foil or sabre", "foil|sabre|sabre or foil", "epee|foil or epee|or"),
    "or more": ("How many?", "3 or more", "3|three or more", "more"),
    "guesses": ("Who?", "Ruth", "ruth", "Ruth or Gehrig|Ruth and Gehrig|Ruth/Gehrig"),
    "list": (
        "Which events?",
        "Swim, bike and run",
        "run, swim, bike|bike run swim|run & bike & swim",
        "swim and run|swim, run, run|swim, bike, run, row|swim, bike or run",
    ),
    "list of people": ("Who?", "Jayne Torvill and Chris Dean", "dean and torvill", "dean"),
    "ordered list": ("Name them in order.", "Hop, step, jump", "hop step jump", "step hop jump"),
    "score is no list": ("What was the score?", "3 and 2", "three and two", "2 and 3"),
    "date": (
        "When?",
        "May 6, 1954",
        "6 May 1954|the sixth of May, 1954|6/5/1954|5/6/54|1954-05-06|06.05.1954",
        "May 7, 1954|6 June 1954|May 6, 1955|May 1954|1954|May 6|1954-06-05",
    ),
    "year that was given": ("When in 1966?", "30 July 1966", "jul 30th", "july"),
    "date in figures": ("On what date?", "03/04/2001", "3-4-2001|3 April 2001", "04/03/2001"),
}


@pytest.mark.parametrize(("question", "answer", "taken", "refused"), RULINGS.values(), ids=RULINGS)
def test_a_short_form_is_taken_only_if_it_says_which_answer(question, answer, taken, refused):
    asked = Card(question, answer, "golf")
    assert [typed for typed in taken.split("|") if typed and not suggest(asked, typed)] == []
    assert [typed for typed in refused.split("|") if suggest(asked, typed)] == []


@pytest.mark.parametrize(
    ("answer", "wrong", "typed"),
    [("Phil Neville", "Gary Neville", "neville"), ("100 yards", "100 metres", "100")],
)
def test_a_short_form_that_a_wrong_choice_shares_is_not_taken(answer, wrong, typed):
    assert suggest(card(answer), typed)
    assert not suggest(card(answer, wrong=(wrong,)), typed)


@pytest.mark.parametrize(
    ("answer", "accepted", "typed"),
    [
        ("Phil Neville", "Neville", "Gary Neville"),
        ("Twelve yards", "12", "12 metres"),
        ("New York Giants", "Giants", "San Francisco Giants"),
    ],
)
def test_an_accepted_short_form_does_not_let_in_another_answer(answer, accepted, typed):
    assert not suggest(Card("Who, or how far?", answer, "golf", accept=(accepted,)), typed)


def test_the_answer_in_full_beats_the_short_form_of_a_wrong_choice():
    assert suggest(card("Milan", wrong=("AC Milan",)), "milan!")


def test_only_case_and_spaces_may_differ_in_an_exact_answer():
    ruth = card("Babe Ruth", accept=("The Bambino",))
    typed = [" babe  RUTH", "the bambino", "Ruth", "Babe Ruht", ""]
    assert [is_exact(ruth, each) for each in typed] == [True, True, False, False, False]


def test_case_counts_when_it_alone_tells_the_choices_apart():
    move = card("Bxc3", wrong=("bxc3",))
    assert is_exact(move, "Bxc3")
    assert not is_exact(move, "bxc3")
    assert not suggest(move, "bxc3")


PIECES = """
    one twenty hundred and a half point oh second minus to 1 0 00 / . , -
    ½ ٣ ² th x é ( ) or may $ jr Al
"""


@given(
    st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "]), max_size=12).map("".join)
    | st.text()
)
def test_any_answer_passes_for_itself_and_not_with_another_number(text):
    assert suggest(card(text), text)
    assert not suggest(card(f"{text} goal 7"), f"{text} goal 8")


@given(*[st.lists(st.sampled_from([*PIECES.split(), *"    "]), max_size=8).map("".join)] * 3)
def test_a_wrong_choice_is_never_taken_whatever_the_card_says(question, answer, wrong):
    unguarded = Card(f"{question} who", answer, "golf")
    suggest(unguarded, wrong)  # It must not raise.
    assert suggest(evolve(unguarded, wrong=(wrong,)), wrong) == (wrong.strip() == answer)
