"""The BIVTatt data set (Nicolas-Diaz, Morales-Gonzalez and Mendez-Vazquez, CIARP 2019), as published."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from inkmatch.errors import InputError
from inkmatch.intake.photo import PhotoFile
from inkmatch.records import Box, Pixels

NO_TRUE_MATE = "34"
"""The subject whose two first boxes show different things."""
SHARED_DESIGN = ("2", "6")
"""Two subjects who wear one design, and so are left out of false-alarm rates."""
ENTERED_TWICE = ({"112", "133"}, {"85", "122"}, {"44", "118"})
"""Pairs of subjects that show one tattoo (model-labelled). A search without a mate leaves out both."""


@dataclass(frozen=True)
class Image:
    """`SUBJECT_N.jpg`, or `SUBJECT_N_TRANSFORMATION.jpg` made from it."""

    path: Path

    @property
    def subject(self) -> str:
        return self.path.stem.split("_")[0]

    @property
    def original(self) -> str:
        return "_".join(self.path.stem.split("_")[:2])

    @property
    def transformation(self) -> str:
        return self.path.stem.removeprefix(self.original).lstrip("_")

    @property
    def odd(self) -> bool:
        return int(self.subject) % 2 == 1

    def boxes(self) -> list[Box]:
        lines = (self.path.parents[1] / "bounding_boxes" / f"{self.path.stem}.txt").read_text().splitlines()
        return [Box.parse(line) for line in lines if line.strip()]

    def read(self) -> tuple[Pixels, list[Box]]:
        """The whole photo, and its boxes clipped to it."""
        picture = PhotoFile.read(self.path).picture()
        return picture.crop(picture.frame, max(picture.frame)), [b.within(picture.frame) for b in self.boxes()]

    def crop(self) -> Pixels:
        pixels, boxes = self.read()
        return pixels[boxes[0].slices]


class Bivtatt:
    def __init__(self, folder: Path) -> None:
        images = [Image(path) for path in sorted(folder.glob("images/[0-9]*_*"))]
        if not images or not (folder / "bounding_boxes").is_dir():
            raise InputError(str(folder), "it is not BIVTatt, which has the folders images and bounding_boxes")
        self.originals = [image for image in images if not image.transformation]
        photos = Counter(image.subject for image in self.originals)
        self.mated = [image for image in self.originals if photos[image.subject] > 1]
        self.transformed = [image for image in images if image.transformation and photos[image.subject] > 1]
