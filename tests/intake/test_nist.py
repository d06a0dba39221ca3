import base64
import io

import nistitl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_files import picture, shows
from PIL import Image
from support import tattoo

from inkmatch import InputError
from inkmatch.body import regions
from inkmatch.intake import sources
from inkmatch.intake.transaction import encode
from inkmatch.report import records


def transaction():
    """Written by another library, in Latin-1."""
    message, person = nistitl.Message(), nistitl.AsciiRecord(2)
    message.TOT, person._18 = "AMN", "Peña, José"
    message += person
    for number, kind in enumerate(("TATTOO", "FACE", "SCAR"), 1):
        Image.fromarray(tattoo("skull")[0]).save(image := io.BytesIO(), "JPEG")
        record = nistitl.AsciiRecord(10)
        record.IDC, record._3, record._999 = number, kind, image.getvalue()
        if kind == "TATTOO":
            record._40 = ["TAT LF ARM", "TAT NEWCODE", "ART SHLD"]
            record._42 = [["TATTOO", "HUMAN", "SKULL", "cráneo pequeño"], ["TATTOO", "PLANT", "ROSE", "a | b"]]
            record._43 = [["BLACK", "RED"], ["RED", "GREEN"]]
        message += record
    finger = nistitl.BinaryRecord(4)
    finger.value = b"\0" * 20
    message += finger
    return message.NIST


DATA = transaction()


def read(folder, data, name="t.an2", **options):
    (folder / name).write_bytes(data)
    return sources.read([folder / name], sources.Options(**options))


def test_a_tattoo_record_brings_its_fields_and_the_others_are_counted(tmp_path):
    reading = read(tmp_path, DATA)
    (entry,) = reading.entries
    assert entry.subject.startswith("t.an2-") and entry.read().picture().frame == (0, 0, 480, 640)
    assert (regions.names(entry.notes.regions), entry.notes.description) == (["left forearm"], "cráneo pequeño\na | b")
    wanted = {
        "2.018": "Peña, José",
        "10.040": "TAT LF ARM|TAT NEWCODE|ART SHLD",
        "class": "HUMAN; PLANT",
        "colours": "BLACK; RED; GREEN",
    }
    assert wanted.items() <= entry.fields.items()
    assert reading.skipped == {"Type-10 FACE": 1, "Type-10 SCAR": 1, "Type-4": 1}


def test_faces_and_the_subject_field_are_asked_for(tmp_path):
    entries = read(tmp_path, DATA, faces=True, subject_field="2.18").entries
    assert [(entry.subject, entry.face) for entry in entries] == [("Peña, José", False), ("Peña, José", True)]
    assert (
        "placeholder"
        in read(tmp_path, DATA.replace("Peña, José".encode("latin-1"), b"SE  IGNORA"), subject_field="18")
        .refused[0]
        .cause
    )
    assert "no field 2.019" in read(tmp_path, DATA, subject_field="19").refused[0].cause


def by_hand(fields, image=b"-", character_set=None):
    """One Type-10 record whose fields are given as bytes."""
    header = {2: "0500", 3: "1\x1f1\x1e10\x1f01"} | ({15: character_set} if character_set else {})
    stand_ins = {tag: chr(ord("A") + place) * len(value) for place, (tag, value) in enumerate(fields.items())}
    record = encode(10, {3: "TATTOO"} | stand_ins, image)
    for tag, value in fields.items():
        record = record.replace(f"10.{tag:03}:{stand_ins[tag]}".encode(), f"10.{tag:03}:".encode() + value)
    return encode(1, header) + record


@pytest.mark.parametrize(("mode", "space"), [("RGB", "SRGB"), ("L", "GRAY"), ("YCbCr", "YCC")])
def test_an_uncompressed_image_is_read(tmp_path, mode, space):
    image = picture().convert(mode)
    fields = {6: b"120", 7: b"90", 11: b"NONE", 12: space.encode()}
    assert shows(read(tmp_path, by_hand(fields, image.tobytes())).entries[0], image)
    with pytest.raises(InputError, match="120 by 90"):
        read(tmp_path, by_hand(fields, image.tobytes()[1:])).entries[0].read()


