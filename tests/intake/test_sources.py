"""Which files become whose photos."""

import os
import pickle
import zipfile

import pytest
from made_files import causes, jpeg, picture, read, read_file, shows, write, zipped

from inkmatch import InputError, UsageError
from inkmatch.intake import archives, probes


def held(reading):
    return [(entry.subject, entry.name) for entry in reading.entries]


@pytest.mark.parametrize("confined", [False, True])
@pytest.mark.parametrize(
    "row",
    [
        'a.jpg,UB-1,"10,20"',
        "a.jpg,NA,",
        "a.jpg;gone.jpg,UB-1,",
        "slipped,a.jpg,UB-1,1,2",
        "a,UB-1,",
        "a.jpg,UB-1,1,\0/x",
        "a.jpg,UB-1,#REF!",
    ],
)
def test_a_refused_rows_photo_is_not_enrolled_some_other_way(tmp_path, row, confined):
    write(tmp_path, {"m.csv": f"photo,subject,box\n{row}\nb.jpg,UB-2,", "a.jpg": jpeg(), "b.jpg": jpeg(1)})
    reading = read(tmp_path / "m.csv", tmp_path, confined=confined, subject="form")
    assert held(reading) == [("UB-2", "b.jpg")]
    assert [each.source[-5:] for each in reading.refused] == ["row 2"]


def test_a_refused_row_gives_its_subject_and_cells(tmp_path):
    reading = read_file(tmp_path, "m.csv", "Folio,Foto\nUB-1,gone.jpg", confined=True)
    (refusal,) = reading.refused
    assert (refusal.subject, refusal.source.worded("es")) == ("UB-1", "m.csv, fila 2")
    assert reading.refused_cells == {"m.csv row 2": {"Folio": "UB-1", "Foto": "gone.jpg"}}


def test_a_photo_that_a_table_names_comes_in_once_whatever_the_order(tmp_path):
    write(tmp_path, {"m.csv": "photo,subject\nfotos\\A.JPG,UB-1", "Fotos/a.jpg": jpeg(), "Fotos/b.jpg": jpeg(1)})
    (tmp_path / "link").symlink_to("Fotos")
    reading = read(tmp_path / "Fotos/a.jpg", tmp_path / "link", tmp_path / "m.csv")
    assert held(reading) == [("UB-1", "fotos/A.JPG"), (None, "b.jpg")] and not reading.refused


@pytest.mark.parametrize(
    ("name", "data", "confined", "kept"),
    [
        ("m.csv", "pic,who\na.jpg,UB-1", True, []),
        ("m.csv", "pic,who\na.jpg,UB-1", False, ["b.jpg"]),
        ("m.csv", 'photo,subject\n"open,1\nx\\a.jpg,UB-1', False, ["b.jpg"]),
        ("m.xlsx", b"PK\3\4 broken", False, []),
    ],
)
def test_photos_wait_for_a_table_that_is_refused_whole(tmp_path, name, data, confined, kept):
    write(tmp_path, {name: data, "a.jpg": jpeg(), "b.jpg": jpeg(1)})
    reading = read(tmp_path, tmp_path / name, confined=confined)
    assert [entry.name for entry in reading.entries] == kept
    assert len(reading.refused) == 1 and "a.jpg" in causes(reading.warnings)


@pytest.mark.parametrize("other", ["UB-302/1.jpg", "1.jpg", "C:\\UB-302\\1.JPG"])
def test_one_uploaded_file_is_not_the_photo_of_two_paths(tmp_path, other):
    rows = f"photo,subject\nUB-301/1.jpg,UB-301\n{other},UB-302\nUB-303/2.jpg,UB-303\nub-303\\2.jpg,UB-303"
    write(tmp_path, {"m.csv": rows, "1.jpg": jpeg(), "2.jpg": jpeg(1)})
    reading = read(tmp_path / "m.csv", tmp_path, confined=True)
    assert [each.subject for each in reading.refused] == ["UB-301", "UB-302"]
    assert [entry.subject for entry in reading.entries] == ["UB-303", "UB-303"]
    found = dict(probes.read(tmp_path / "m.csv", confined=True))
    assert isinstance(found["UB-301/1.jpg"], InputError) and found["UB-303/2.jpg"].read().photos[0].data == jpeg(1)


def test_a_table_named_like_its_zip_is_no_sidecar(tmp_path):
    write(tmp_path, {"week.txt": "photo\tsubject\na.jpg\tA", "week.zip": zipped({"a.jpg": jpeg()})})
    assert held(read(tmp_path, confined=True)) == [("A", "a.jpg")]


def test_a_note_in_an_upload_holds_back_no_photo(tmp_path):
    reading = read(write(tmp_path, {"read me.txt": "Taken on Monday.", "a.jpg": jpeg()}), confined=True)
    assert held(reading) == [(None, "a.jpg")] and len(reading.refused) == 1


