from tests.tui.games.skate.playing import BUILT_IN
from tui.games.skate.board.sign import Sign, sign

LONG = "switch kickflip down the stairs, with jazz hands"


def test_letters_are_drawn_in_half_blocks():
    assert sign("Hi!", 80, 3).rows == ["▄ ▄ ▄▄▄ ▄", "█▄█  █  █", "█ █ ▄█▄ ▄"]


def test_type_doubles_where_there_is_room():
    assert [len(sign("ollie", width, 6).rows) for width in (37, 38)] == [3, 6]


def test_what_does_not_fit_goes_on_in_small_type_from_a_comma():
    assert sign(LONG, 78, 9).rest == ""
    assert sign(LONG, 78, 6).rest == "with jazz hands"
    assert sign(LONG, 78, 3).rest == "down the stairs, with jazz hands"


def test_no_word_is_lost_to_a_character_that_the_face_lacks():
    assert sign("Café", 78, 3) == sign("cafe", 78, 3)
    assert sign("ollie 階段 [/", 78, 6).rest == "階段 [/"
    assert sign("階段", 78, 6) == Sign(rest="階段")


def test_every_built_in_card_can_be_set_large_on_the_smallest_screen():
    assert not [card for card in BUILT_IN if sign(card.words or card.name, 78, 6).rest]
