"""Reads the sources of an enrolment: folders, photos, manifests and transactions."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from inkmatch.errors import InputError, UsageError
from inkmatch.intake import manifest, nist, paths, table, transaction
from inkmatch.intake.entry import MAX_NAME, Entry, limited
from inkmatch.records import Refusal
from inkmatch.text import tidy


@dataclass(frozen=True)
class Options:
    subject_from_folder: bool = False
    collection: str | None = None
    """For the rows and photos that name none themselves."""
    faces: bool = False
    subject_field: str | None = None
    map: Mapping[str, str] = field(default_factory=dict)
    """A table's headers, and the manifest columns that they are."""
    confined: bool = False
    """Whether tables may name only the files beside them, as for an upload."""
    subject: str | None = None
    """For the photos that would otherwise each be a subject of their own."""
    encoding: str | None = None
    """Of tables in text files, where it is not to be told from their bytes."""


@dataclass
class Reading:
    entries: list[Entry] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    warnings: list[Refusal] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """Transaction records that are no tattoos, by kind."""
    columns: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each table, how its headers were read."""


def _start(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(2048)
    except (OSError, ValueError):
        return b""


def _type_2_field(name: str) -> str:
    if not (number := re.fullmatch(r"(?:2\.)?([0-9]{1,9})", name.strip())):
        raise UsageError(f"--subject-field takes a Type-2 field such as 2.018, not {name!r}")
    return f"2.{int(number[1]):03}"


def _file(path: Path, root: Path | None, options: Options, reading: Reading) -> Iterable[Entry | Refusal]:
    """One file, given by itself or found under the folder `root`."""
    start = _start(path) if os.path.isfile(path) else b""  # noqa: PTH113
    is_xml = b"NISTBiometricInformationExchange" in start or (path.suffix.lower() == ".xml" and not root)
    if transaction.is_transaction(start) or is_xml or path.suffix.lower() in nist.SUFFIXES:
        subject_field = options.subject_field and _type_2_field(options.subject_field)
        return nist.read(path, subject_field, options.faces, reading.skipped)
    if path.suffix.lower() in table.SUFFIXES and not root:
        rows = manifest.table(path, options.map)
        reading.columns[str(path)] = rows.read_as
        items = list(manifest.read(rows, options.confined))
        headers = frozenset(rows.read_as.values())
        return [
            replace(item, face=options.faces and item.pictured, sender=tidy(path.name), headers=headers)
            if isinstance(item, Entry)
            else item
            for item in items
        ]
    parts = [tidy(part) for part in path.relative_to(root or path.parent).parts]
    subject = parts[0] if options.subject_from_folder and len(parts) > 1 else None
    return [Entry(str(path), subject, path=path, name="/".join(parts), face=options.faces)]


def read(sources: Iterable[Path], options: Options, gallery: Path | None = None) -> Reading:
    """No photo is opened yet. The gallery's own folder is passed over if it lies inside a source.

    So is a photo that an earlier table names, which would otherwise become a second subject.
    """
    reading, sources = Reading(), list(sources)
    tables = {os.path.abspath(path) for path in sources if path.suffix.lower() in table.SUFFIXES}  # noqa: PTH100

    named: set[str] = set()

    def files(source: Path) -> Iterator[tuple[Path, Path | None]]:
        if not os.path.isdir(source):  # noqa: PTH112
            if not paths.is_clutter(source.name):
                yield source, None
            return
        found = list(paths.walk(source, {os.path.realpath(gallery)} if gallery else set()))
        if not found:
            reading.refused.append(Refusal(str(source), "the folder holds no files"))
        yield from ((path, source) for path in found if os.path.abspath(path) not in tables)  # noqa: PTH100

    for path, root in (pair for source in sources for pair in files(source)):
        if root and os.path.abspath(path) in named:  # noqa: PTH100
            continue
        try:
            for item in _file(path, root, options, reading):
                if isinstance(item, Refusal):
                    reading.refused.append(item)
                else:
                    collection = item.collection or limited("collection", options.collection or "", MAX_NAME)
                    subject = item.subject or limited("subject", options.subject or "", MAX_NAME)
                    reading.entries.append(replace(item, collection=collection or None, subject=subject or None))
                    if item.path and item.path != path:
                        named.add(os.path.abspath(item.path))  # noqa: PTH100
        except InputError as error:
            reading.refused.append(Refusal(error.source, error.cause))
    return reading
