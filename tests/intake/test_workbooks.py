import datetime
import io
import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt
from made_files import causes, jpeg, read_file, zipped

HEADER = ["subject", "description"]


def xlsx(fill):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        fill(book, book.add_worksheet())
    return file.getvalue()


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def numbered_xlsx(value, shown_as):
    def fill(book, sheet):
        sheet.write_row(0, 0, HEADER)
        sheet.write_row(1, 0, [value, "a rose"], book.add_format({"num_format": shown_as}))

    return xlsx(fill)


def numbered_xls(value, shown_as):
    sheet = (book := xlwt.Workbook()).add_sheet("a")
    for column, (header, cell) in enumerate(zip(HEADER, [value, "a rose"], strict=True)):
        sheet.write(0, column, header)
        sheet.write(1, column, cell, xlwt.easyxf(num_format_str=shown_as))
    return saved(book)


def ods(*rows, **pictures):
    names = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "draw", "xlink", "calcext"))
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in (cell("subject") + cell("found"), *rows))
    content = f'<office:document {names}><table:table table:name="a">{body}</table:table></office:document>'
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content, **pictures})


def cell(text, attributes='office:value-type="string"', inside=""):
    return f"<table:table-cell {attributes}>{inside}<text:p>{text}</text:p></table:table-cell>"


@pytest.mark.parametrize("workbook", [numbered_xlsx, numbered_xls])
@pytest.mark.parametrize(
    ("value", "shown_as", "subject"),
    [
        (7, "000", "007"),
        (1234, "000", "1234"),
        (7, '"UB-"0000', "UB-0007"),
        (2024017, "0000\\-000", "2024-017"),
        (17, "General", "17"),
        (2024.1, "0.00", "2024.10"),
        (2024.125, "0.00", "2024.125"),
        (1700, "#,##0.00", "1700"),
        (202401000123, "General", "202401000123"),
        (202401000000, "0.00E+00", None),
        (2024010001234567890, "0", None),
    ],
)
def test_a_numeric_id_is_read_as_it_is_shown(tmp_path, workbook, value, shown_as, subject):
    reading = read_file(tmp_path, "m.xls", workbook(value, shown_as))
    assert [entry.subject for entry in reading.entries] == ([subject] if subject else [])
    assert subject or "rounded" in causes(reading.refused)


def test_an_ods_gives_ids_as_shown_dates_merges_pictures_and_errors(tmp_path):
    data = ods(
        cell("007", 'office:value-type="float" office:value="7" table:number-rows-spanned="2"')
        + cell("03/04/24", 'office:value-type="date" office:date-value="2024-04-03"'),
        "<table:covered-table-cell/>"
        + cell("", inside='<draw:frame><draw:image xlink:href="Pictures/a.jpg"/></draw:frame>'),
        cell("B") + cell("#N/A", 'table:formula="of:=NA()" office:value-type="string" calcext:value-type="error"'),
        cell("C")
        + '<table:table-cell table:formula="of:=1+1"/><table:table-cell table:number-columns-repeated="999"/>',
        **{"Pictures/a.jpg": jpeg()},
    )
    reading = read_file(tmp_path, "m.ods", data)
    first, second = reading.entries
    assert (first.subject, first.fields, second.subject) == ("007", {"found": "2024-04-03"}, "007")
    assert second.read().data == jpeg()
    assert [(each.subject, each.cause.code) for each in reading.refused] == [
        ("B", "intake-cell-error"),
        ("C", "intake-cell-formula"),
    ]


def test_a_cell_repeated_without_end_is_refused_at_once(tmp_path):
    data = ods(cell("x", 'table:number-columns-repeated="2000000000"'))
    assert "stray" in causes(read_file(tmp_path, "m.ods", data).refused)


