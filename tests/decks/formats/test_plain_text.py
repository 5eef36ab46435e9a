"""Quizzes as people type them, in plain text and Markdown."""

import pytest

from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, pairs, read

CARDS = [
    ("Who won the Open in 2002?", "Ernie Els"),
    ("Name the club for a bunker.", "Sand wedge"),
    ("In darts, what is the top score?", "180"),
]
MULTIPLE = (
    Card("Who won in 2002?", "Els", "general", ("Woods", "Singh")),
    Card("Which is a club?", "Iron", "general", ("Bat", "Cue")),
)


def typed(style, cards=CARDS):
    return "".join(style.format(n=n, q=q, a=a) for n, (q, a) in enumerate(cards, 1))


@pytest.mark.parametrize("title", ["", "Friday quiz\n", "# The Swan, March\n\n"])
@pytest.mark.parametrize(
    "style",
    [
        "{q}\n{a}\n",
        "{q}\n{a}\n\n",
        "{q}\n\n{a}\n\n",
        "{n}. {q}\n{a}\n",
        "{n}) {q}\n   → {a}\n",
        "{n}. {q} {a}\n",
        "{q} {a}\n",
        "{n}. {q} – {a}\n",
        "{n}. {q} ({a})\n",
        "{n}. {q} **{a}**\n",
        "{n}. {q} (2 points) Answer: {a}\n",
        "Q: {q} A: {a}\n",
        "Q. {q}\nA. {a}\n\n",
        "Q{n}: {q}\nA{n}: {a}\n",
        "Question {q}\nAnswer {a}\n\n",
        "Question {n}\n{q}\nAnswer:\n{a}\n\n",
        "Frage: {q}\nAntwort: {a}\n\n",
        "**Q:** {q}\n**A:** {a}\n\n",
        "**{n}. {q}**\n\n*Answer: {a}*\n\n---\n\n",
        "* {q}\n  * {a}\n",
        "- {q} **{a}**\n",
        "Q{n} - {q}\nA{n} - {a}\n\n",
        "{n}.{q}\nAns:- {a}\n",
        "Que {n}. {q}\nAns) {a}\n",
        "Question {n} of 3\n{q}\nShow answer\n{a}\n\n",
        "Question #{n}: {q}\nAnswer #{n}: {a}\n",
        "Question\n{q}\nAnswer\n{a}\n\n",
        "{n}/ {q}\nA = {a}\n",
        "{n}\ufe0f\u20e3 {q}\n👉 {a}\n\n",
        "{n}. {q}\n{n}. {a}\n",
        "{q} #card\n{a}\n\n",
        "## Q{n}. {q}\n\n<details>\n<summary>Show answer</summary>\n\n{a}\n</details>\n\n",
    ],
)
def test_an_answer_may_stand_on_the_same_line_or_below(title, style):
    deck = read(title + typed(style))
    assert deck.cards == tuple(Card(*card, "general") for card in CARDS)
    assert (deck.skipped, deck.warnings, deck.format) == ((), (), "text")


