"""Exports subjects as transactions of ANSI/NIST-ITL 1-2011. The standard's own fields say only what is on record."""

import datetime
import hashlib
import json
import re
import uuid
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from inkmatch.body import ncic
from inkmatch.intake import nist, nist_images, transaction
from inkmatch.intake.exported import SubjectRecord, TattooRecord
from inkmatch.intake.files import MAX_BYTES
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.transaction import ITEM, SUBFIELD, Record
from inkmatch.messages import Message
from inkmatch.records import Refusal, Subject, Tattoo
from inkmatch.report import nist_codes
from inkmatch.report.exporting import Export, Originals, Photos, box_of, empty_folder, fields_of
from inkmatch.report.output import replacing

EDITION = "0500"
UNKNOWN_DATE = "00000000"
"""The capture date is mandatory, and the standard has no word for one that is not known."""
MAX_IMAGES = 99
"""A record's number within its transaction has two digits."""
_NUMBER, _SOURCE_AGENCY, _CAPTURE_DATE, _FACE_PROFILE, _HASH = 2, 4, 5, 13, 996
_NO_SCALE = {8: "0", 9: "1", 10: "1"}
_NOT_PASSED_ON = (22, 995, 997, transaction.DATA)
"""One that this edition has withdrawn, two that point to records which are not kept, and the image."""
_MOST_PLACES, _MOST_DESCRIBED = 3, 256
_HEADER_BYTES = 10_000
_SEPARATORS = dict.fromkeys(range(0x1C, 0x20), " ")


def _is_fit(file: PhotoFile) -> bool:
    """The standard has codes for PNG and for baseline JPEG, in grey or RGB."""
    with file.opened() as image:
        is_baseline = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
        return image.format == "PNG" or (is_baseline and image.mode != "CMYK")


def _received(values: dict[str, str], kind: int) -> dict[int, str]:
    """The fields that came in a record of that type, and were kept under their numbers."""
    tags = ((re.fullmatch(rf"{kind}\.([0-9]{{3,9}})", name), value) for name, value in values.items())
    return {int(tag[1]): nist.encoded(value.translate(_SEPARATORS)) for tag, value in tags if tag and int(tag[1]) > 2}


def _json(record: SubjectRecord | TattooRecord) -> str:
    return json.dumps(asdict(record), ensure_ascii=False)


def _tattoo_record(subject: Subject, tattoo: Tattoo, number: int, with_photo: bool) -> TattooRecord:
    return TattooRecord(
        number=number,
        location=tattoo.notes.location,
        description=tattoo.notes.description,
        lettering=tattoo.notes.lettering,
        fields=subject.tattoo_fields.get(tattoo.id, {}),
        photo=tattoo.photo.name if tattoo.photo and with_photo else "",
        box=box_of(tattoo) if with_photo else "",
    )


def _coded(tattoo: Tattoo, values: dict[str, str], received: dict[int, str]) -> dict[int, str]:
    """Place, class and colours. Those that came with the photo stay, unless its record has changed since."""
    notes, as_received = tattoo.notes, nist.notes_of(Record(10, received))
    fields = {}
    if not as_received.location or notes.location != as_received.location:
        fields[nist.LOCATION_CODES] = SUBFIELD.join(ncic.codes(notes.location, notes.regions)[:_MOST_PLACES])
    stated = {name: values.get(name, "") for name in ("class", "subclass", "colours")}
    if notes.description != as_received.description or stated != dict(nist.classes(Record(10, received))):
        kind, subclass = nist_codes.classified(stated["class"], stated["subclass"])
        described = notes.description.translate(_SEPARATORS)[:_MOST_DESCRIBED]
        colours = nist_codes.colours(stated["colours"])
        is_known = described or colours or (kind, subclass) != ("OTHER", "MISC")
        fields[nist.DESCRIPTORS] = ITEM.join(filter(None, ("TATTOO", kind, subclass, described))) if is_known else ""
        fields[nist.COLOURS] = ITEM.join(colours)
    return fields


def _of_image(image: PhotoFile, is_converted: bool) -> dict[int, str]:
    with image.opened() as opened:
        is_grey = opened.getbands()[0] in ("1", "L", "I")
        is_srgb = is_converted or "srgb" in opened.info or b"sRGB" in (opened.info.get("icc_profile") or b"")
        return {
            nist_images.WIDTH: str(opened.width),
            nist_images.HEIGHT: str(opened.height),
            nist_images.COMPRESSION: "PNG" if opened.format == "PNG" else "JPEGB",
            nist_images.COLOUR_SPACE: "GRAY" if is_grey else "SRGB" if is_srgb else "RGB",
            _HASH: image.sha256.upper(),
        }


