"""What every kind of source is read into."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from inkmatch.body import names
from inkmatch.errors import UsageError
from inkmatch.intake.files import File
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Message
from inkmatch.records import Box, Notes
from inkmatch.text import tidy

MAX_TEXT = 20_000
MAX_NAME = 500
MAX_LOCATION = 2000
MAX_KEPT_TEXT = 1_000_000
"""For what programs write: the fields of a transaction, and the cells of an export."""


def limited(what: str, text: str, most: int = MAX_TEXT) -> str:
    """Tidied text, unless it is past the limit."""
    if len(text) > most:
        raise UsageError(Message("intake-too-long", what=what[:100], most=most))
    return text if (tidied := tidy(text)) == text else tidied


def notes(location: str = "", description: str = "", lettering: str = "") -> Notes:
    """Notes whose location is known and whose text is within the limits."""
    location = limited("location", location, MAX_LOCATION)
    description, lettering = limited("description", description), limited("lettering", lettering)
    return Notes(location, names.parse(location), description, lettering)


@dataclass(frozen=True, slots=True)
class TableRow:
    """A row as it was written. Its place is worded only when asked for, since a table may have a million."""

    table: str
    number: int
    """As a spreadsheet shows it."""
    headers: Sequence[str]
    written: Sequence[str]

    @property
    def source(self) -> str:
        return Message("intake-row", table=self.table, row=str(self.number))

    @property
    def cells(self) -> dict[str, str]:
        return dict(zip(self.headers, self.written, strict=False))


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing to enrol: a photo, something written about a subject, or both."""

    origin: str | TableRow
    subject: str | None = None
    """None makes the photo a subject of its own."""
    collection: str | None = None
    file: File | None = None
    name: str = ""
    """The photo's name."""
    box: Box | None = None
    face: bool = False
    notes: Notes = field(default_factory=Notes)
    fields: dict[str, str] = field(default_factory=dict)
    sender: str = ""
    """The base name of the file that it came in."""
    headers: frozenset[str] = frozenset()
    """The columns of its table, by which a register is known when it is sent again."""
    tattoo: int | None = None
    """Transactions and exports number their tattoos. Its notes are then one, however many they seem to describe."""
    cells: tuple[str, ...] = ()
    """Description cells that an export carries as they were written. Their tattoos are other entries."""
    retain_until: str | None = None

    @property
    def source(self) -> str:
        """Where it came from, for messages."""
        if isinstance(self.origin, str):
            return self.origin
        row = self.origin.source
        return Message("intake-row-photo", row=row, name=self.name) if self.file else row

    @property
    def pictured(self) -> bool:
        return self.file is not None

    @property
    def path(self) -> Path | None:
        """The file on disk that is, or holds, the photo."""
        return self.file.path if self.file else None

    def read(self) -> PhotoFile | None:
        return PhotoFile(self.source, self.file.read()) if self.file else None