@pytest.mark.parametrize(
    "style",
    [
        "{n}. {q}\na) {0}\n*b) {1}\nc) {2}\n",
        "{n}. {q}\n  A. {0}\n  B. {1} ✓\n  C. {2}\n\n",
        "{q}\n(a) {0} (b) {1} (correct) (c) {2}\n\n",
        "{n}. {q} a) {0} b) {1}* c) {2}\n",
        "{n}. {q} A. {0} B. {1} C. {2} (Answer: B)\n",
        "{q}\nA) {0}  B) {1}\nC) {2}\nThe answer is B\n",
        "{n}.\t{q}\na.\t{0}\nb.\t{1}\nc.\t{2}\nANS: B\n",
        "**{n}. {q}**\n- A) {0}\n- B) {1}\n- C) {2}\n\n**Answer: B) {1}**\n\n",
        "Q: {q}\nA) {0}\nB) {1}\nC) {2}\nA: B\n\n",
        "{q}\n1. {0}\n2. {1}\n3. {2}\nAnswer: 2\n\n",
        "### {q}\n\n- [ ] {0}\n- [x] {1}\n- [ ] {2}\n\n",
        "{n}. {q}\n   - {0}\n   - **{1}**\n   - {2}\n",
        "{q}\n- {0}\n+ {1}\n- {2}\n\n",
        "{q}\n{0}\n*{1}\n{2}\n\n",
        "{q}\n{0}\n{1}\n{2}\nAnswer: {1}\n\n",
        "Question: {q}\nOptions: {0}, {1}, {2}\nCorrect answer: {1}\n\n",
        "{n}. {q}\n(i) {0}\n(ii) {1}\n(iii) {2}\nAnswer: (ii)\n\n",
        "{n}. {q} (1) {0} (2) {1} (3) {2}\nAnswer: 2\n",
        "{n}. {q}\nA {0}\nB {1}\nC {2}\nAnswer: B\n\n",
        "Q{n}. {q}\nOption A: {0}\nOption B: {1}\nOption C: {2}\nCorrect option: Option B\n\n",
        "{n}. {q}\n[A] {0} [B] {1} [C] {2}\nAns. [B]\n",
        "{n}. {q} (b)\na) {0}\nb) {1}\nc) {2}\n",
        "### {q}\n\n1. [ ] {0}\n1. [x] {1}\n1. [ ] {2}\n\n",
        "{n}. {q}\n☐ {0}\n☑ {1}\n☐ {2}\n\n",
        "{q} ({0} / {1}* / {2})\n",
        "{q} [{0}, *{1}, {2}]\n",
        "{n}. {q}\nA) {0}\nB) {1}\nC) {2}\nANSWER: B\nPOINT: 1\n",
    ],
)
def test_choices_may_stand_below_or_on_one_line_and_be_marked_or_named(style):
    deck = read(
        "".join(
            style.format(card.wrong[0], card.answer, card.wrong[1], n=n, q=card.question)
            for n, card in enumerate(MULTIPLE, 1)
        )
    )
    assert (deck.cards, deck.skipped) == (MULTIPLE, ())


@pytest.mark.parametrize(
    "sheet",
    [
        "\nAnswers\n\n1. Ernie Els\n2. Sand wedge\n3. 180\n",
        "## Answer key\n1) **Ernie Els**\n2) Sand wedge\n3) 180\n",
        "\nANSWERS: 1. Ernie Els 2. Sand wedge 3. 180\n",
        "\nSolutions:\nA1 Ernie Els\nA2 Sand wedge\nA3 180\n",
        "\nAnswers\nErnie Els\nSand wedge\n180\n",
        "\nAnswers:\n1 Ernie Els\n2 Sand wedge\n3 180\n",
        "\nAnswers: Ernie Els, Sand wedge, 180\n",
        "\nQuiz answers below!\n\n1. Ernie Els\n2. Sand wedge\n3. 180\n",
        "\n## Answers\n\n| # | Answer |\n|---|---|\n" + typed("| {n} | {a} |\n"),
        "\n1. Ernie Els\n2. Sand wedge\n3. 180\n",
        "\nAnswers\n" + typed("{n}. {q} {a}\n"),
    ],
)
def test_the_answers_may_follow_on_a_sheet(sheet):
    deck = read(typed("{n}. {q}\n") + sheet)
    assert (pairs(deck), deck.skipped) == (CARDS, ())


@pytest.mark.parametrize("sheet", ["1-B, 2-A", "1B 2A", "1. b\n2. Iron"])
def test_a_sheet_may_name_choices(sheet):
    questions = "1. Who won in 2002?\na) Woods b) Els c) Singh\n2. Which is a club?\n"
    assert read(f"{questions}a) Iron b) Bat c) Cue\n\nAnswer key\n{sheet}\n").cards == MULTIPLE