WORDS, CODES = "Ñu “Н” О", "TATTOO\x1fOTHER\x1fWORDING\x1f"


@pytest.mark.parametrize(
    ("declared", "written", "meant"),
    [
        *[("2\x1fUTF-16", (CODES + WORDS).encode(each), WORDS) for each in ("utf-16", "utf-16-be", "utf-16-le")],
        ("002\x1fUNICODE", CODES.encode() + "Ñu “Н”".encode("utf-16-be"), "Ñu “Н”"),
        ("4\x1fUTF-32", (CODES + WORDS).encode("utf-32-be"), WORDS),
        ("0\x1fASCII\x1e3\x1fUTF-8", (CODES + WORDS).encode(), WORDS),
        ("3\x1fUTF-8", CODES.encode() + b"\x023=" + base64.b64encode(WORDS.encode()) + b"\x03", WORDS),
        ("128\x1fISO-8859-2", (CODES + "Łódź").encode("iso-8859-2"), "Łódź"),
        ("1\x1f8-bit ASCII", (CODES + "Peña").encode("latin-1"), "Peña"),
    ],
)
def test_text_is_read_in_the_declared_character_set(tmp_path, declared, written, meant):
    (entry,) = read(tmp_path, by_hand({42: written}, character_set=declared)).entries
    assert (entry.notes.description, entry.fields["subclass"]) == (meant, "WORDING")


def test_a_character_set_that_is_not_known_is_named(tmp_path):
    assert "'LOCAL-7'" in read(tmp_path, by_hand({}, character_set="200\x1fLOCAL-7")).refused[0].cause


def test_xml_is_refused_by_name(tmp_path):
    assert (
        "XML"
        in read(tmp_path, b"<?xml version='1.0'?><itl:NISTBiometricInformationExchangePackage/>", "t.xml")
        .refused[0]
        .cause
    )


def test_records_survive_export_and_import(tmp_path, empty, gallery):
    (tmp_path / "t.an2").write_bytes(DATA)
    empty.enroll(tmp_path / "t.an2")
    (before,) = empty.subjects()
    empty.correct(before.tattoos[0].id, lettering="Ñoño 漢")
    (before,) = empty.subjects()
    records.write_transactions([before], empty.photo, tmp_path / "out")
    (written,) = (tmp_path / "out").iterdir()
    (parsed := nistitl.Message()).parse(written.read_bytes())
    assert parsed[2]._40 == ["TAT LF ARM", "TAT NEWCODE", "ART SHLD"] and parsed[2]._42[1] == [
        "TATTOO",
        "PLANT",
        "ROSE",
        "a | b",
    ]
    gallery.enroll(written, subject_field="2.870")
    after = gallery.subject(before.name)
    (old,), (new,) = before.tattoos, after.tattoos
    assert (new.notes, new.box, new.photo.sha256) == (old.notes, old.box, old.photo.sha256)
    assert before.tattoo_fields[old.id].items() <= after.tattoo_fields[new.id].items()
    assert after.fields["2.018"] == "Peña, José"
    assert [each.name for each in gallery.subjects(where={"class": "plant"})] == [before.name]


@given(
    st.lists(st.tuples(st.integers(0, 420), st.integers(0, 255)), max_size=3),
    st.sampled_from([9, 60, 300, len(DATA) - 3, len(DATA)]),
)
def test_a_damaged_transaction_is_read_or_cleanly_refused(tmp_path, changes, length):
    data = bytearray(DATA[:length])
    for place, value in changes:
        data[place % length] = value
    reading = read(tmp_path, bytes(data))
    assert reading.refused if length < len(DATA) else reading.refused or reading.entries or reading.skipped


@pytest.mark.timeout(10)
def test_a_record_of_no_length_is_refused(tmp_path):
    assert "not as long" in read(tmp_path, DATA[:-25] + bytes(25)).refused[0].cause
