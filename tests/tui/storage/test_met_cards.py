from tui.storage import met_cards


def test_file_in_a_later_format_is_left_alone(home):
    home.mkdir()
    (path := home / "met.txt").write_text("sideline met cards 2\nabc 3\n")
    met_cards.add(["def"])
    assert met_cards.load() == []
    assert path.read_text() == "sideline met cards 2\nabc 3\n"