GOLF = "Round 1: Golf\n1. Who won?\n2. Name a long club.\n\n"
DARTS = "Round 2: Darts\n1. Name the top score.\n2. What is the bull?\n\n"
FOR_GOLF, FOR_DARTS = "1. Els\n2. Driver\n\n", "1. 180\n2. 50\n\n"


@pytest.mark.parametrize(
    "text",
    [
        f"{GOLF}Answers\n{FOR_GOLF}{DARTS}Answers\n{FOR_DARTS}",
        f"{GOLF}{DARTS}Answers\n{FOR_GOLF}{FOR_DARTS}",
        f"{GOLF}{DARTS}Answers\n\nRound 1\n{FOR_GOLF}Round 2\n{FOR_DARTS}",
        f"{GOLF}{DARTS}Answers\n\nDarts\n{FOR_DARTS}Golf\n{FOR_GOLF}",
        f"{GOLF}{DARTS}Round 2 answers\n{FOR_DARTS}Answers to round 1\n{FOR_GOLF}",
        f"{GOLF}{DARTS}Answers\n1. Els\n2. Driver\n3. 180\n4. 50\n",
        f"{GOLF}{DARTS}Answers\nRound 1: 1. Els 2. Driver\nRound 2: 1. 180 2. 50\n",
    ],
)
def test_each_round_gets_its_own_answers(text):
    deck = read(text)
    assert (answers(deck), deck.skipped) == (["Els", "Driver", "180", "50"], ())
    assert deck.categories == {"Golf": 2, "Darts": 2}


def test_a_sheet_that_stops_short_gives_no_answer_to_the_wrong_question():
    deck = read(typed("{n}. {q}\n") + "\nAnswers\n1. Ernie Els\n2. 180\n")
    assert_skipped(deck, dict.fromkeys([1, 2, 3], "one answer for each"))


def test_a_gap_in_a_sheet_costs_one_question():
    deck = read(typed("{n}. {q}\n") + "\nAnswers\n1. Ernie Els\n3. 180\n")
    assert pairs(deck) == [CARDS[0], CARDS[2]]
    assert_skipped(deck, {2: "no answer"})


@pytest.mark.parametrize(
    "heading",
    [
        "Round 1 - {}\n",
        "{} questions\n",
        "## {}\n",
        "{}\n\n",
        "Category: {}\n",
        "=== {} ===\n",
        "ROUND ONE – {} (10 points)\n",
        "### ⛳ Round 1: {}\n",
    ],
)
def test_a_rounds_heading_is_its_category(heading):
    rounds = [
        heading.format(name) + f"1. Who won at {name}?\nOtt\n\n" for name in ("Golf", "Darts")
    ]
    deck = read("Pub quiz\n\n" + "".join(rounds))
    assert (deck.categories, deck.skipped) == ({"Golf": 1, "Darts": 1}, ())


@pytest.mark.parametrize("style", ["{n}. {q}\n{a}\n", "{q}\n{a}\n"])
@pytest.mark.parametrize(
    "answer",
    ["7 - 3", "1. FC Köln", "A. J. Foyt", "C. Young", "Round 8", "3:59.4", "42.195", "love"],
)
def test_an_answer_may_look_like_a_label_or_a_heading(style, answer):
    cards = [CARDS[0], ("What was it?", answer), CARDS[2]]
    assert pairs(read(typed(style, cards))) == cards


@pytest.mark.parametrize(
    ("middle", "reason"),
    [
        ("Who?", "no answer"),
        ("Who?\nOtt\nEls\nCobb", "several lines"),
        ("Who?\na) Ott\nb) Els", "no choice is marked"),
        ("Who?\n*a) Ott\nb) Els\nAnswer: B", "names another"),
        ("Who?\na) Ott\nb) Els\nAnswer: C", "not one of the choices"),
        ("Who?\nAnswer: Ott\nAnswer: Els", "two answers"),
        ("Who is ![this](a.png)?\nOtt", "picture"),
    ],
)
def test_a_question_in_doubt_is_skipped_and_takes_no_other_with_it(middle, reason):
    deck = read(f"Where?\nOmaha\n\n{middle}\n\nWhen?\n1927\n\nHow?\nFast\n")
    assert_skipped(deck, {4: reason})
    assert answers(deck) == ["Omaha", "1927", "Fast"]


