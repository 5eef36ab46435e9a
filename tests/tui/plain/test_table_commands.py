import pytest

from engine.trivia.commands import Answer, Challenge, Dare, Roll
from tui.plain.table_commands import expand_shortcut, format_choices


def test_more_than_30_choices_are_offered_as_patterns():
    legal = [Roll(), *map(Dare, range(30))]
    assert format_choices(legal) == "roll | dare <category>"
    assert format_choices(legal[:30]).count(" | ") == 29


@pytest.mark.parametrize(
    ("typed", "legal", "meant"),
    [
        ("", [Roll()], "roll"),
        ("B", [Answer("a"), Answer("b")], "answer b"),
        ("", [Answer("a"), Answer("b")], ""),
        ("", [Answer("<text>")], ""),
        ("2", [Challenge(1), Dare(1)], "2"),
    ],
)
def test_shortcut_is_expanded_only_if_it_can_mean_one_thing(typed, legal, meant):
    assert expand_shortcut(typed, legal) == meant
