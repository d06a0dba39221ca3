"""What every kind of source is read into."""

from dataclasses import dataclass, field
from pathlib import Path

from inkmatch.body import names
from inkmatch.errors import UsageError
from inkmatch.intake.photo import PhotoFile, read_bytes
from inkmatch.records import Box, Notes
from inkmatch.text import tidy

MAX_TEXT = 20_000
MAX_NAME = 500


def limited(what: str, text: str, most: int = MAX_TEXT) -> str:
    """Tidied text, unless it is past the limit."""
    if len(text) > most:
        raise UsageError(f"the {what} is longer than {most:,} characters; shorten it")
    return tidy(text)


def notes(location: str = "", description: str = "", lettering: str = "") -> Notes:
    """Notes whose location is known and whose text is within the limits."""
    location = limited("location", location, 2000)
    description, lettering = limited("description", description), limited("lettering", lettering)
    return Notes(location, names.parse(location), description, lettering)


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing to enrol: a photo, something written about a subject, or both."""

    source: str
    """Where it came from, for messages."""
    subject: str | None = None
    """None makes the photo a subject of its own."""
    collection: str | None = None
    path: Path | None = None
    name: str = ""
    """The photo's name."""
    span: tuple[int, int] | None = None
    """Where the image lies in the file, if it is only a part of it."""
    box: Box | None = None
    face: bool = False
    notes: Notes = field(default_factory=Notes)
    fields: dict[str, str] = field(default_factory=dict)
    sender: str = ""
    """The base name of the table or transaction that it came in."""
    headers: frozenset[str] = frozenset()
    """The columns of its table, by which a register is known when it is sent again."""

    @property
    def pictured(self) -> bool:
        return self.path is not None

    def read(self) -> PhotoFile | None:
        if self.path is None:
            return None
        data = read_bytes(self.path, self.source)
        return PhotoFile(self.source, data[slice(*self.span)] if self.span else data)
