"""Exports of records made here, read back by intake and by other libraries."""

import hashlib
import io

import nistitl
import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from made_files import causes, encoded, jpeg, picture, read, shows
from PIL import Image

from inkmatch import InkmatchError, PhotoFile
from inkmatch.body import names, ncic, regions
from inkmatch.records import Box, Notes, Photo, Subject, Tattoo
from inkmatch.report import records, sheets
from inkmatch.text import tidy


def export(write, folder, *tattoos, name="UB-1", fields=None, own_fields=None, copies=1, **more):
    """Each tattoo is its notes, and its photo's bytes or None."""
    held = {}
    for number, (notes, data) in enumerate(tattoos, 1):
        photo = data and Photo(number, f"{number}.jpg", hashlib.sha256(data).hexdigest(), 0, (120, 90), False)
        box = {"box": Box(1, 2, 30, 40), "box_source": "given"} if data else {"box": None, "box_source": None}
        tattoo = Tattoo(number, 1, name, "bodies", photo, quality=None, notes=notes, **box)
        held[number] = tattoo, data and PhotoFile(photo.name, data)
    own = tuple(tattoo for tattoo, _ in held.values())
    subjects = [
        Subject(name + "+" * copy, "bodies", "2031-01-02", fields or {}, own, {1: own_fields or {}}, {}, **more)
        for copy in range(copies)
    ]
    return write(subjects, held.get, folder)


def parsed(folder):
    (path,) = folder.iterdir()
    (message := nistitl.Message()).parse(path.read_bytes())
    return message


TEXT = st.text(st.sampled_from("a ñ\"'=<>&_x0D\r\n\t\x01\x1e|¦^…🌹"), min_size=1, max_size=20).map(tidy).filter(bool)


@pytest.mark.parametrize("write", [records.write_table, records.write_transactions])
@given(text=TEXT)
@example(text='"')
@example(text="NA")
@example(text="#N/A")
@example(text="photo")
@example(text="Sexo")
@example(text="_x000D_")
@example(text="<r>&</r>")
def test_any_text_is_read_back_from_any_place(tmp_path_factory, write, text):
    folder, notes = tmp_path_factory.mktemp("out"), Notes(text, 0, text, text)
    fields = {text: text, "found": "03/04/2024"}
    export(write, folder, (notes, None), (notes, None), name=text, fields=fields, cells=(text,), status="closed")
    reading = read(*(path for path in folder.iterdir() if path.is_file()))
    general, *tattoos = reading.entries
    assert {(entry.subject, entry.collection) for entry in reading.entries} == {(text, "bodies")}
    assert (general.fields, general.cells, general.retain_until) == (
        fields | {"status": "closed"},
        (text,),
        "2031-01-02",
    )
    assert [(entry.tattoo, entry.notes) for entry in tattoos] == [(1, notes), (2, notes)] and not reading.refused


