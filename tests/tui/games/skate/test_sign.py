from tests.tui.games.skate.playing import BUILT_IN
from tui.games.skate.board.sign import sign

LONG = "switch kickflip down the stairs, with jazz hands"


def test_letters_are_drawn_in_half_blocks():
    assert sign("Hi!", 80, 3) == ["▄ ▄ ▄▄▄ ▄", "█▄█  █  █", "█ █ ▄█▄ ▄"]


def test_type_doubles_where_there_is_room():
    assert [len(sign("ollie", width, 6)) for width in (37, 38)] == [3, 6]


def test_a_name_is_all_large_or_not_at_all():
    assert [len(sign(LONG, 78, height)) for height in (9, 6, 3)] == [9, 0, 0]


def test_no_word_is_lost_to_a_character_that_the_face_lacks():
    assert sign("Café", 78, 3) == sign("cafe", 78, 3) != []
    assert sign("ollie 階段", 78, 6) == []


def test_every_built_in_card_can_be_set_large():
    assert not [card for card in BUILT_IN if not sign(card.words or card.name, 78, 6)]
