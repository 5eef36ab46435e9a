"""JSON, YAML and XML, in the shapes that quiz programs and their users give them."""

import json

import pytest
import yaml

from decks import Ambiguous, DeckError
from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, pairs, read

CARD = Card("Who won?", "Els", "general", ("Ott", "Cobb"))
CHOICES = ["Ott", "Els", "Cobb"]
DUMPS = pytest.mark.parametrize(
    "dump",
    [json.dumps, lambda data: yaml.safe_dump(data, sort_keys=False, allow_unicode=True)],
    ids=["json", "yaml"],
)


@DUMPS
@pytest.mark.parametrize(
    "record",
    [
        {"question": "Who won?", "options": CHOICES, "answer": "Els"},
        {"q": "Who won?", "choices": CHOICES, "a": "B"},
        {"question": {"text": "Who won?"}, "correctAnswer": "Els", "distractors": ["Ott", "Cobb"]},
        {"questionText": "Who won?", "answers": CHOICES, "correctIndex": 1},
        {"question": "Who won?", "options": CHOICES, "correct": [False, True, False]},
        {"question": "Who won?", "options": ["Ott", "*Els", "Cobb"]},
        {"question": "Who won?", "options": ["A) Ott", "B) Els", "C) Cobb"], "answer": "B"},
        {"question": "Who won?", "answers": dict(zip("abc", CHOICES, strict=True)), "key": "b"},
        {"question": "Who won?", "A": "Ott", "B": "Els", "C": "Cobb", "answer": "B"},
        {"question": "Who won?", "answers": {"Ott": False, "Els": True, "Cobb": False}},
        {"question": "Who won?", "options": ["1. Ott", "2. Els", "3. Cobb"], "answer": "Els"},
        {"question": "Who won?", "options": ["A)Ott", "B)Els", "C)Cobb"], "answer": "B"},
        {"question": "Who won?", "options": [[c, c == "Els"] for c in CHOICES]},
        {"question": "Who won?", "options": ["Ott", {"Els": True}, "Cobb"]},
        {"question": "Who won?", "answers": {"correct": "Els", "wrong": ["Ott", "Cobb"]}},
        {"question": {"stem": "Who won?", "choices": CHOICES}, "answerKey": "B"},
        {"question": "Who won?", "choices": {"text": CHOICES, "label": [*"ABC"]}, "answerKey": "B"},
        {
            "question": "Who won?",
            "answers": {f"answer_{n}": c for n, c in zip("abc", CHOICES, strict=True)},
            "correct_answers": {f"answer_{n}_correct": n == "b" for n in "abc"},
            "correct_answer": "answer_a",
        },
        {"question": "Who won?", "propositions": CHOICES, "réponse": "Els"},
        {"text": "Who won?", "answers": [{"text": c, "isCorrect": c == "Els"} for c in CHOICES]},
        {
            "question": "Who won?",
            "options": [{"id": 10 + n, "text": text} for n, text in enumerate(CHOICES)],
            "correctOptionId": 11,
        },
        {
            "question": "Who won?",
            "options": [{"label": n, "value": c} for n, c in zip("ABC", CHOICES, strict=True)],
            "answer": "B",
        },
    ],
)
def test_a_record_may_have_any_usual_keys(dump, record):
    deck = read(dump([record]))
    assert (deck.cards, deck.skipped) == ((CARD,), ())


GOLF, DARTS = {"question": "Who?", "answer": "Els"}, {"question": "Top?", "answer": 180}


@DUMPS
@pytest.mark.parametrize(
    "grouped",
    [
        {"Golf": [GOLF], "Darts": [DARTS]},
        {"quiz": {"Golf": {"q1": GOLF}, "Darts": {"q1": DARTS}}},
        {"Round 1: Golf": [GOLF], "Round 2: Darts": [DARTS]},
        [{"category": "Golf", "questions": [GOLF]}, {"category": "Darts", "items": [DARTS]}],
        {
            "title": "Friday",
            "rounds": [
                {"name": "Golf", "questions": [GOLF]},
                {"round": 2, "title": "Darts", "questions": [DARTS]},
            ],
        },
        {"Golf": {"Who?": "Els"}, "Darts": {"Top?": 180}},
        {"Golf": [{"Who?": "Els"}], "Darts": [{"Top?": 180}]},
        {"questions": ["Who?", "Top?"], "answers": ["Els", 180], "topics": ["Golf", "Darts"]},
        {
            key: {"0": golf, "1": darts}
            for key, golf, darts in [
                ("question", "Who?", "Top?"),
                ("answer", "Els", 180),
                ("topic", "Golf", "Darts"),
            ]
        },
        [GOLF | {"category": {"id": 1, "title": "Golf"}}, DARTS | {"categories": ["Darts", "Pub"]}],
    ],
)
def test_a_group_is_the_category_of_its_questions(dump, grouped):
    assert read(dump(grouped)).cards == (Card("Who?", "Els", "Golf"), Card("Top?", "180", "Darts"))


def test_the_title_of_the_whole_file_is_no_category_and_every_unread_key_is_named():
    deck = read(json.dumps({"title": "Friday", "data": [GOLF | {"points": 2}]}))
    assert deck.categories == {"general": 1}
    assert deck.warnings == ("the key 'title' was not read", "the key 'points' was not read")


def keyed(*keys):
    return json.dumps([{"question": f"{key}?", "options": CHOICES, "answer": key} for key in keys])


def test_the_other_records_show_whether_keys_count_from_0_or_from_1():
    assert [answers(read(keyed(1, other)))[0] for other in (0, 3)] == ["Els", "Ott"]


def test_keys_that_may_count_from_either_need_a_flag():
    with pytest.raises(Ambiguous, match="--answer-as index"):
        read(keyed(1, 2))
    assert answers(read(keyed(1, 2), answer_as="index")) == ["Els", "Cobb"]