def test_text_too_long_for_a_cell_and_rows_too_many_for_a_sheet_are_read_back(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_ROWS", 5)
    long = Notes(description="a 🌹" * 30_000)
    report = export(records.write_table, tmp_path, (long, None), copies=3)
    assert "2 manifests" in causes(report.warnings)
    entries = read(*tmp_path.glob("*.xlsx")).entries
    assert [entry.notes for entry in entries if entry.tattoo] == [long] * 3


def test_a_workbook_loses_neither_rows_nor_text_silently(monkeypatch):
    monkeypatch.setattr(sheets, "MAX_ROWS", 3)
    sheets.write_workbook(file := io.BytesIO(), ["a"], [["=1"], ["2"], ["3"]], notes=["=HYPERLINK(1)"])
    book = openpyxl.load_workbook(file)
    assert [[row[0].value for row in sheet] for sheet in book] == [["a", "=1", "2"], ["a", "3"], ["=HYPERLINK(1)"]]
    assert {row[0].data_type for sheet in book for row in sheet} == {"s"}
    with pytest.raises(InkmatchError, match="row 2 under 'a'"):
        sheets.write_workbook(io.BytesIO(), ["a"], [["x" * 32_768]])


@pytest.mark.parametrize(
    ("location", "codes"),
    [
        ("arm", "ARM"),
        ("upper arm", "ARM"),
        ("forearm", "FARM"),
        ("left arm; chest", "L ARM, CHEST"),
        ("antebrazo derecho y cuello", "RF ARM, NECK"),
        ("left elbow", "LELBOW"),
        ("nalga derecha", "R BUTK"),
        ("left shin", "L LEG"),
        ("TAT L EAR", "L EAR"),
        *[(each, "") for each in ("torso", "pelvis", "left ribs", "Zapopan")],
    ],
)
def test_a_location_code_says_no_more_than_the_place(location, codes):
    assert ncic.codes(location) == [f"TAT {code}" for code in codes.split(", ") if code]


def test_each_region_that_ncic_has_gets_a_code_that_holds_it():
    for region in (each for each in regions.REGIONS if not each.endswith(("side", "pelvis"))):
        mask = regions.mask([region])
        (code,) = ncic.codes(region)
        assert names.parse(code) & mask and ncic.codes("", mask) == [code]


def test_coded_fields_hold_only_codes_and_the_capture_date_is_the_cameras(tmp_path):
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x9003] = "2019:03:04 10:00:00"
    grey = encoded(picture().convert("L"), exif=exif)
    own = {"class": "animal", "subclass": "a sort of bird", "colours": "Black; faded; grey"}
    tattoos = (Notes("arm", names.parse("arm"), "an owl"), grey), (Notes(), jpeg()), (Notes(description="a rose"), None)
    report = export(records.write_transactions, tmp_path, *tattoos, own_fields=own)
    _, _, first, second = parsed(tmp_path)
    assert (first._5, first._12, first._40) == ("20190304", "GRAY", "TAT ARM")
    assert b"10.042:TATTOO\x1fANIMAL\x1fMANIMAL\x1fan owl\x1d10.043:BLACK\x1fGRAY\x1d" in first.NIST
    assert (second._5, second._12) == ("00000000", "RGB") and b"10.04" not in second.NIST
    assert all(f"10.{tag:03}:".encode() in record.NIST for tag in (*range(1, 13), 999) for record in (first, second))
    assert [each.cause.code for each in report.warnings] == ["export-undated", "export-unpictured"]
    entries = read(*tmp_path.iterdir()).entries
    assert {entry.tattoo: entry.notes for entry in entries if entry.tattoo} == {
        1: tattoos[0][0],
        2: Notes(),
        3: tattoos[2][0],
    }
    assert next(entry for entry in entries if entry.tattoo == 1).fields == own


@pytest.mark.parametrize(("mode", "options"), [("CMYK", {}), ("RGB", {"progressive": True})])
def test_a_jpeg_that_the_standard_has_no_code_for_becomes_png(tmp_path, mode, options):
    export(records.write_transactions, tmp_path, (Notes(), encoded(picture().convert(mode), **options)))
    assert (parsed(tmp_path)[2]._11, parsed(tmp_path)[2]._12) == ("PNG", "SRGB")
    assert shows(read(*tmp_path.iterdir()).entries[-1], picture())


def test_no_two_transactions_share_a_control_number(tmp_path):
    for name in "ab":
        export(records.write_transactions, tmp_path / name)
    assert parsed(tmp_path / "a")[0]._9 != parsed(tmp_path / "b")[0]._9


def test_more_photos_than_a_transaction_can_number_go_on_in_another(tmp_path):
    export(records.write_transactions, tmp_path, *[(Notes(), jpeg())] * 101)
    entries = [entry for entry in read(*tmp_path.iterdir()).entries if entry.pictured]
    assert len(list(tmp_path.iterdir())) == 2 and sorted(entry.tattoo for entry in entries) == list(range(1, 102))
    assert {entry.subject for entry in entries} == {"UB-1"}


@pytest.mark.parametrize("write", [records.write_table, records.write_transactions])
def test_an_altered_photo_is_named_and_left_out(gallery, folder, tmp_path, write):
    sha256 = gallery.subject("fish").tattoos[0].photo.sha256
    next(folder.rglob(sha256)).write_bytes(jpeg())
    report = write(gallery.subjects(), gallery.photo, tmp_path / "out")
    assert [each.subject for each in report.refused] == ["fish"] and report.subjects == 6
    entries = read(*(path for path in (tmp_path / "out").iterdir() if path.is_file())).entries
    assert {entry.subject for entry in entries} - {entry.subject for entry in entries if entry.pictured} == {"fish"}