def _type_10(subject: Subject, tattoo: Tattoo, number: int, image: PhotoFile, original: PhotoFile) -> dict[int, str]:
    own = _tattoo_record(subject, tattoo, number, with_photo=True)
    values = subject.fields | own.fields
    received = {tag: text for tag, text in _received(values, 10).items() if tag not in _NOT_PASSED_ON}
    taken = original.taken()
    fields = {
        _SOURCE_AGENCY: "UNKNOWN",
        _CAPTURE_DATE: taken.strftime("%Y%m%d") if taken else UNKNOWN_DATE,
        **_NO_SCALE,
    }
    if tattoo.photo and tattoo.photo.face:
        fields |= {nist.IMAGE_TYPE: "FACE", _FACE_PROFILE: "0"} | received
    else:
        fields |= {nist.IMAGE_TYPE: "TATTOO"} | received | _coded(tattoo, values, received)
    plain = {nist.LOCATION: own.location, nist.LETTERING: own.lettering, nist.DESCRIPTION: own.description}
    fields |= {tag: text.translate(_SEPARATORS) for tag, text in plain.items()}
    fields |= {nist.MARKER[0]: nist.MARKER[1], nist.BOX: own.box, nist.TATTOO_RECORD: _json(own)}
    fields |= _of_image(image, is_converted=image is not original)
    return {tag: text for tag, text in fields.items() if text}


def _type_2(subject: Subject, own: SubjectRecord) -> bytes:
    fields = _received(subject.fields, 2) | {
        _NUMBER: "00",
        nist.SUBJECT: subject.name.translate(_SEPARATORS),
        nist.SUBJECT_MARKER[0]: nist.SUBJECT_MARKER[1],
        nist.SUBJECT_RECORD: _json(own),
    }
    return transaction.encode(2, fields)


def _write(path: Path, type_2: bytes, images: list[bytes]) -> None:
    listed = [f"1{ITEM}{1 + len(images)}", f"2{ITEM}00", *(f"10{ITEM}{n:02}" for n in range(1, len(images) + 1))]
    header = {
        2: EDITION,
        3: SUBFIELD.join(listed),
        4: "SMT",  # The type of transaction.
        5: datetime.date.today().strftime("%Y%m%d"),
        7: "UNKNOWN",  # The agency that it goes to.
        8: "INKMATCH",  # The agency that it comes from.
        9: uuid.uuid4().hex,  # The control number, which no two transactions share.
        11: "00.00",  # Two resolutions, of fingerprints.
        12: "00.00",
        transaction.CHARACTER_SETS: f"003{ITEM}UTF-8",
    }
    with replacing(path) as file:
        file.writelines([transaction.encode(1, header), type_2, *images])


def _write_subject(subject: Subject, photos: Photos, folder: Path, report: Export) -> int:
    """As many transactions as it needs. Gives the number of its photos whose capture date is not known."""
    stem = (
        f"{re.sub(r'[^A-Za-z0-9-]+', '_', subject.name)[:60]}-{hashlib.sha256(subject.name.encode()).hexdigest()[:12]}"
    )
    written, images, undated, files = [], list[bytes](), 0, 0
    further_type_2 = _type_2(subject, SubjectRecord(subject.name, subject.collection, subject.retain_until or ""))
    room = MAX_BYTES - _HEADER_BYTES - len(further_type_2)

    def write(type_2: bytes) -> None:
        nonlocal files
        files += 1
        _write(folder / (f"{stem}.an2" if files == 1 else f"{stem}-{files}.an2"), type_2, images)
        images.clear()

    for number, tattoo in enumerate(subject.tattoos, 1):
        record = b""
        if (image := photos.of(tattoo)) and photos.original:
            if len(images) == MAX_IMAGES or (images and sum(map(len, images)) + len(image.data) > room // 2):
                write(further_type_2)
            fields = _type_10(subject, tattoo, number, image, photos.original)
            record = transaction.encode(10, fields | {_NUMBER: f"{len(images) + 1:02}"}, image.data)
            undated += fields[_CAPTURE_DATE] == UNKNOWN_DATE
            if len(record) > room:
                cause = Message(
                    "export-photo-left-out", cause=Message("export-too-large", megabytes=MAX_BYTES // 10**6)
                )
                report.refused.append(Refusal(f"{subject.name}: {image.name}", cause, subject.name))
        if 0 < len(record) <= room:
            images.append(record)
        else:  # A Type-10 record must have an image.
            written.append(_tattoo_record(subject, tattoo, number, with_photo=False))
    own = SubjectRecord(
        name=subject.name,
        collection=subject.collection,
        retain_until=subject.retain_until or "",
        fields=fields_of(subject),
        cells=subject.cells,
        tattoos=tuple(written),
    )
    type_2 = _type_2(subject, own)
    if len(type_2) > transaction.MAX_FIELD_BYTES:
        report.refused.append(Refusal(subject.name, Message("export-subject-too-large"), subject.name))
        type_2 = further_type_2
    if sum(map(len, images)) + len(type_2) > room:
        write(further_type_2)
    write(type_2)
    return undated


def write_transactions(subjects: Iterable[Subject], originals: Originals, folder: Path) -> Export:
    empty_folder(folder)
    report, undated, unpictured = Export(), 0, 0
    photos = Photos(originals, report, _is_fit)
    for subject in subjects:
        undated += _write_subject(subject, photos, folder, report)
        unpictured += sum(not tattoo.photo for tattoo in subject.tattoos)
        report.subjects += 1
    if undated:
        report.note(folder, "export-undated", count=undated)
    if unpictured:
        report.note(folder, "export-unpictured", count=unpictured)
    return report
