"""What an enrolment did or, in a dry run, would do."""

from dataclasses import asdict, dataclass, field
from typing import Any

from inkmatch.gallery.resending import Disagreement
from inkmatch.intake.entry import Entry, TableRow
from inkmatch.intake.sources import Reading
from inkmatch.records import Box, BoxSource, Quality, Refusal


@dataclass(frozen=True)
class EnrolledTattoo:
    box: Box
    box_source: BoxSource
    quality: Quality


@dataclass(frozen=True)
class Enrolled:
    subject: str
    photo: str | None
    tattoos: tuple[EnrolledTattoo, ...] = ()


@dataclass(frozen=True)
class Clash:
    """The same photo, held by two subjects. Both keep it."""

    subject: str
    photo: str
    also_held_by: str


@dataclass(frozen=True)
class Update:
    """A value that a source gives otherwise than before."""

    subject: str
    tattoo: int | None
    what: str
    old: str
    new: str


@dataclass
class Outcome:
    refused: list[Refusal] = field(default_factory=list)
    warnings: list[Refusal] = field(default_factory=list)
    skipped: dict[str, int] = field(default_factory=dict)
    """ANSI/NIST records that are no tattoos, by kind."""
    added: list[str] = field(default_factory=list)
    """The ids of new subjects."""
    changed: list[Update] = field(default_factory=list)
    no_longer_listed: list[str] = field(default_factory=list)
    """Subjects that an earlier sending of the register had, and this one lacks. They are kept."""
    disagreements: list[Disagreement] = field(default_factory=list)
    registers: list[str] = field(default_factory=list)
    """The names of the registers that were sent."""
    columns: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each table, how its headers were read."""
    encodings: dict[str, str] = field(default_factory=dict)
    refused_cells: dict[str, dict[str, str]] = field(default_factory=dict)
    """Each refused row as it was written, by its refusal's source."""

    def take(self, reading: Reading) -> None:
        """Begin with what reading the sources found."""
        self.refused += reading.refused
        self.warnings += reading.warnings
        self.skipped.update(reading.skipped)
        self.columns, self.encodings, self.refused_cells = reading.columns, reading.encodings, reading.refused_cells

    def refuse(self, entry: Entry, source: str, cause: str) -> None:
        self.refused.append(Refusal(source, cause, entry.subject))
        if isinstance(entry.origin, TableRow):
            self.refused_cells[source] = entry.origin.cells

    def to_dict(self) -> dict[str, Any]:
        plain = asdict(self)
        for refusal in plain["refused"]:
            del refusal["subject"]
        return plain


@dataclass
class Enrolment(Outcome):
    enrolled: list[Enrolled] = field(default_factory=list)
    """Each photo or row that added or changed something."""
    clashes: list[Clash] = field(default_factory=list)
    unchanged: int = 0

    @property
    def undetected(self) -> int:
        return sum(tattoo.box_source == "none" for each in self.enrolled for tattoo in each.tattoos)

    def to_dict(self) -> dict[str, Any]:
        return {**super().to_dict(), "undetected": self.undetected}


@dataclass
class Plan(Outcome):
    subjects: dict[str, dict[str, int]] = field(default_factory=dict)
    """The number of `photos`, and of `rows` without a photo, that each would get."""
    rows_without_photos: list[str] = field(default_factory=list)
    photos_without_rows: list[str] = field(default_factory=list)
    """Subjects with photos but nothing written about them, where a register is given or enrolled."""