def test_a_hint_after_a_question_is_not_its_answer():
    deck = read("1. Who won?\n2. Where? Be exact.\n3. When? (year)\n4. How?\n5. Why?\n")
    assert (deck.cards, len(deck.skipped)) == ((), 5)


def test_a_key_whose_choices_are_missing_is_not_an_answer():
    deck = read("Who?\nA) Ott\nB) Els\nAnswer: B\n\nWhere?\nAnswer: A\n")
    assert_skipped(deck, {6: "there are none"})


def test_a_question_may_run_over_several_lines():
    deck = read(
        "1. In the final of 1966, played at\nWembley, who scored three?\nAnswer: Hurst\n\n"
        "2. Pelé won three cups.\nWhich was his last?\nAnswer: 1970\nNote: In Mexico.\n"
    )
    assert deck.cards == (
        Card("In the final of 1966, played at Wembley, who scored three?", "Hurst", "general"),
        Card("Pelé won three cups. Which was his last?", "1970", "general", note="In Mexico."),
    )


def test_the_colon_of_an_instruction_does_not_start_the_answer():
    deck = read("1. True or false: golf has holes. True\n2. True or false: darts fly. False\n")
    assert pairs(deck)[0] == ("True or false: golf has holes.", "True")


def test_an_explanation_after_a_key_is_the_note():
    deck = read("Who?\nA. Ott\nB. Els\nAnswer: B. Els - in a play-off.\n")
    assert deck.cards == (Card("Who?", "Els", "general", ("Ott",), note="in a play-off."),)


@pytest.mark.parametrize(
    "text",
    [
        "I. Who?\nEls\nII. Which club?\nIron\n",
        "a) Who? Els\nb) Which club? Iron\n",
        "Q: Who? A: Els Q: Which club? A: Iron\n",
        "1. Who?\nAnswer: Els\nTie-breaker: Which club?\nAnswer: Iron\n",
        "1. Who? ________\n2. Which club? ......\n\nAnswers\n1. Els\n2. Iron\n",
        "Who?*Els\nWhich club?*Iron\n",
    ],
)
def test_nothing_that_stands_round_a_question_ends_up_in_it(text):
    deck = read(text)
    assert (pairs(deck), deck.skipped) == ([("Who?", "Els"), ("Which club?", "Iron")], ())


def test_a_remark_among_numbered_questions_is_no_card():
    questions = typed("{n}. {q} - {a}\n")
    deck = read(
        f"Friday quiz\nHosted by Sam - doors at 7\n\n{questions}\nHalf time - get a drink\n"
    )
    assert pairs(deck) == CARDS
    assert deck.categories == {"general": 3}
    assert_skipped(deck, {8: "no question"})


def test_choices_in_brackets_are_not_the_answer():
    deck = read("1. Who? (Ott/Els/Cobb)\n2. Is it? (True/False)\n3. When? (6/5/1954)\n")
    assert answers(deck) == ["6/5/1954"]


def test_an_answer_may_say_what_else_to_accept():
    deck = read("1. Who?\nAnswer: Ernie Els (accept Big Easy or Ernest)\nWrong: Ott, Cobb, Ruth\n")
    wrong, accept = ("Ott", "Cobb", "Ruth"), ("Big Easy", "Ernest")
    assert deck.cards == (Card("Who?", "Ernie Els", "general", wrong, accept),)


@pytest.mark.parametrize("picture", ["[picture 1]", "(see image)", "https://imgur.com/a1"])
def test_a_question_that_points_at_a_picture_is_skipped(picture):
    deck = read(f"1. Who is this? {picture}\nAnswer: Els\n2. Which club?\nAnswer: Iron\n")
    assert_skipped(deck, {1: "picture"})
