"""Exports records: as a manifest with its photos, or as one ANSI/NIST transaction a subject."""

import datetime
import hashlib
import io
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from PIL import Image

from inkmatch.body import ncic
from inkmatch.errors import UsageError
from inkmatch.ink import rendering
from inkmatch.intake import manifest, nist, transaction
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.transaction import ITEM, SUBFIELD, Record
from inkmatch.records import Subject, Tattoo
from inkmatch.report import sheets
from inkmatch.report.output import replacing
from inkmatch.store.files import private_folder

Originals = Callable[[int], tuple[Tattoo, PhotoFile]]
SUBJECT_FIELD = 870
_SEPARATORS = dict.fromkeys(range(0x1C, 0x20), " ")


def _image(tattoo: Tattoo, originals: Originals, formats: tuple[str, ...] | None) -> tuple[bytes, str]:
    """The original bytes and their format; but PNG for one page of several, or a format not among those."""
    assert tattoo.photo
    file = originals(tattoo.id)[1]
    single, kind = len(file.pages()) == 1, Image.open(io.BytesIO(file.data)).format or ""
    if single and (not formats or kind in formats):
        return file.data, kind
    picture = file.picture(tattoo.photo.page)
    return rendering.encoded(rendering.fitted(picture, picture.frame, max(picture.frame)), "PNG"), "PNG"


def _empty(folder: Path) -> Path:
    if folder.exists() and any(folder.iterdir()):
        raise UsageError(f"{folder} is not empty; name a new folder")
    return private_folder(folder)


def write_table(subjects: Iterable[Subject], originals: Originals, folder: Path) -> int:
    """`manifest.xlsx` and `photos/`, which `enroll` reads back. Faces go in `faces.xlsx`, for `--faces`."""
    tables: dict[str, list[dict[str, str]]] = {"manifest": [], "faces": []}
    photos, count = private_folder(_empty(folder) / "photos"), 0
    for count, subject in enumerate(subjects, 1):  # noqa: B007
        owner = {"subject": subject.name, "collection": subject.collection}
        if subject.fields or not subject.tattoos:
            tables["manifest"].append({**subject.fields, **owner})
        for tattoo in subject.tattoos:
            written = {name: getattr(tattoo.notes, name) for name in ("location", "description", "lettering")}
            row = {**subject.tattoo_fields.get(tattoo.id, {}), **written, **owner}
            if tattoo.photo:
                data, kind = _image(tattoo, originals, None)
                name = f"{hashlib.sha256(data).hexdigest()[:24]}.{kind.lower()}"
                with replacing(photos / name) as file:
                    file.write(data)
                box = "" if tattoo.box_source == "none" else str(tattoo.box)
                row = {"original name": tattoo.photo.name, **row, "photo": f"photos/{name}", "box": box}
            tables["faces" if tattoo.photo and tattoo.photo.face else "manifest"].append(row)
    for name, rows in tables.items():
        if rows or name == "manifest":
            header = list(dict.fromkeys([*manifest.COLUMNS, *(key for row in rows for key in row)]))
            with replacing(folder / f"{name}.xlsx") as file:
                sheets.write_workbook(
                    file, header, ([row.get(key) or None for key in header] for row in rows), places=True
                )
    return count


def _numbered(values: dict[str, str], kind: int) -> dict[int, str]:
    tags = ((re.fullmatch(rf"{kind}\.([0-9]{{3,9}})", name), value) for name, value in values.items())
    return {int(tag[1]): nist.encoded(value.translate(_SEPARATORS)) for tag, value in tags if tag and int(tag[1]) > 2}


def _type_10(tattoo: Tattoo, values: dict[str, str], number: int, originals: Originals, today: str) -> bytes:
    notes, face = tattoo.notes, bool(tattoo.photo and tattoo.photo.face)
    fields = {nist.IMAGE_TYPE: "FACE" if face else "TATTOO", 4: "INKMATCH", 5: today} | _numbered(values, 10)
    as_received = nist.notes_of(Record(10, fields))
    if notes.regions != as_received.regions:
        fields[nist.LOCATION_CODES] = SUBFIELD.join(ncic.codes(notes.regions)[:3])
    if notes.description != as_received.description or (nist.DESCRIPTORS not in fields and "class" in values):
        kinds = (
            values.get(name, default).partition(";")[0].upper()
            for name, default in (("class", "OTHER"), ("subclass", "MISC"))
        )
        fields[nist.DESCRIPTORS] = ITEM.join(
            each.translate(_SEPARATORS) for each in ("TATTOO", *kinds, notes.description[:256])
        )
        fields.pop(nist.COLOURS, None)
    if "colours" in values and nist.DESCRIPTORS in fields:
        colours = values["colours"].translate(_SEPARATORS).upper().split("; ")
        fields.setdefault(nist.COLOURS, ITEM.join([*colours, *[""] * 6][:6]))
    own = {
        nist.LOCATION: notes.location,
        nist.LETTERING: notes.lettering,
        nist.DESCRIPTION: notes.description,
    }
    fields |= {tag: text.translate(_SEPARATORS) for tag, text in own.items()} | dict([nist.MARKER, (2, f"{number:02}")])
    image = None
    if tattoo.photo:
        image, kind = _image(tattoo, originals, ("JPEG", "MPO", "PNG"))
        width, height = map(str, Image.open(io.BytesIO(image)).size)
        fields = (
            {8: "0", 9: "1", 10: "1"}
            | fields
            | {6: width, 7: height, 11: "PNG" if kind == "PNG" else "JPEGB", 12: "SRGB"}
        )
        fields[nist.BOX] = "" if tattoo.box_source == "none" else str(tattoo.box)
    return transaction.encode(
        10, {tag: text for tag, text in fields.items() if text and tag != transaction.DATA}, image
    )


def write_transactions(subjects: Iterable[Subject], originals: Originals, folder: Path) -> int:
    today, count = datetime.date.today().strftime("%Y%m%d"), 0
    _empty(folder)
    for count, subject in enumerate(subjects, 1):  # noqa: B007
        personal = {
            **_numbered(subject.fields, 2),
            2: "00",
            SUBJECT_FIELD: subject.name.translate(_SEPARATORS),
        }
        records = [transaction.encode(2, personal)] + [
            _type_10(tattoo, subject.fields | subject.tattoo_fields.get(tattoo.id, {}), number, originals, today)
            for number, tattoo in enumerate(subject.tattoos, 1)
        ]
        control = hashlib.sha256(subject.name.encode()).hexdigest()[:12]
        listed = [f"1{ITEM}{len(records)}", *(f"{10 if n else 2}{ITEM}{n:02}" for n in range(len(records)))]
        header = {
            2: "0500",
            3: SUBFIELD.join(listed),
            4: "SMT",
            5: today,
            7: "UNKNOWN",
            8: "INKMATCH",
            9: control,
        }
        header |= {11: "00.00", 12: "00.00", 15: f"003{ITEM}UTF-8"}
        with replacing(folder / f"{re.sub(r'[^A-Za-z0-9-]+', '_', subject.name)[:60]}-{control}.an2") as file:
            file.write(transaction.encode(1, header) + b"".join(records))
    return count
