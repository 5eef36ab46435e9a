"""What holds for every format."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decks import DeckError
from tests.decks.files import answers, assert_skipped, pairs, read

TEMPLATES = {
    "sideline": ("sideline trivia deck 1\n", "\nquestion: {}\nanswer: {}\n"),
    "json": ("", '{{"question": "{}", "answer": "{}"}}\n'),
    "csv": ("question,answer\n", "{},{}\n"),
    "anki": ("#separator:tab\n", "{}\t{}\n"),
    "quizlet": ("", "{}\t{};"),
    "opentdb": ("", '{{"question": "{}", "correct_answer": "{}", "incorrect_answers": []}}\n'),
    "opentriviaqa": ("", "#Q {}\n^ {}\n\n"),
    "red": ("", "{}:\n- {}\n"),
    "gift": ("", "{}{{={}}}\n\n"),
    "aiken": ("", "{}\nA. {}\nB. Nobody\nANSWER: A\n\n"),
    "text": ("", "Q: {}\nA: {}\n\n"),
    "yaml": ("", "- question: {}\n  answer: {}\n"),
    "xml": ("<quiz>\n", "<item><question>{}</question><answer>{}</answer></item>\n"),
}
CARDS = [("Who is “O Rei”?", "Pelé"), ("Who won in Köln?", "Müller"), ("How many?", "3")]


def written(name, cards=CARDS):
    first, card = TEMPLATES[name]
    return first + "".join(card.format(*pair) for pair in cards) + "</quiz>" * (name == "xml")


SAVINGS = {
    "utf-8": str.encode,
    "marked": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "from DOS": lambda text: text.encode() + b"\x1a",
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "padded": lambda text: f"\n \n{text}\n \n".encode(),
    "from a chat": lambda text: f"```text\n{text}\n```\n".encode(),
    "from a web page": lambda text: text.replace("won in", "won\xa0in").encode(),
}


@pytest.mark.parametrize("name", TEMPLATES)
def test_every_way_of_saving_gives_the_same_cards(name):
    for saving, save in SAVINGS.items():
        deck = read(save(written(name)))
        assert (pairs(deck), deck.skipped, deck.format) == (CARDS, (), name), saving


@pytest.mark.parametrize(
    ("encoding", "question", "answer"),
    [
        ("cp1251", "Кто выиграл чемпионат мира по футболу в прошлом году?", "Сборная Аргентины"),
        ("cp932", "野球の試合は何回まで行われますか?", "九回までです"),
    ],
)
def test_another_script_is_detected(encoding, question, answer):
    deck = read(written("csv", [(question, answer)]).encode(encoding))
    assert pairs(deck) == [(question, answer)]


def test_a_last_letter_is_not_taken_for_the_end_of_file_mark():
    cards = [("Какой клуб из Москвы играет в красном?", "СПАРТАК")]
    data = codecs.BOM_UTF16_BE + written("csv", cards).rstrip().encode("utf-16-be")
    assert data.endswith(b"\x1a")
    assert pairs(read(data)) == cards


def test_a_guessed_encoding_is_stated_and_can_be_overruled():
    data = written("csv", [("Kdo?", "Dvořák")]).encode("cp1250")
    assert "read as Windows-1250: if 'Dvořák' on line 2" in read(data).warnings[0]
    assert answers(read(data, encoding="windows-1250")) == ["Dvořák"]
    for encoding in ("utf-8", "klingon"):
        with pytest.raises(DeckError, match="encoding"):
            read(data, encoding=encoding)


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_question_repeated_with_different_answers_is_skipped_each_time(name):
    deck = read(written(name, [("Who?", "Ruth"), ("How?", "Fast"), ("WHO?", "Cobb")]))
    assert answers(deck) == ["Fast"]
    assert ["different answers" in skip.reason for skip in deck.skipped] == [True, True]


@pytest.mark.parametrize("name", TEMPLATES)
def test_too_many_questions_are_refused(name, monkeypatch):
    monkeypatch.setattr("decks.limits.MAX_ROWS", 50)
    with pytest.raises(DeckError, match="at most 50 questions"):
        read(written(name, [(f"Q{n}?", n) for n in range(51)]))


def test_cards_that_the_engine_would_refuse_are_skipped_and_the_rest_made_plain():
    deck = read(
        "question,answer,wrong,category\nWho?,\x1b[32mRuth\0\x1b,,Golf\nWho?,Ruth,,Golf\n"
        f"Same?,Ott,Ott,\nLong?,{'x' * 201},,\n,Els,,\nAnd?,[/ 山田,,GOLF\n"
    )
    assert_skipped(
        deck, {3: "repeats line 2", 4: "both right and wrong", 5: "200", 6: "no question"}
    )
    assert (answers(deck), deck.categories) == (["Ruth", "[/ 山田"], {"Golf": 2})


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"<!DOCTYPE html>\n<p>Sorry,gone</p>", "web page"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "not text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "save it as xlsx"),
        ("Who?,Ruth".encode("utf-16")[:-1], "cut short"),
    ],
)
def test_what_is_no_deck_is_refused(data, reason):
    with pytest.raises(DeckError, match=reason):
        read(data)


@settings(max_examples=300)
@given(
    st.sampled_from(sorted(TEMPLATES)),
    st.lists(
        st.tuples(
            st.integers(0, 150),
            st.integers(0, 9),
            st.text('\n\t ,;:"{}[]#=~\\-*&?1Aé\0', max_size=3),
        ),
        max_size=4,
    ),
)
def test_a_damaged_file_gives_playable_cards_or_one_clear_line(name, edits):
    text = written(name)
    for place, length, insert in edits:
        text = text[:place] + insert + text[place + length :]
    try:
        faults = [card.fault() for card in read(text).cards]
    except DeckError as error:
        faults = [not str(error).isprintable()]
    assert not any(faults)


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
def test_excels_old_kinds_of_csv_ask_for_their_encoding(encoding):
    data = written("csv", CARDS[1:]).encode(encoding)
    assert "--encoding" in read(data).warnings[0]
    assert pairs(read(data, encoding=encoding)) == CARDS[1:]


def test_a_short_file_from_central_europe_is_not_taken_for_a_western_one():
    cards = [("Kdo vyhrál Zlatý míč v roce 2003?", "Pavel Nedvěd")]
    assert pairs(read(written("csv", cards).encode("cp1250"))) == cards


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_mix_of_utf_8_and_windows_1252_is_read_once_the_latter_is_named(name):
    data = written(name).encode().replace("é".encode(), b"\xe9")
    assert pairs(read(data, encoding="windows-1252")) == CARDS


@pytest.mark.parametrize("name", ["sideline", "json"])
@pytest.mark.parametrize("text", ["<meta charset=koi8-r>", "coding: latin-1", "+AGE-", "~{x~}"])
@pytest.mark.parametrize("answer", ["Pelé", "Ruth"])
def test_no_words_in_a_card_change_the_encoding_of_an_export(name, text, answer):
    cards = [(f"What is {text}?", answer)]
    assert pairs(read(written(name, cards))) == cards


def test_accents_that_another_program_garbled_are_mended_with_a_warning():
    cards = [("Who’s “O Rei", "Pelé"), ("Where?", "SÃO PAULO")]
    garbled = written("csv", cards[:1]).encode().decode("cp1252") + "Where?,SÃO PAULO\n"
    deck = read(garbled)
    assert (pairs(deck), "line 2" in deck.warnings[0]) == (cards, True)
    assert answers(read(garbled, encoding="utf-8"))[0] == "PelÃ©"


def test_a_lost_letter_is_mentioned():
    assert "line 2 has lost" in read(written("csv", [("Who?", "Pel\ufffd")])).warnings[0]


def test_a_file_that_turns_into_utf_16_is_refused():
    with pytest.raises(DeckError, match="part of the file"):
        read(written("csv").encode() + "Where?,Omaha\nWhen?,1927\n".encode("utf-16-le"))


@pytest.mark.parametrize("again", ["Who’s Pelé?", "Who's Pele\u0301?", "Who's Pelé"])
def test_a_repeat_is_seen_through_quotes_accents_and_a_missing_question_mark(again):
    deck = read(written("csv", [("Who's Pelé?", "A striker"), (again, "A keeper")]))
    assert_skipped(deck, {2: "different answers", 3: "different answers"})


@pytest.mark.parametrize(
    "name", ["csv", "quizlet", "opentriviaqa", "aiken", "text", "json", "yaml"]
)
def test_no_html_entity_ends_up_in_a_card(name):
    cards = [("Who is O&#039;Neal?", "Pel&eacute;"), ("A &amp;amp; M?", "&pound;")]
    text = written(name, cards) if name != "quizlet" else "\n\n".join(map("\t".join, cards))
    assert pairs(read(text)) == [("Who is O'Neal?", "Pelé"), ("A & M?", "£")]


@pytest.mark.parametrize("name", ["csv", "anki", "opentdb", "red", "aiken", "text", "json", "yaml"])
def test_a_question_with_a_link_to_a_picture_is_skipped(name):
    deck = read(written(name, [*CARDS, ("Who is https://example.org/a.png ?", "Ott")]))
    assert (pairs(deck), "picture" in deck.skipped[0].reason) == (CARDS, True)


def test_an_accent_that_is_kept_apart_is_joined_to_its_letter():
    assert answers(read(written("csv", [("Who?", "Pele\u0301")]))) == ["Pelé"]