def test_a_column_that_only_says_whether_there_is_a_photo_refuses_no_row(tmp_path):
    reading = read_file(tmp_path, "m.csv", "Folio,Foto\nA,Sí\nB,No\nC,N/A")
    assert held(reading) == [("A", ""), ("B", ""), ("C", "")]


def test_one_uploaded_file_is_not_the_photo_of_two_tables(tmp_path):
    write(tmp_path, {"a.csv": "photo,subject\nA/1.jpg,A", "b.csv": "photo,subject\nB/1.jpg,B", "1.jpg": jpeg()})
    reading = read(tmp_path / "a.csv", tmp_path / "b.csv", tmp_path, confined=True)
    assert len(reading.refused) == 2 and not reading.entries


@pytest.mark.parametrize("place", ["in the zip", "beside it", "uploaded"])
def test_a_table_finds_its_photos_in_a_zip(tmp_path, place):
    rows = "photo,subject\nUB-301/1.jpg,UB-301\nUB-302\\1.jpg,UB-302"
    files = {"caso/UB-301/1.jpg": jpeg(1), "caso/UB-302/1.jpg": jpeg(2)}
    if place == "in the zip":
        write(tmp_path, {"f.zip": zipped(files | {"caso/m.csv": rows})})
    else:
        write(tmp_path, {"f.zip": zipped(files), "m.csv": rows})
    reading = read(*([tmp_path] if place == "uploaded" else tmp_path.iterdir()), confined=place == "uploaded")
    assert [(entry.subject, entry.read().data) for entry in reading.entries] == [
        ("UB-301", jpeg(1)),
        ("UB-302", jpeg(2)),
    ]


@pytest.mark.parametrize(
    ("rows", "enrolled"),
    [
        ("A/arm/1.jpg,A", []),
        ("1.jpg,A\nB/arm/1.jpg,B", ["B"]),
        ("C:\\scans\\B\\arm\\1.jpg,B", ["B"]),
    ],
)
def test_a_photo_in_one_persons_folder_is_not_taken_for_anothers(tmp_path, rows, enrolled):
    files = {"m.csv": f"photo,subject\n{rows}", "f.zip": zipped({"B/arm/1.jpg": jpeg()})}
    assert [entry.subject for entry in read(write(tmp_path, files), confined=True).entries] == enrolled


def test_a_row_whose_id_was_left_empty_gets_a_warning(tmp_path):
    write(tmp_path, {"a.jpg": jpeg()})
    reading = read_file(tmp_path, "m.csv", "subject,photo\n,a.jpg")
    assert held(reading) == [(None, "a.jpg")] and "id is empty" in causes(reading.warnings)


def test_a_bare_name_is_not_guessed_among_folders(tmp_path):
    files = {"m.csv": "photo,subject\n1.jpg,A", "A/1.jpg": jpeg(), "B/1.jpg": jpeg(1)}
    reading = read_file(tmp_path, "f.zip", zipped(files))
    assert "write its folder too" in causes(reading.refused) and not reading.entries


@pytest.mark.parametrize("packed", [False, True])
def test_what_systems_leave_in_folders_is_passed_over(tmp_path, packed):
    clutter = (
        "Thumbs.db, A/._1.jpg, A/.DS_Store, A/1.xmp, A/1.AAE, A/1.jpg.json, A/1.jpg:Zone.Identifier, #recycle/B/2.jpg, "
        "@Recycle/2.jpg, $RECYCLE.BIN/2.jpg, A/@eaDir/1.jpg/t.jpg, #snapshot/A/1.jpg, __MACOSX/A/1.jpg, .Trash-1/2.jpg"
    )
    files = dict.fromkeys(["A/1.jpg", *clutter.split(", ")], jpeg())
    write(tmp_path, {"f.zip": zipped(files)} if packed else files)
    reading = read(tmp_path, subject_from_folder=True)
    assert [entry.subject for entry in reading.entries] == ["A"] and not reading.refused


@pytest.mark.parametrize("encoding", ["cp850", "cp1252", "utf-8"])
@pytest.mark.parametrize("packed", [False, True])
def test_folder_names_in_any_encoding_stay_apart(tmp_path, encoding, packed):
    names = [name.encode(encoding) for name in ("PEÇA", "PEÑA")]
    if packed:
        stand_ins = [letter * len(names[0]) for letter in "QZ"]
        data = zipped({f"{name}/1.jpg": b"-" for name in stand_ins})
        for stand_in, name in zip(stand_ins, names, strict=True):
            data = data.replace(stand_in.encode(), name)
        write(tmp_path, {"f.zip": data})
    else:
        write(tmp_path, {f"{os.fsdecode(name)}/1.jpg": b"-" for name in names})
    entries = read(tmp_path, subject_from_folder=True).entries
    assert {entry.subject for entry in entries} == {"PEÇA", "PEÑA"}
    assert all(entry.source.encode() and entry.read().data == b"-" for entry in entries)


