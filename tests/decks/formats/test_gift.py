import pytest

from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, read


@pytest.mark.parametrize(
    ("text", "question", "answer", "wrong", "accept"),
    [
        ("Who?{~Cobb =Ruth ~Ott}", "Who?", "Ruth", ("Cobb", "Ott"), ()),
        ("::T::Who? {\n\t=Ruth#Yes\n\n\t~%50%Ott#Close\n}", "Who?", "Ruth", ("Ott",), ()),
        ("Who?{~%100%Ruth ~%-50%Ott}", "Who?", "Ruth", ("Ott",), ()),
        ("Who?{=Ruth =The Babe =%50%Roth}", "Who?", "Ruth", (), ("The Babe",)),
        ("Ruth hit {=60 ~61} in 1927.", "Ruth hit _____ in 1927.", "60", ("61",), ()),
        ("Who?\n\n{\n=Ruth // him\n~%33,3%Ott\n} // easy", "Who?", "Ruth", ("Ott",), ()),
        ("Who?{~a) Cobb =b) Ruth}", "Who?", "Ruth", ("Cobb",), ()),
        ("Four?{~2+3 =2+2}", "Four?", "2+2", ("2+3",), ()),
        ("Ruth pitched.{T}", "Ruth pitched.", "True", ("False",), ()),
        ("Ruth caught.{FALSE#No}", "Ruth caught.", "False", ("True",), ()),
        ("Time?{#9.50}", "Time?", "9.50", (), ()),
        ("Year?{#=1927:0 =%50%1927:2}", "Year?", "1927", (), ()),
        (r"Is \{2\} \= 1\:1?{=\#1 ~a\~b\\}", "Is {2} = 1:1?", "#1", ("a~b\\",), ()),
        ("Pick two.{~%50%Ruth ~%50%Ott ~Els}", "Pick two.", "Ruth", ("Els",), ("Ott",)),
        ("Who?{=Ruth =Ott ~Els}", "Who?", "Ruth", ("Els",), ("Ott",)),
        ("Who?{=*Ruth =Babe*Ruth =R*th =The Babe}", "Who?", "The Babe", (), ("Ruth", "Babe Ruth")),
        (r"Film?{=61\*}", "Film?", "61*", (), ()),
        ("[markdown]Who hit **60**?{=*Ruth* ~`Ott`}", "Who hit 60?", "Ruth", ("Ott",), ()),
        ("Six?{\n ~ \\= 2 + 3\n = \\= 3 + 3\n}", "Six?", "= 3 + 3", ("= 2 + 3",), ()),
        ("[html]<p>A&amp;M?</p>{=<b>Yes</b> ~No}", "A&M?", "Yes", ("No",), ()),
        ("[plain]A&amp;M?{=<b> ~No}", "A&amp;M?", "<b>", ("No",), ()),
    ],
)
def test_kinds_that_can_be_played(text, question, answer, wrong, accept):
    deck = read(f"// A comment\n{text}\n")
    assert (deck.cards, deck.format) == (
        (Card(question, answer, "general", wrong, accept),),
        "gift",
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Discuss.{}", "essay"),
        ("Match.{=Mets -> NY =Cubs -> Chicago}", "matching"),
        ("Year?{#1927:5}", "range"),
        ("Year?{#1920..1930}", "range"),
        ("Who?{~%50%Ruth ~Ott ~Els}", "no one choice"),
        ("Which?{=E = mc2 ~F}", "part of an answer"),
        ("Who?{=Fed*r}", "any letters"),
        ("Who? https://example.org/a.jpg {=Ruth}", "picture"),
        ("Who?{=Ruth ~Ott", "braces"),
        ("Ruth hit {=60}\nin {=1927}", "one pair"),
        ("Sum?{=2+2=4}", "part of an answer"),
        ("Who?{=Ruth #3 ~Ott}", "part of an answer"),
        ("Who?{~Ott#x=y ~Els}", "part of an answer"),
        ("Who?{Ott ~Ruth ~Els}", "first choice"),
        ("Year?{#late}", "needs a number"),
        ('Who? <img src\\="a.png">{=Ruth}', "picture"),
    ],
)
def test_kinds_that_cannot_are_skipped(text, reason):
    deck = read(f"First?{{T}}\n\n{text}\n\nLast?{{F}}\n")
    assert len(deck.cards) == 2
    assert_skipped(deck, {3: reason})


def test_the_category_and_the_general_feedback_are_kept():
    deck = read("$CATEGORY: $course$/top/Golf\nWhich?{=Iron ~Wood ####It is metal.}\n")
    assert deck.cards == (Card("Which?", "Iron", "Golf", ("Wood",), note="It is metal."),)


def test_braces_in_a_table_do_not_make_it_gift():
    assert read("What does {T} mean?\tTap\nAnd Q?\tUntap\n").format == "csv"


def test_a_whole_question_needs_no_blank_line_after_it():
    assert answers(read("Who?{=Ruth}\n::Two::Where? {\n=Omaha\n}\nWhen?{#1927}\n")) == [
        "Ruth",
        "Omaha",
        "1927",
    ]


def test_a_doubled_slash_is_part_of_a_categorys_name():
    assert read("$CATEGORY: top/Track//Field\nWho?{=Bolt}\n").categories == {"Track/Field": 1}


def test_an_empty_short_answer_is_not_blamed_on_a_wildcard():
    assert_skipped(read("Who won? {=}\n\nWho lost? {=Ott}\n"), {1: "there is no right answer"})