def test_errors_and_formulas_without_a_value_refuse_their_rows(tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    for row in (HEADER, ["A", "#N/A"], ["B", "=A1"], ["=A2", "a rose"], ["D", "an anchor"]):
        sheet.append(row)
    reading = read_file(tmp_path, "m.xlsx", saved(book))
    assert [entry.subject for entry in reading.entries] == ["D"]
    error, formula, in_the_id = (each.cause for each in reading.refused)
    assert "B2 holds the error #N/A" in error and "B3 is a formula" in formula and "A4" in in_the_id


def test_a_formulas_stored_value_is_read_but_not_a_stand_in_for_one(tmp_path):
    def fill(book, sheet):
        sheet.write_column("A1", ["subject", "A", "B"])
        sheet.write("B1", "description")
        sheet.write_formula("B2", '="a "&"rose"', value="a rose")
        sheet.write_formula("B3", '="a "&"rose"')

    reading = read_file(tmp_path, "m.xlsx", xlsx(fill))
    assert [entry.notes.description for entry in reading.entries] == ["a rose"] and reading.refused[0].subject == "B"


def test_an_xls_gives_dates_merges_and_errors(tmp_path):
    sheet = (book := xlwt.Workbook()).add_sheet("a")
    sheet.write(0, 0, "Folio")
    sheet.write(0, 1, "Fecha de hallazgo")
    sheet.write_merge(1, 2, 0, 0, "Ñ-1")
    sheet.write(1, 1, datetime.date(2024, 4, 3), xlwt.easyxf(num_format_str="dd/mm/yy"))
    sheet.row(2).set_cell_error(1, 0x2A)
    reading = read_file(tmp_path, "m.xls", saved(book))
    assert [(entry.subject, entry.fields) for entry in reading.entries] == [("Ñ-1", {"found": "2024-04-03"})]
    assert reading.refused[0].subject == "Ñ-1" and "#N/A" in reading.refused[0].cause


def test_pictures_in_and_over_rows_are_enrolled_for_those_rows(tmp_path):
    def fill(book, sheet):
        sheet.write_column("A3", ["subject", "A", "B", "C", "D", "NA"])
        sheet.write("B3", "photo")
        for row in range(3, 6):
            sheet.set_row_pixels(row, 100)

        def image(seed, **options):
            return f"{seed}.jpg", {"image_data": io.BytesIO(jpeg(seed)), **options}

        sheet.insert_image("A1", *image(0))  # A logo.
        sheet.embed_image("B4", *image(1))
        sheet.insert_image("B4", *image(2, y_offset=95))  # Its edge strays into the row above its own.
        sheet.insert_image("B6", *image(3))
        sheet.embed_image("C6", *image(4))
        sheet.insert_image("B7", *image(5))  # It hangs over the low rows below.
        sheet.embed_image("B8", *image(6))

    reading = read_file(tmp_path, "m.xlsx", xlsx(fill))
    seeds = {jpeg(seed): seed for seed in range(7)}
    found = [(entry.subject, seeds[entry.read().data]) for entry in reading.entries]
    assert found == [("A", 1), ("B", 2), ("C", 3), ("C", 4), ("D", 5)]
    assert reading.entries[0].name == "m.xlsx#row4-1" and len(reading.refused) == 1


def test_a_picture_anchored_by_one_corner_is_found_and_one_beside_no_id_is_refused(tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    for row in (HEADER, ["A", "a rose"]):
        sheet.append(row)
    for seed, anchor in ((1, "C2"), (2, "C9")):
        sheet.add_image(openpyxl.drawing.image.Image(io.BytesIO(jpeg(seed))), anchor)
    reading = read_file(tmp_path, "m.xlsx", saved(book))
    assert [(entry.subject, entry.read().data) for entry in reading.entries] == [("A", jpeg(1))]
    assert reading.refused[0].source.endswith("row 9")


def test_pictures_in_an_xls_are_not_dropped_silently(tmp_path):
    data = numbered_xls(7, "0") + (b"\xa0\x46\x1d\xf0" + bytes(21) + jpeg()).ljust(8192, b"\0")
    reading = read_file(tmp_path, "m.xls", data)
    assert len(reading.entries) == 1 and "not the pictures" in causes(reading.refused)


def test_a_sheet_that_explains_the_columns_is_no_register(tmp_path):
    def fill(book, sheet):
        sheet.write_row("A1", ["Folio", "Sexo", "Tatuajes"])
        sheet.write_row("A2", ["UB-1", "F", "una rosa"])
        book.add_worksheet("Instrucciones").write_column("A1", ["Folio", "Sexo", "Tatuajes"])

    reading = read_file(tmp_path, "m.xlsx", xlsx(fill))
    assert [entry.subject for entry in reading.entries] == ["UB-1"]
    assert [each.source.rpartition(" ")[2] for each in reading.warnings] == ["Instrucciones"]


def test_one_long_text_shared_by_many_cells_is_refused_before_it_is_copied(tmp_path):
    data = xlsx(lambda book, sheet: sheet.write_column("A1", ["QQQ"] * 300))
    parts = {
        name: zipfile.ZipFile(io.BytesIO(data)).read(name) for name in zipfile.ZipFile(io.BytesIO(data)).namelist()
    }
    parts["xl/sharedStrings.xml"] = parts["xl/sharedStrings.xml"].replace(b"QQQ", b"Q" * 1_000_000)
    assert "MB of text" in causes(read_file(tmp_path, "m.xlsx", zipped(parts)).refused)


def test_text_named_xls_is_read_and_a_web_page_is_told_for_what_it_is(tmp_path):
    assert read_file(tmp_path, "m.xls", "subject\tdescription\n007\ta rose").entries[0].subject == "007"
    for encoding in ("utf-8", "utf-16"):
        page = "<table><tr><td>subject</td></tr></table>".encode(encoding)
        assert "HTML" in (cause := causes(read_file(tmp_path, "m.xls", page).refused)) and ".xlsx" in cause
