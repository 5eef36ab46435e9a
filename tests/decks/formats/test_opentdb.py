import base64
import json
from urllib.parse import quote

import pytest

from decks import DeckError
from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, read


def record(encode=str, **changes):
    texts = {"type": "multiple", "category": "Sports", "question": 'Who is "O Rei"?'}
    texts |= {"correct_answer": "Pelé ", "difficulty": "easy"}
    encoded = {key: encode(text) for key, text in texts.items()}
    return encoded | {"incorrect_answers": [encode("Zico"), encode("A&M")]} | changes


def entities(text):
    return text.replace("&", "&amp;").replace('"', "&quot;").replace("é", "&eacute;")


CARD = Card('Who is "O Rei"?', "Pelé", "Sports", ("Zico", "A&M"))


@pytest.mark.parametrize(
    "encode", [entities, quote, lambda t: base64.b64encode(t.encode()).decode()]
)
def test_each_encoding_of_the_api_is_decoded(encode):
    deck = read(json.dumps({"response_code": 0, "results": [record(encode)]}))
    assert (deck.cards, deck.format) == ((CARD,), "opentdb")


@pytest.mark.parametrize("wrapped", [[record()], record(), [{"results": [record()]}]])
@pytest.mark.parametrize("indent", [None, 0, 2])
def test_records_are_found_however_they_are_wrapped(wrapped, indent):
    assert read(json.dumps(wrapped, indent=indent)).cards == (CARD,)


def test_numbers_and_bare_ampersands_stay_as_typed():
    text = '[{"question": "R&regional?", "correct_answer": 9.50, "incorrect_answers": [1e3, true]}]'
    assert read(text).cards == (Card("R&regional?", "9.50", "general", ("1e3", "true")),)


def test_a_bad_record_is_skipped_with_the_line_on_which_it_opens():
    records = [record(question='A "}{" sign?'), record(correct_answer=None), record(question={})]
    deck = read(json.dumps({"results": records}, indent=1))
    assert answers(deck) == ["Pelé"]
    assert_skipped(deck, {14: "no right answer", 25: "must be text"})


def test_a_cut_document_is_refused_with_its_line():
    with pytest.raises(DeckError, match="line 5 is broken JSON"):
        read(json.dumps([record()], indent=1)[:70], format="opentdb")


def test_endless_nesting_is_refused():
    with pytest.raises(DeckError, match="nested"):
        read("[" * 100_000, format="opentdb")


def test_several_replies_may_be_pasted_into_one_file():
    replies = [json.dumps({"results": [record(question=f"{n}?")]}, indent=1) for n in (1, 2)]
    assert answers(read("// Two calls\n" + "\n".join(replies))) == ["Pelé", "Pelé"]


@pytest.mark.parametrize(
    ("code", "words"), [(1, "too few"), (5, "too many requests"), (9, "error")]
)
def test_a_reply_that_is_an_error_says_so(code, words):
    assert_skipped(read(json.dumps({"response_code": code, "results": []})), {1: words})
