import pytest

from decks import DeckError
from engine.trivia.cards import Card
from tests.decks.files import answers, assert_skipped, pairs, read


@pytest.mark.parametrize(
    ("name", "sign"),
    [("tab", "\t"), ("Comma", ","), ("semicolon", ";"), ("pipe", "|"), ("space", " "), (":", ":")],
)
def test_the_settings_name_the_separator_and_the_columns_that_are_not_fields(name, sign):
    row = sign.join(['"a#1"', "Basic", '"Sport::Golf"', '"Two under?"', "Eagle", "easy"])
    settings = "#guid column:1\n#notetype column:2\n#deck column:3\n#tags column:6\n"
    deck = read(f"#separator:{name}\n#html:false\n{settings}{row}\n")
    assert deck.cards == (Card("Two under?", "Eagle", "Golf"),)
    assert (deck.format, deck.warnings) == ("anki", ())


def test_html_is_read_only_if_the_file_says_that_it_is_html():
    row = '"<b>Who</b> is<br><span style=""color: red"">A&amp;M</span>?"\t3 &lt; 4&nbsp;<x>\n'
    assert pairs(read(f"#separator:tab\n#html:true\n{row}")) == [("Who is A&M?", "3 < 4 <x>")]
    assert answers(read(f"#separator:tab\n#html:false\n{row}")) == ["3 &lt; 4&nbsp;<x>"]


def test_an_old_export_is_known_by_its_markup():
    assert pairs(read("Two<br>under?\tEagle&nbsp;\n")) == [("Two under?", "Eagle")]


def test_one_gap_can_be_played_but_not_two_or_a_picture():
    deck = read(
        "#separator:tab\n#html:true\n{{c1::Ruth::who}} hit 60.\tIn 1927.\n"
        '{{c1::Ruth}} and {{c2::Gehrig}}\t\n"Who? <img src=""a.jpg"">"\tOtt\nWhere?\n'
    )
    assert deck.cards == (Card("_____ hit 60.", "Ruth", "general", note="In 1927."),)
    assert_skipped(deck, {4: "one gap", 5: "picture", 6: "no right answer"})


def test_further_fields_are_mentioned():
    assert "only two fields" in read("#separator:tab\nWho?\tRuth\t1927\n").warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        "#separator:tab\n#columns:Back\tFront\n<b>Ruth</b>\tWho?\n",
        "#separator:tab\nFront\tBack\nWho?\tRuth\n",
        "#separator:Comma,,\n#html:true,,\n#tags column:3,,\nWho?,<b>Ruth</b>,easy\n",
        "#separator:tab\n#html:true\nWho?;<b>Ruth</b>\n",
        "#separator:tab\n#html:true\nWho?\t<style>b {}</style>Who?<hr id=answer>Ruth<!-- x -->\n",
    ],
    ids=["named columns", "header", "padded", "another separator", "export of cards"],
)
def test_the_two_sides_are_found(text):
    deck = read(text)
    assert (pairs(deck), deck.skipped, deck.warnings) == ([("Who?", "Ruth")], (), ())


def test_numbered_notes_need_their_columns_named():
    text = "#separator:tab\n#html:true\n1\tWho?\t<b>Ruth</b>\n"
    with pytest.raises(DeckError, match="--columns"):
        read(text)
    assert pairs(read(text, columns=("skip", "question", "answer"))) == [("Who?", "Ruth")]


def test_a_first_note_may_open_with_a_number_sign():
    assert pairs(read("#separator:tab\n# Mine\n#1 pick?\tEwing\n")) == [("#1 pick?", "Ewing")]


def test_each_export_in_a_file_has_its_own_settings():
    deck = read(
        "#separator:tab\nWho?\tRuth\n#separator:pipe\n#deck column:1\nGolf|Par?|4\nGolf|?\n"
    )
    assert deck.cards == (Card("Who?", "Ruth", "general"), Card("Par?", "4", "Golf"))
    assert_skipped(deck, {6: "no right answer"})


def test_a_hidden_part_of_a_picture_cannot_be_played():
    deck = read("#separator:tab\n{{c1::image-occlusion:rect:left=.1}}\t<img src=a.png>\n")
    assert_skipped(deck, {2: "picture"})
