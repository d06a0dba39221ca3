"""Turns a manifest's rows into entries."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from inkmatch.intake.entry import MAX_NAME, Entry, limited, notes
from inkmatch.intake.paths import Finder
from inkmatch.intake.table import Row, Table
from inkmatch.records import Box, Refusal
from inkmatch.text import folded

COLUMNS = ("photo", "subject", "box", "location", "description", "lettering", "collection")


def table(path: Path, mapping: Mapping[str, str] | None = None) -> Table:
    return Table(path, COLUMNS, ("photo", "subject"), mapping)


def _entries(row: Row, finder: Finder) -> list[Entry]:
    if row.fault:
        raise ValueError(row.fault)
    others = dict(row.cells)
    photo, subject, box, location, description, lettering, collection = (others.pop(c, "") for c in COLUMNS)
    files = finder.all(photo) if photo else {}
    if not files and not subject:
        raise ValueError("it needs a photo or a subject")
    if not files and folded(subject) in ("total", "totals", "totales"):
        raise ValueError("it looks like a row of totals, not a subject")
    if box and len(files) != 1:
        raise ValueError("a box goes with one photo")
    return [
        Entry(
            f"{row.source} ({name})" if name else row.source,
            limited("subject", subject, MAX_NAME) or None,
            limited("collection", collection, MAX_NAME) or None,
            files.get(name),
            name,
            box=Box.parse(box) if box else None,
            notes=notes(location, description, lettering),
            fields={header: limited(header, value) for header, value in others.items()},
        )
        for name in files or [""]
    ]


def read(manifest: Table, confined: bool = False) -> Iterator[Entry | Refusal]:
    finder = Finder(manifest.path.parent, confined)
    for row in manifest:
        try:
            yield from _entries(row, finder)
        except ValueError as error:
            yield Refusal(row.source, str(error))
