import csv
import io

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from inkmatch.body import regions
from inkmatch.intake import sources
from inkmatch.text import tidy

HEADER = ["photo", "subject", "box", "location", "description", "age"]
ROWS = [
    ["fotos/niño 1.jpg", "007", "1,2,30,40", "left forearm", "Corazón; «José», 5€", "31"],
    ["", "17", "", "", "ancla\nazul", ""],
]


@pytest.fixture
def home(tmp_path):
    (tmp_path / "fotos").mkdir()
    (tmp_path / "fotos" / "niño 1.jpg").touch()
    return tmp_path


def read(home, rows, separator=",", encoding="utf-8", **options):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    (home / "m.csv").write_bytes(text.getvalue().encode(encoding))
    return sources.read([home / "m.csv"], sources.Options(**options))


def assert_clean(reading, home):
    assert not reading.refused
    first, second = reading.entries
    assert (first.subject, first.path, first.box, first.fields) == (
        "007",
        home / "fotos/niño 1.jpg",
        (1, 2, 30, 40),
        {"age": "31"},
    )
    assert (regions.names(first.notes.regions), first.notes.description) == (["left forearm"], "Corazón; «José», 5€")
    assert (second.subject, second.path, second.notes.description) == ("17", None, "ancla\nazul")


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_separator_and_encoding(home, separator, encoding):
    assert_clean(read(home, [HEADER, *ROWS], separator, encoding), home)


@pytest.mark.parametrize(
    "header",
    [
        [" Photo ", "SUBJECT", "Box", "Body location", "Description", "age"],
        ["Foto", "Sujeto", "Recuadro", "Ubicación", "Descripción", "age"],
    ],
)
def test_titles_empty_rows_and_other_headers(home, header):
    assert_clean(read(home, [["Register of tattoos, 2021"], [], header, [""] * 6, *ROWS, []]), home)


def test_windows_paths(home):
    assert_clean(read(home, [HEADER, ["fotos\\NIÑO 1.JPG", *ROWS[0][1:]], ROWS[1]]), home)


def test_a_workbook_keeps_zeros_and_drops_decimals(home):
    with xlsxwriter.Workbook(home / "m.xlsx") as book:
        book.add_worksheet("About").write("A1", "Nothing here")
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER, [*ROWS[0][:5], 31], ["", 17.0, *ROWS[1][2:]]], 2):
            sheet.write_row(number, 1, row)
    assert_clean(sources.read([home / "m.xlsx"], sources.Options()), home)


def test_a_merged_subject_cell_holds_for_each_of_its_rows(home):
    with xlsxwriter.Workbook(home / "m.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "subject")
        sheet.write_column("B1", ["description", "a rose", "an anchor"])
        sheet.merge_range("A2:A3", "007")
    assert [entry.subject for entry in sources.read([home / "m.xlsx"], sources.Options()).entries] == ["007", "007"]


def test_a_stray_cell_far_out_is_refused(home):
    with xlsxwriter.Workbook(home / "m.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["subject", "a"])
        sheet.write("XFD1048576", "x")
    assert "column 16,384" in sources.read([home / "m.xlsx"], sources.Options()).refused[0].cause


def test_map_assigns_columns(home):
    assert_clean(read(home, [["pic", "Folio", *HEADER[2:]], *ROWS], map={"pic": "photo", "folio": "subject"}), home)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["fotos/niño 2.jpg"], "nearest is 'niño 1.jpg'"),
        (["fotos/niño 1.jpg", "x", "1,2,3"], "not four numbers"),
        (["", "", "", "chest"], "needs a photo or a subject"),
        (["", "Total"], "totals"),
        (["fotos/niño 1.jpg", "x", "1", "2", "3", "4", "chest"], "more cells than the header"),
        (["", "x", "", "", "a" * 20_001], "longer than 20,000"),
    ],
)
def test_a_bad_row_is_refused_with_its_number_and_the_rest_go_on(home, row, cause):
    reading = read(home, [HEADER, row, *ROWS])
    (refusal,) = reading.refused
    assert refusal.source.endswith("row 2") and cause in refusal.cause
    assert len(reading.entries) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2", "no header"),
        ('subject,description\n1,"open\n2,b', "line 2"),
        ("subject,Subject\n1,2", "two headers"),
    ],
)
def test_an_ambiguous_table_is_refused(home, text, cause):
    (home / "m.csv").write_text(text)
    reading = sources.read([home / "m.csv"], sources.Options())
    assert cause in reading.refused[0].cause and not reading.entries


def test_an_uploaded_table_cannot_name_files_elsewhere(home):
    (home / "uploads").mkdir()
    reading = read(
        home / "uploads", [["photo"], ["../fotos/niño 1.jpg"], [str(home / "fotos/niño 1.jpg")]], confined=True
    )
    assert len(reading.refused) == 2 and not reading.entries


@given(st.text(st.sampled_from("ab ñé,;\t\"'=<>\n漢"), max_size=30), st.sampled_from(",;\t"))
def test_any_text_survives(home, text, separator):
    (entry,) = read(home, [["subject", "description"], ["s", text]], separator).entries
    assert entry.notes.description == tidy(text) or tidy(text) in ('"', "''", '" "')  # Those are ditto marks.


@given(
    st.binary(max_size=200),
    st.sampled_from([".csv", ".xlsx", ".xls", ".ods"]),
    st.sampled_from([b"", b"subject,box\n", b"PK\x03\x04"]),
)
def test_any_bytes_are_read_or_cleanly_refused(home, data, suffix, start):
    (path := home / f"any{suffix}").write_bytes(start + data)
    reading = sources.read([path], sources.Options())
    assert all(entry.subject for entry in reading.entries) and all(each.cause for each in reading.refused)
