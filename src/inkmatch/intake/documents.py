"""The photos in PDFs, Word files and their like."""

import io
import posixpath
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from PIL import Image

from inkmatch.errors import InputError, UsageError
from inkmatch.intake import archives, filenames, kinds, pdf
from inkmatch.intake.archives import Member
from inkmatch.intake.files import MAX_BYTES, File, refusing, too_large
from inkmatch.intake.photo import MAX_PAGES, readable_formats
from inkmatch.messages import Message

KINDS = ("pdf", "document")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
MAX_SMALL_PART_BYTES = 20_000_000
"""For the XML that is held whole: styles, drawings and the lists of links."""
_MEDIA_FOLDERS = ("word/media/", "ppt/media/", "Pictures/", "media/")
_PAGE_FURNITURE = ("word/header", "word/footer")


class Held(NamedTuple):
    place: str
    """Where it is in the document, such as `page2-1`."""
    file: File


def kind_of_zip(file: File) -> str:
    """Office files are zips too: "workbook", "document", or else "zip"."""
    with file.opened(Member) as archive:
        names = set(archive.namelist())
        if "[Content_Types].xml" in names:
            return "workbook" if any(name.startswith("xl/") for name in names) else "document"
        if {"mimetype", "content.xml"} <= names:
            with archives.stream(archive, archive.getinfo("mimetype")) as content:
                return "workbook" if b"spreadsheet" in content.read(100) else "document"
    return "zip"


def local(name: str) -> str:
    """An XML name without its namespace, which differs between editions of a format."""
    return name.rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if local(key) == name), "")


def xml(archive: ZipFile, name: str) -> Element:
    """A small part of an Office file; an empty element if there is no such part."""
    root = Element("absent")
    with suppress(KeyError):
        info = archive.NameToInfo.get(f"/{name}") or archive.getinfo(name)  # Some programs write the slash.
        if info.file_size > MAX_SMALL_PART_BYTES:
            raise UsageError(Message("intake-part-too-large", part=name))
        for _, root in iterparse(archives.stream(archive, info)):  # noqa: B007
            pass
    return root


def links(archive: ZipFile, part: str) -> dict[str, str]:
    """The parts that a part of an Office file refers to, by the ids that it uses."""
    folder, name = posixpath.split(part)
    return {
        link.get("Id", ""): posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target", ""))))[1:]
        for link in xml(archive, posixpath.join(folder, "_rels", f"{name}.rels"))
        if link.get("TargetMode") != "External"
    }


def _is_ornament(file: File) -> bool:
    """A bullet, a rule, an icon or a drawn diagram. What cannot be read is none, so that it is refused by name."""
    with suppress(Exception):
        data = file.read()
        if kinds.of(data) == "drawing":
            return True
        return min(Image.open(io.BytesIO(data), formats=readable_formats()).size) < pdf.MIN_SIDE
    return False


def _office_photos(file: File) -> list[Held]:
    with file.opened(Member) as archive:
        archives.Allowance(size=0).spend(archive)
        numbers = {name: number for number, name in enumerate(archive.namelist())}
        letterhead = {
            target for name in numbers if name.startswith(_PAGE_FURNITURE) for target in links(archive, name).values()
        } - set(links(archive, "word/document.xml").values())
    media = [name for name in numbers if name.startswith(_MEDIA_FOLDERS) and not name.endswith(("/", ".wdp"))]
    held = [
        Held(place := posixpath.basename(name), file.inside(Member(numbers[name]), f"{file.source}#{place}"))
        for name in sorted(set(media) - letterhead, key=filenames.natural)
    ]
    return [each for each in held if not _is_ornament(each.file)]


def _pdf_photos(file: File) -> list[Held]:
    with file.opened(pdf.Placed) as document:
        placed = pdf.photos(document)
    return [Held(place, file.inside(part, f"{file.source}#{place}")) for place, part in placed.items()]


def photos(file: File, kind: str) -> list[Held]:
    """The photos of a document of one of `KINDS`. A document without any is refused."""
    with refusing(file.source):
        if not file.parts and file.size() > MAX_BYTES:
            raise UsageError(too_large())
        held = _pdf_photos(file) if kind == "pdf" else _office_photos(file)
    if not held:
        raise InputError(file.source, Message("intake-document-no-photos"))
    if len(held) > MAX_PAGES:
        raise InputError(file.source, Message("intake-document-photos", most=MAX_PAGES))
    return held


def photos_of_any(file: File) -> list[Held]:
    """A document's photos, or else the file itself, with no place."""
    kind = kinds.of(file.start())
    if kind == "zip":
        kind = kind_of_zip(file)
    return photos(file, kind) if kind in KINDS else [Held("", file)]
