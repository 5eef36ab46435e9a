import datetime
import io
import re
import zipfile

import openpyxl
import pytest

from decks import DeckError
from engine.trivia.cards import Card
from tests.decks.files import (
    answers,
    assert_skipped,
    pairs,
    read,
    shared_strings,
    sheet,
    workbook,
    zipped,
)

HEADER = ["Question", "Answer"]
FIRST_SHEET = "xl/worksheets/sheet0.xml"


def test_kahoots_template():
    header = ["", "Question - max 120 characters"]
    header += [f"Answer {n} - max 75 characters" for n in (1, 2, 3, 4)]
    header += ["Time limit (sec) – 5, 10, 20", "Correct answer(s) - choose at least one"]
    rows = [[], ["", "Quiz template"], ["", "Add questions and answers below."], [], [], [], []]
    rows += [header, [1, "Outs in an inning?", 3, 6, 2, 1, 20, 2]]
    rows += [[2, "Name a major.", "Masters", "Ryder Cup", "US Open", "", 20, "1,3"]]
    rows += [[3, "And another.", "PGA", "Players", "Open", "", 20, 1.3]]  # 1,3 in Germany.
    rows += [[4, "Who?", "Ruth", "Cobb", "", "", 20, ""], [5, "", "", "", "", "", 20], [6]]
    deck = read(workbook(Sheet1=rows))
    assert deck.cards == (
        Card("Outs in an inning?", "6", "general", ("3", "2", "1")),
        Card("Name a major.", "Masters", "general", ("Ryder Cup",), ("US Open",)),
        Card("And another.", "PGA", "general", ("Players",), ("Open",)),
    )
    assert_skipped(deck, {12: "no right answer"})
    assert (deck.format, deck.warnings) == ("xlsx", ())


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("007", "007"),
        (1927, "1927"),
        (0.1 + 0.2, "0.3"),
        (1e15, "1000000000000000"),
        (True, "TRUE"),
        ((-3, "General"), "-3"),
        ((0.5, 9), "50%"),
        ((0.4, ".000"), ".400"),
        ((9.5, 2), "9.50"),
        ((7, "000"), "007"),
        ((37500, '"$"#,##0_);("$"#,##0)'), "$37,500"),
        ((12.5, "#,##0.00\\ [$€-407]"), "12.50 €"),
        ((4.25, 12), "4 1/4"),
        ((4.5, "# ?/8"), "4 1/2"),
        ((3, '+0;-0;"E"'), "+3"),
        ((-3, '+0;-0;"E"'), "-3"),
        ((0, '+0;-0;"E"'), "E"),
        ((-3, "0_);(0)"), "-3"),
        ((0, '0;-0;"-"'), "0"),
        ((0, "@"), "0"),
        ((5, 'General" yards"'), "5 yards"),
        ((239 / 1440, 20), "3:59"),
        ((239.4 / 86400, "m:ss.0"), "3:59.4"),
        ((1.5, 46), "36:00:00"),
        ((0.75, 18), "6:00 PM"),
        ((17272, 14), "1947-04-15"),
        ((17272, "mmmm d, yyyy"), "April 15, 1947"),
        ((17272, "dd.mm.yy"), "15.04.47"),
    ],
)
def test_an_answer_is_read_as_the_spreadsheet_shows_it(cell, shown):
    assert answers(read(workbook(Sheet1=[HEADER, ["What?", cell]]))) == [shown]


def test_a_cell_whose_typing_is_lost_spoils_its_row_only_if_it_is_read():
    rows = [
        [*HEADER, "Date"],
        ["Score?", (45476, 16)],
        ["Sum?", "#DIV/0!"],
        ["Who?", "Ott", (1, 16)],
    ]
    deck = read(workbook(Sheet1=rows))
    assert_skipped(deck, {2: "format the cell as text", 3: "error"})
    assert answers(deck) == ["Ott"]


def test_a_sheet_needs_no_header_and_may_start_anywhere():
    deck = read(workbook(Sheet1=[[], ["", "", "Who?", "Ruth"], ["", "", "Where?", "Omaha"]]))
    assert pairs(deck) == [("Who?", "Ruth"), ("Where?", "Omaha")]


def test_sheets_are_categories_and_those_left_out_are_named():
    data = workbook(
        Help=[["Step one", "Type"]],
        Golf=[HEADER, ["Which?", "Iron"]],
        Baseball=[HEADER, ["Who?", "Ruth"], ["Where?"]],
        Drafts=[HEADER, ["When?", "Soon"]],
        hidden=["Drafts"],
    )
    deck = read(data)
    assert deck.categories == {"Golf": 1, "Baseball": 1}
    assert_skipped(deck, {3: "'Baseball'"})
    assert ["Drafts" in deck.warnings[0], "Help" in deck.warnings[1]] == [True, True]


