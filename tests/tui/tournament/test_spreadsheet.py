import csv
import io

import pytest
from attrs import evolve

from tests.tui.tournament.evenings import START, begin, finish, play_on
from tui.storage.paths import CannotStore
from tui.tournament import changes
from tui.tournament.overview import make_overview
from tui.tournament.spreadsheet import format_csv, save_csv


def read(text, delimiter=","):
    return list(csv.reader(io.StringIO(text), delimiter=delimiter))


def won_by(name):
    tournament = play_on(begin("league", 2))
    first, second = tournament.entrants
    return make_overview(evolve(tournament, entrants=(evolve(first, name=name), second)))


def test_each_entrant_has_a_row_with_their_matches_and_any_ruling():
    tournament = finish(begin("knockout", 3), 0, (1, 3))
    tournament = changes.advance(changes.award(tournament, 1, 2, START), START)
    ruled = "(ruling: awarded to P3)"
    assert [",".join(row) for row in read(format_csv(make_overview(tournament)))] == [
        "rank,name,played,won,drawn,lost,points,margin,match 1,match 2",
        f"1,P3,2,2,0,0,6,2,won 3-1 against P2,won against P1 {ruled}",
        f"2,P1,1,0,0,1,0,0,lost against P3 {ruled},",
        "3,P2,1,0,0,1,0,-2,lost 1-3 against P3,",
    ]


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-2+3", "@A1", "＝1", "a;=1", 'a;"=1', "a,=1"])
@pytest.mark.parametrize("delimiter", ",;")
def test_a_name_that_looks_like_a_formula_stays_text(name, delimiter):
    cells = [cell for row in read(format_csv(won_by(name)), delimiter) for cell in row]
    assert [cell for cell in cells if cell.lstrip('"').startswith(tuple("=+-@＝"))] in ([], ["-1"])
    assert read(format_csv(won_by(name)))[1][1].replace("'", "") == name


def test_an_ordinary_name_is_saved_as_it_is_and_no_file_is_overwritten(tmp_path):
    save_csv(won_by('Zoë "Ace", Jr'), path := tmp_path / "cup.csv")
    data = path.read_bytes()
    assert read(data.decode("utf-8-sig"))[1][1] == 'Zoë "Ace", Jr'
    with pytest.raises(CannotStore, match="there already"):
        save_csv(won_by("Bo"), path)
    assert path.read_bytes() == data
    with pytest.raises(CannotStore, match="cannot write"):
        save_csv(won_by("Bo"), tmp_path / "missing" / "cup.csv")
