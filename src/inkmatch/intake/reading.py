"""What is asked of a reading of sources, and what comes of it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from inkmatch.intake.entry import Entry
from inkmatch.records import Refusal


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
    """Whether the sources are an upload: tables may name only the files that came with them."""
    subject: str | None = None
    """For the photos that would otherwise each be a subject of their own."""
    encoding: str | None = None
    """Of tables in text files and of file names, where it is not to be told from their bytes."""


@dataclass
class Reading:
    entries: list[Entry] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    warnings: list[Refusal] = field(default_factory=list)
    """Those about a whole table come before those about its rows."""
    skipped: Counter[str] = field(default_factory=Counter)
    """Transaction records that are no tattoos, by kind."""
    columns: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each table, how its headers were read."""
    encodings: dict[str, str] = field(default_factory=dict)
    """For each table in a text file, the encoding that it was read in."""
    refused_cells: dict[str, dict[str, str]] = field(default_factory=dict)
    """By the `source` of a refused row, its cells as written under their headers as written."""