def test_a_category_merged_over_rows_covers_them_all():
    rows = [
        ["Category", *HEADER],
        ["golf", "Who?", "Els"],
        ["", "Which?", "Iron"],
        ["", "And?", "Ott"],
    ]
    merge = '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>'
    assert read(workbook(Sheet1=rows, after_rows=merge)).categories == {"golf": 2, "general": 1}


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        (
            {FIRST_SHEET: sheet('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>')},
            "cells",
        ),
        (
            {
                FIRST_SHEET: sheet('<row><c t="s"><v>0</v></c></row>' * 3000),
                "xl/sharedStrings.xml": shared_strings(["x" * 100_000]),
            },
            "200 MB",
        ),
        ({FIRST_SHEET: '<!DOCTYPE w [<!ENTITY a "aaaa">]>' + sheet("")}, "entities"),
        ({FIRST_SHEET: "<worksheet"}, "damaged"),
    ],
    ids=["far corner", "shared string", "entities", "damaged"],
)
def test_a_workbook_that_would_swell_or_is_damaged_is_refused(parts, reason):
    with pytest.raises(DeckError, match=reason):
        read(workbook(Sheet1=[HEADER], replace=parts))


def test_a_zip_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("decks.limits.MAX_FILE_BYTES", 1_000_000)
    with pytest.raises(DeckError, match="unpacks to over the limit of 1 MB"):
        read(workbook(Sheet1=[HEADER], replace={FIRST_SHEET: " " * 1_000_001}))


def test_a_cut_workbook_and_another_kind_of_zip_are_refused():
    with pytest.raises(DeckError, match="damaged"):
        read(workbook(Sheet1=[HEADER])[:-40])
    with pytest.raises(DeckError, match="not an xlsx"):
        read(zipped({"questions.csv": "Who?,Ruth"}))


def test_a_date_before_1900_is_not_read_as_another():
    deck = read(workbook(Sheet1=[HEADER, ["First game?", (-11011, 14)]]))
    assert_skipped(deck, {2: "before 1900"})


def test_a_score_that_became_a_month_and_year_is_skipped():
    assert_skipped(read(workbook(Sheet1=[HEADER, ["Score?", (15401, 17)]])), {2: "Mar-42"})


def test_a_sheet_of_questions_is_read_with_or_without_a_header():
    data = workbook(Golf=[HEADER, ["Who?", "Els"]], Darts=[["Top?", 180]], Scores=[["Ann", 3, 4]])
    deck = read(data)
    assert (deck.categories, "'Scores'" in deck.warnings[-1]) == ({"Golf": 1, "Darts": 1}, True)


def repacked(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return zipped({name: change(archive.read(name).decode()) for name in archive.namelist()})


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: re.sub(
            r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006",
            r"purl.oclc.org/ooxml/\1",
            xml,
        ),
        lambda xml: xml.replace("<cellXfs>", '<fills count="1"><fill/></fills><cellXfs>'),
        lambda xml: xml.replace(
            "<cellXfs>", '<fonts><font><color rgb="red"/></font></fonts><cellXfs>'
        ),
        lambda xml: xml.replace("How much", "How_x000D_much"),
    ],
    ids=["strict", "empty fill", "odd colour", "escaped line end"],
)
def test_a_workbook_reads_the_same_whichever_program_saved_it(change):
    data = repacked(workbook(Sheet1=[HEADER, ["How much?", (0.5, 9)]]), change)
    assert pairs(read(data)) == [("How much?", "50%")]


def test_a_workbook_that_a_library_wrote_is_read():
    book = openpyxl.Workbook()
    for row in [HEADER, ["When?", datetime.date(1947, 4, 15)], ["Who?", "Pelé"]]:
        book.active.append(row)
    book.active["A1"].font = openpyxl.styles.Font(bold=True)
    book.save(file := io.BytesIO())
    assert answers(read(file.getvalue())) == ["1947-04-15", "Pelé"]


def test_a_skip_names_its_sheet_when_the_choices_stood_in_the_question():
    header = ["Question", "Answer"]
    book = workbook(Golf=[header, ["Who? a) Ott b) Ott", "a"]], Darts=[header, ["Who?", "Els"]])
    assert_skipped(read(book), {2: "on the sheet 'Golf'"})