def test_a_list_of_answers_is_accepted_only_if_it_may_be_spellings():
    lists = [["Ernie Els", "Els", "Big Easy"], CHOICES]
    deck = read("\n".join(json.dumps({"question": f"{a[0]}?", "answers": a}) for a in lists))
    assert (deck.cards[0].accept, "each is taken" in deck.warnings[0]) == (
        ("Els", "Big Easy"),
        True,
    )
    assert_skipped(deck, {2: "choices or spellings"})


def test_a_record_with_a_picture_is_skipped():
    deck = read(json.dumps([GOLF | {"image": "https://example.org/7"}, DARTS | {"image": None}]))
    assert_skipped(deck, {1: "picture"})
    assert answers(deck) == ["180"]


def test_a_list_of_lists_is_a_table():
    assert pairs(read('[["Answer", "Question"], ["Els", "Who?"]]')) == [("Who?", "Els")]


def test_yaml_keeps_what_was_typed_without_quotes():
    deck = read(
        "- question: Finish this: drive for show\n  answer: no\n"
        "- question: Who?\n  answer: Ruth #3\n"
        "- question: How far?\n  choices: [5,000, 10,000, 010]\n  answer: 10,000\n"
    )
    assert pairs(deck)[:2] == [("Finish this: drive for show", "no"), ("Who?", "Ruth #3")]
    assert deck.cards[2] == Card("How far?", "10,000", "general", ("5,000", "010"))


def test_broken_yaml_is_refused_with_its_line():
    with pytest.raises(DeckError, match="line 3: this is not YAML"):
        read("- question: Who?\n  answer: [Els\n- question: Top?\n  answer: 180\n")


def moodle(kind, *choices, text="Who won?"):
    listed = "".join(f'<answer fraction="{n}"><text>{t}</text></answer>' for t, n in choices)
    asked = f'<questiontext format="html"><text><![CDATA[<p>{text}</p>]]></text></questiontext>'
    return f'<question type="{kind}"><name><text>One</text></name>{asked}{listed}</question>\n'


def test_moodles_xml():
    deck = read(
        '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
        + moodle("multichoice", ("Ott", 0), ("Els", 100), ("Cobb", -50))
        + '<question type="category"><category><text>top/Golf</text></category></question>\n'
        + moodle("truefalse", ("true", 0), ("false", 100), text="Par is&nbsp;ten.")
        + moodle("shortanswer", ("*Els", 100), ("Ernie", 100), ("*", 0), text="Who?")
        + moodle("essay")
        + moodle("multichoice", ("Ott", 100), text='<img src="a.png">')
        + "</quiz>"
    )
    assert deck.cards == (
        CARD,
        Card("Par is ten.", "False", "Golf", ("True",)),
        Card("Who?", "Ernie", "Golf", accept=("Els",)),
    )
    assert_skipped(deck, {7: "essay", 8: "picture"})


def test_other_xml_is_read_by_the_names_of_its_elements():
    deck = read(
        '<quiz><round name="Golf"><item><question>Who <b>won</b>?</question><option>Ott</option>'
        '<option correct="true">Els</option></item></round></quiz>'
    )
    assert deck.cards == (Card("Who won?", "Els", "Golf", ("Ott",)),)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('<?xml version="1.0"?><!DOCTYPE q [<!ENTITY a "aa">]><quiz>&a;</quiz>', "entities"),
        ("<quiz>\n<question>\n</quiz>", "line 3 is broken XML"),
        ("<q>" * 100 + "</q>" * 100, "nested"),
    ],
)
def test_xml_that_is_broken_or_may_swell_is_refused(text, reason):
    with pytest.raises(DeckError, match=reason):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        'const quiz = [\n  {\n    question: "Who?",\n    answer: "Els",\n  },\n];\n',
        "[{'question': 'Who?', 'answer': 'Els'}]",
    ],
)
def test_a_list_from_a_program_is_read_as_yaml(text):
    assert pairs(read(text)) == [("Who?", "Els")]


def test_toml_is_refused_and_not_read_as_a_typed_quiz():
    with pytest.raises(DeckError, match="TOML"):
        read('[[questions]]\nquestion = "Who?"\nanswer = "Els"\n')


def test_a_list_is_one_answer_if_the_question_asks_for_as_many():
    records = [
        {"question": "Name the three events.", "answer": ["Swim", "bike", "run"]},
        {"question": "Who won two majors?", "answer": ["Ernie Els", "The Big Easy"]},
        {"question": "Who?", "answer": {"value": "Ruth", "aliases": ["The Babe"]}},
    ]
    assert [(card.answer, card.accept) for card in read(json.dumps(records)).cards] == [
        ("Swim, bike and run", ()),
        ("Ernie Els", ("The Big Easy",)),
        ("Ruth", ("The Babe",)),
    ]


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ({"question": "Who?", "first": "Ott", "second": "Els", "answer": "first"}, "names a key"),
        (
            {"question": "Sort them.", "type": "jumble", "choices": [["Ott", 1], ["Els", 1]]},
            "jumble",
        ),
    ],
)
def test_a_record_with_no_answer_to_show_is_skipped(record, reason):
    assert_skipped(read(json.dumps([record])), {1: reason})


def test_labels_are_taken_off_the_choices_of_moodles_xml():
    deck = read(
        '<quiz><question type="multichoice"><questiontext><text>Who won?</text></questiontext>'
        + "".join(
            f'<answer fraction="{100 * (c == "Els")}"><text>{n}) {c}</text></answer>'
            for n, c in zip("abc", CHOICES, strict=True)
        )
        + "</question></quiz>"
    )
    assert deck.cards == (CARD,)
