"""The types that every layer shares. Coordinates are pixels of a photo as displayed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkmatch.errors import UsageError
from inkmatch.messages import Message

Array = NDArray[Any]
Pixels = NDArray[Any]
"""(height, width, 3) uint8 sRGB."""

Strength = Literal["strong", "possible", "weak"]
STRENGTHS: tuple[Strength, ...] = ("weak", "possible", "strong")
"""From the least."""
Status = Literal["open", "closed"]
Progress = Callable[[str, int, int], None]
"""Called with what is being done, the steps finished and the steps in all."""


def no_progress(task: str, done: int, total: int) -> None:
    """The `Progress` of a caller that shows none."""


def unit(vectors: Array) -> Array:
    """Vectors scaled to length 1 along the last axis; zero vectors stay zero."""
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


class Box(NamedTuple):
    """A rectangle; `x2` and `y2` lie just outside it."""

    x1: int
    y1: int
    x2: int
    y2: int

    @classmethod
    def parse(cls, given: str | Sequence[int]) -> "Box":
        """Read `X1,Y1,X2,Y2`. Spaces, semicolons and brackets are accepted too."""
        text = given if isinstance(given, str) else ",".join(map(str, given))
        try:
            box = cls(*(round(float(part)) for part in text.translate(_BOX_PUNCTUATION).split()))
        except (TypeError, ValueError, OverflowError):
            raise UsageError(Message("gallery-box-not-numbers", text=text)) from None
        if not box.area:
            raise UsageError(Message("gallery-box-empty", text=text))
        return box

    @classmethod
    def around(cls, points: Array) -> "Box":
        """The box of (n, 2) points, to the nearest pixel."""
        return cls(*np.round([*points.min(axis=0), *points.max(axis=0)]).astype(int).tolist())

    def __str__(self) -> str:
        return ",".join(map(str, self))

    @property
    def width(self) -> int:
        return max(0, self.x2 - self.x1)

    @property
    def height(self) -> int:
        return max(0, self.y2 - self.y1)

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.y1, self.y2), slice(self.x1, self.x2)

    def grown(self, share: float) -> "Box":
        """With a margin of that share of its width and height on each side."""
        x, y = round(share * self.width), round(share * self.height)
        return Box(self.x1 - x, self.y1 - y, self.x2 + x, self.y2 + y)

    def within(self, other: "Box") -> "Box":
        """The part inside another box; its area is 0 if there is none."""
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def clipped(self, width: int, height: int) -> "Box":
        return self.within(Box(0, 0, width, height))

    def iou(self, other: "Box") -> float:
        shared = self.within(other).area
        return shared / max(1, self.area + other.area - shared)

    def locate(self, shares: Array) -> Array:
        """Pixel coordinates of (n, 2) points given as shares of the box's width and height."""
        points: Array = shares * (self.width, self.height) + self[:2]
        return points


_BOX_PUNCTUATION = str.maketrans(",;[]()", "      ")

BoxSource = Literal["detected", "given", "none"]
"""Where a tattoo's box came from. With `none`, nothing was detected and the box is the whole photo."""


@dataclass(frozen=True)
class Detection:
    box: Box
    confidence: float
    """The detector's output in 0..1. It orders detections and is no probability."""


@dataclass(frozen=True)
class Quality:
    score: float
    """0 (useless) to 1. Below 0.5 the photo is not adequate, and `reasons` says why."""
    reasons: tuple[str, ...] = ()


@dataclass(frozen=True)
class Notes:
    """What people have written about one tattoo."""

    location: str = ""
    regions: int = 0
    """The body regions that `location` may mean, a bit each; 0 if it is unknown."""
    description: str = ""
    lettering: str = ""
    motif: str = ""
    """What the description says that it shows, without place and filler words."""
    colours: str = ""


@dataclass(frozen=True)
class Particulars:
    """What a record says of its person. They are read, never inferred; None is not stated."""

    sex: Literal["female", "male"] | None = None
    age_from: int | None = None
    age_to: int | None = None
    last_seen: str | None = None
    """YYYY-MM-DD, as is `found`."""
    found: str | None = None
    closed: bool = False


@dataclass(frozen=True)
class Photo:
    id: int
    name: str
    sha256: str
    page: int
    size: tuple[int, int]
    face: bool
    """Whether it was enrolled as a face, and so is searched by face sketches alone."""


@dataclass(frozen=True)
class Tattoo:
    """One tattoo on record: a box in a photo, what is written about it, or both."""

    id: int
    subject_id: int
    subject: str
    collection: str
    photo: Photo | None
    box: Box | None
    box_source: BoxSource | None
    quality: Quality | None
    notes: Notes
    detector: str | None = None
    """What found its box, or found none, unless a person gave it."""


@dataclass(frozen=True)
class Filter:
    """Which subjects a search may return. Empty parts do not restrict."""

    collection: str | None = None
    where: tuple[tuple[str, str], ...] = ()
    """Manifest columns, and a value that the subject must have in each."""
    without_subjects: tuple[str, ...] = ()
    without_tattoos: tuple[int, ...] = ()
    collections: tuple[str, ...] | None = None
    """All that the caller may know of, if not the whole gallery."""
    ranges: tuple[tuple[str, str, str, str], ...] = ()
    """What a name of `where` may mean instead: that name, a column, its least and its most. An empty end is open."""


@dataclass(frozen=True)
class Refusal:
    """A file or row that was refused or, as a warning, kept in spite of a fault."""

    source: str
    cause: str
    subject: str | None = None


@dataclass(frozen=True)
class Subject:
    name: str
    collection: str
    retain_until: str | None
    fields: dict[str, str]
    """Manifest columns and Type-2 fields that belong to no one tattoo."""
    tattoos: tuple[Tattoo, ...]
    tattoo_fields: dict[int, dict[str, str]]
    readings: dict[int, dict[str, dict[str, Any]]]
    """By tattoo and kind, the `text` of OCR and captions, and whether a `machine` wrote it."""
    status: Status = "open"
    particulars: Particulars = Particulars()
    cells: tuple[str, ...] = ()
    """Description cells as they were written, where they are not just one tattoo's description."""
    merged: tuple[str, ...] = ()
    """The ids of the subjects that were merged into it."""
    reference: str = ""
    """What the audit log and partners know it by."""
    version: int = 0
    """Rises with each change. A correction that names it is refused if it would undo a later one."""
