import pytest

from decks import DeckError
from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, read


def test_the_first_answer_is_the_key_and_the_settings_are_not_questions():
    deck = read(
        "AUTHOR: Ann\nDESCRIPTION: Golf\nCONFIG:\n  max_score: 5\n"
        '"Finish: drive for show?":\n- Dough\n- money\nHoles?: [18, eighteen]\n'
    )
    assert deck.cards == (
        Card("Finish: drive for show?", "Dough", "general", accept=("money",)),
        Card("Holes?", "18", "general", accept=("eighteen",)),
    )
    assert (deck.format, deck.skipped) == ("red", ())


def test_answers_stay_as_typed():
    typed = ["010", "1:30", "no", "True", "1.50", "2001-01-01", "null", "0x1F", "1_000"]
    assert answers(read("".join(f"Q{n}?:\n  - {a}\n" for n, a in enumerate(typed)))) == typed


def test_untrustworthy_questions_are_skipped():
    deck = read(
        "Who?:\n- Ruth\nWho?:\n- Cobb\nWhere?:\nFilm?:\n- Rocky: II\n"
        "Whose cap? https://example.org/cap.png:\n- Mets\nOuts?:\n- 3\n"
    )
    reasons = {1: "different", 3: "different", 5: "no right answer", 6: "colon", 8: "picture"}
    assert_skipped(deck, reasons)
    assert answers(deck) == ["3"]


def test_broken_yaml_costs_one_question():
    deck = read("Who?:\n- Ruth\nWhere?:\n- [Omaha\nOuts?:\n- 3\n")
    assert_skipped(deck, {3: "not YAML"})
    assert answers(deck) == ["Ruth", "3"]


def test_two_questions_may_share_a_list():
    assert answers(read("Who?: &babe\n- Ruth\nAnd?: *babe\n")) == ["Ruth", "Ruth"]


@pytest.mark.parametrize(
    "text",
    [
        "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
        f"a: &a\n- {'x' * 100_000}\n" + "".join(f"q{n}: *a\n" for n in range(3000)),
        "Who?:\n- " + "[" * 30 + "]" * 30,
    ],
    ids=["doubling", "wide", "deep"],
)
def test_yaml_that_expands_without_bound_is_refused(text):
    with pytest.raises(DeckError, match="YAML"):
        read(text)


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ("\n- Ruth #3", "comment"),
        ("\n- #1\n- one", "comment"),
        ("\n- !bang", "tag"),
        ("\n- Ruth\n  - Babe", "indented"),
        ('\n- "Ruth', "quoting"),
        (" [100,000]", "comma"),
        (" ~", "no right answer"),
    ],
)
def test_what_yaml_would_read_as_another_answer_is_skipped(value, reason):
    deck = read(f"Outs?:\n- 3 # per side\nWho?:{value}\nHow tall?:\n- 6'2\"\n")
    assert_skipped(deck, {3: reason})
    assert answers(deck) == ["3", "6'2\""]


def test_tabs_may_indent_and_settings_may_be_in_lower_case():
    assert answers(read("author: Ann\nWho?:\n\t- Ruth\nAuthor:\n\t- Bouton\n")) == [
        "Ruth",
        "Bouton",
    ]