def test_a_row_finds_a_folder_in_another_case_and_unicode_form(tmp_path):
    write(tmp_path, {"Pen\u0303a/Фото 1.JPG": jpeg()})
    (entry,) = read_file(tmp_path, "m.csv", "photo,subject\n.\\PEÑA\\фото 1.jpg,A").entries
    assert entry.read().data == jpeg()


def test_the_real_folder_names_the_subject_and_not_a_link_to_it(tmp_path):
    write(tmp_path, {"all/UB-7/1.jpg": jpeg(), "elsewhere/1.jpg": jpeg(1)})
    for name, target in (("Latest", "UB-7"), ("UB-8", "../elsewhere"), ("loop", ".")):
        (tmp_path / "all" / name).symlink_to(target)
    assert held(read(tmp_path / "all", subject_from_folder=True)) == [("UB-7", "UB-7/1.jpg"), ("UB-8", "UB-8/1.jpg")]


def test_a_placeholder_is_no_subject_as_a_folder_or_an_option(tmp_path):
    write(tmp_path, {"Desconocido/1.jpg": jpeg(), "Desconocido/2.jpg": jpeg(1)})
    reading = read(tmp_path, subject_from_folder=True)
    assert len(reading.refused) == 2 and not reading.entries
    with pytest.raises(UsageError, match="placeholder"):
        read(tmp_path, subject="N/A")


@pytest.mark.parametrize(
    ("names", "subjects"),
    [
        (["A/1.jpg", "B/arm/1.jpg"], ["A", "B"]),
        (["fotos/A/1.jpg", "fotos/B/1.jpg", "fotos/loose.jpg"], ["A", "B", None]),
        (["A/1.jpg", "A/detail/2.jpg"], ["A", "A"]),
        (["../../A\\1.jpg", "/B/1.jpg"], ["A", "B"]),
    ],
)
def test_the_folders_of_a_zip_name_subjects_and_nothing_is_unpacked(tmp_path, names, subjects):
    reading = read_file(tmp_path, "in/f.zip", zipped(dict.fromkeys(names, jpeg())), subject_from_folder=True)
    assert [entry.subject for entry in reading.entries] == subjects
    assert all(shows(entry, picture()) for entry in reading.entries)
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "f.zip"]


def test_a_photo_in_nested_zips_says_where_it_came_from_and_can_go_to_a_worker(tmp_path):
    (entry,) = read_file(tmp_path, "a.zip", zipped({"x/b.zip": zipped({"1.jpg": jpeg()})})).entries
    assert entry.name == "a.zip/x/b.zip/1.jpg"
    assert pickle.loads(pickle.dumps(entry)).read().data == jpeg()


def test_zips_past_a_limit_are_refused_by_cause(tmp_path, monkeypatch):
    def cause(data):
        return causes(read_file(tmp_path, "f.zip", data).refused)

    nested = zipped({"1.jpg": jpeg()})
    assert "damaged" in cause(nested[:200])
    locked = bytearray(nested)
    locked[nested.rindex(b"PK\1\2") + 8] |= 1
    assert "password" in cause(bytes(locked))
    for _ in range(3):
        nested = zipped({"in.zip": nested})
    assert "within 3 other zips" in cause(nested)
    with pytest.raises(InputError, match="bzip2"):
        read_file(tmp_path, "f.zip", zipped({"1.jpg": jpeg()}, zipfile.ZIP_BZIP2)).entries[0].read()
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1_000_000)
    inner = zipped({"1.bmp": bytes(600_000)})
    assert "unpacks to more than" in cause(zipped({"a.zip": inner, "b.zip": inner}))
    monkeypatch.setattr(archives, "MAX_MEMBERS", 2)
    assert "more than 2 files" in cause(zipped(dict.fromkeys("abc", "-")))


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"\0\0\0\x18ftypmp42", "video"),
        (b"\0\0\0\x14ftypqt  ", "video"),
        (b"RIFF\0\0\0\0AVI LIST", "video"),
        (b"\x1aE\xdf\xa3", "video"),
        (bytes(128) + b"DICM", "DICOM"),
        (b"Rar!\x1a\7", "RAR"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".doc"),
        (b"<?xml version='1.0'?>\n<svg>", "SVG"),
        (b"<!DOCTYPE html><html>", "web page"),
        (b"8BPS", "Photoshop"),
        (b"\0\0\0\x18ftypcrx ", "RAW"),
        (b"FUJIFILMCCD-RAW", "RAW"),
    ],
)
def test_a_kind_that_is_not_read_is_named(tmp_path, start, kind):
    (refusal,) = read_file(tmp_path, "x.jpg", start + bytes(300)).refused
    assert kind in refusal.cause and "damaged" not in refusal.cause
    with pytest.raises(InputError, match=kind):
        probes.Probe(tmp_path / "x.jpg").read().photos[0].picture()


def test_a_table_in_a_folder_says_how_to_enrol_it(tmp_path):
    assert "name it as a source" in causes(read(write(tmp_path, {"m.csv": "subject\n1"})).refused)
