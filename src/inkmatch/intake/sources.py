"""Reads the sources of an enrolment: folders, zips, photos, documents, tables and transactions."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from inkmatch.errors import InputError, UsageError
from inkmatch.intake import decoding, documents, filenames, ids, kinds, manifest, nist, table
from inkmatch.intake.entry import MAX_NAME, Entry, limited
from inkmatch.intake.files import Identity
from inkmatch.intake.finder import Delivery, Finder
from inkmatch.intake.folders import Found, Lister
from inkmatch.intake.manifest import Claims, Manifest
from inkmatch.intake.reading import Options as Options
from inkmatch.intake.reading import Reading as Reading
from inkmatch.messages import Message
from inkmatch.records import Refusal

_NAME_EDGES = re.compile(r"""[/\\,;\t|"\n]""")


def is_table(found: Found) -> bool:
    return found.kind == "workbook" or found.suffix in table.SUFFIXES


def read(sources: Iterable[Path], options: Options, gallery: Path | None = None) -> Reading:
    """No photo is decoded yet. The gallery's own folder is passed over if it lies inside a source.

    Tables are read first, whatever the order of the sources, since a photo that one names comes in by its row alone.
    """
    return _Sources(list(sources), options, gallery).read()


class _Sources:
    def __init__(self, sources: list[Path], options: Options, gallery: Path | None) -> None:
        self._options = options = replace(options, encoding=options.encoding and decoding.codec(options.encoding))
        self._collection = limited("collection", options.collection or "", MAX_NAME) or None
        subject = limited("subject", options.subject or "", MAX_NAME)
        self._subject = ids.checked(subject) if subject else None
        self._subject_field = options.subject_field and nist.type_2_field(options.subject_field)
        self._reading, self._claims = Reading(), Claims()
        self._refused_tables: list[table.Table] = []

        upload = None
        if options.confined and sources:
            upload = min((each if each.is_dir() else each.parent for each in sources), key=lambda path: len(path.parts))
        self._lister = Lister(options.encoding, skipped=gallery, upload=upload)
        listed = {source: self._lister.under(source) for source in sources}
        self._tables: dict[Identity, Found] = {}
        self._others: list[Found] = []
        for source, found in listed.items():
            is_named = options.confined or not os.path.isdir(source)  # noqa: PTH112
            for each in found:
                if isinstance(each, Refusal):
                    self._reading.refused.append(each)
                elif is_named and is_table(each):
                    self._tables[each.file.identity()] = each
                else:
                    self._others.append(each)
        packed = (each for each in self._others if each.is_packed)
        self._delivery = Delivery((listed.get(upload) or self._lister.under(upload)) if upload else packed)

    def read(self) -> Reading:
        self._read_tables()
        for found in self._unclaimed():
            try:
                self._reading.entries += self._entries(found)
            except InputError as error:
                self._reading.refused.append(Refusal(error.source, error.cause))
            except UsageError as error:
                self._reading.refused.append(Refusal(found.file.source, error.message))
        entries = self._reading.entries
        for place, entry in enumerate(entries):
            if (self._collection and not entry.collection) or (self._subject and not entry.subject):
                collection, subject = entry.collection or self._collection, entry.subject or self._subject
                entries[place] = replace(entry, collection=collection, subject=subject)
        return self._reading

    def _read_tables(self) -> None:
        manifests = []
        for found in self._tables.values():
            folder = None if self._options.confined or found.is_packed else found.file.path.parent
            finder = Finder(self._lister, folder, self._delivery, beside=found.steps[:-1])
            rows = manifest.table(found.file, self._options)
            manifests.append(each := Manifest(rows, finder, sender=found.steps[-1], faces=self._options.faces))
            if self._delivery.names:
                with suppress(InputError):  # It is refused below.
                    each.expect_photos()
        while manifests:  # Each table's cells are let go of once it is read.
            each = manifests.pop(0)
            try:
                each.read(self._reading, self._claims)
                self._reading.columns[each.table.file.source] = each.table.read_as
            except InputError as error:
                self._reading.refused.append(Refusal(error.source, error.cause))
                self._refused_tables.append(each.table)
            if each.table.encoding:
                self._reading.encodings[each.table.file.source] = each.table.encoding

    def _unclaimed(self) -> Iterator[Found]:
        """The files that no table has a say in. One that a refused table or row may mean waits for it."""
        claimed = self._claims.files | self._tables.keys()
        # A row that names a document has claimed the photos in it.
        claimed |= {(path, parts[:-1]) for path, parts in self._claims.files if parts}
        left = [found for found in self._others if not claimed or found.file.identity() not in claimed]
        for refused in self._refused_tables:
            waiting = self._waiting_for(refused, left)
            if waiting:
                cause = Message("intake-photos-wait", count=len(waiting), example=waiting[0].name)
                self._reading.warnings.append(Refusal(refused.file.source, cause))
                held_back = {found.file for found in waiting}
                left = [found for found in left if found.file not in held_back]
        for found in left:
            row = self._claims.stems.get(filenames.stem(found.steps[-1]))
            if row and not self._folder_subject(found):
                self._reading.warnings.append(Refusal(found.file.source, Message("intake-photo-waits", row=row)))
            else:
                yield found

    def _waiting_for(self, refused: table.Table, files: list[Found]) -> list[Found]:
        photos = [found for found in files if not nist.is_transaction(found)]
        is_note = refused.file.source.lower().endswith(".txt")
        if (self._options.confined and not is_note) or not photos:
            return photos
        wanted = {filenames.key(found.steps[-1]) for found in photos}
        try:
            pieces = (piece for cell in refused.mentions() if "." in cell for piece in _NAME_EDGES.split(cell))
            mentioned = wanted.intersection(map(filenames.key, pieces))
        except InputError:  # It may name any of them.
            return [found for found in photos if not self._folder_subject(found)]
        return [found for found in photos if filenames.key(found.steps[-1]) in mentioned]

    def _folder_subject(self, found: Found) -> str | None:
        return found.folder if self._options.subject_from_folder else None

    def _entries(self, found: Found) -> list[Entry]:
        if nist.is_transaction(found):
            return nist.read(found, self._subject_field, self._options.faces, self._reading)
        if is_table(found):
            raise UsageError(Message("intake-table-in-folder"))
        if found.kind not in (None, "heic", *documents.KINDS):
            raise UsageError(kinds.no_photo(found.kind or ""))
        folder = self._folder_subject(found)
        subject = ids.checked(limited("subject", folder, MAX_NAME)) if folder else None
        is_document = found.kind in documents.KINDS
        photos = documents.photos(found.file, found.kind or "") if is_document else [documents.Held("", found.file)]
        return [
            Entry(
                file.source,
                subject=subject,
                file=file,
                name=f"{found.name}#{place}" if place else found.name,
                face=self._options.faces,
                sender=found.steps[-1],
            )
            for place, file in photos
        ]
