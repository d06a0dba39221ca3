"""The real photos gathered from public repositories, and which of them may be fitted on. See docs/fitting.md."""

import csv
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from inkmatch.intake.photo import PhotoFile
from inkmatch.models.adapter import resized
from inkmatch.records import Array, Pixels

WITHOUT_TATTOOS = ("wounds", "clothing", "rooms", "people")
FITTED_STUDIOS = ("ahmc", "chill", "cookiejo2")
"""The other studios are held out. They include the two with a logo or a wall sign in most photos."""


def read(path: Path, longest: int) -> Pixels:
    """The photo, with a long side of at most that many pixels."""
    picture = PhotoFile.read(path).picture()
    pixels = picture.crop(picture.frame, longest // 2)
    scale = min(1, longest / max(pixels.shape[:2]))
    return resized(pixels, round(scale * pixels.shape[1]), round(scale * pixels.shape[0]))


def is_fitted(path: Path) -> bool:
    """Whole studios are fitted on or held out. Each set without tattoos has one source, and is halved."""
    if path.parents[1].name == "studios":
        return path.parent.name in FITTED_STUDIOS
    # The rooms of one house stay together.
    group = path.stem.split("_")[0] if path.parent.name == "rooms" else path.stem
    return path.parent.name in WITHOUT_TATTOOS and zlib.crc32(group.encode()) % 2 == 0


@dataclass(frozen=True)
class PhotoSets:
    folder: Path

    def photos(self, *sets: str, fitted: bool | None = None) -> list[Path]:
        """The photos of these sets: those that are fitted on, those that are held out, or all."""
        paths = [path for name in sets for path in sorted((self.folder / name).rglob("*.*"))]
        return [path for path in paths if fitted in (None, is_fitted(path))]

    def mask(self, photo: Path) -> Array:
        """(height, width) bool: the tattoos of a `tssd` photo."""
        return np.asarray(np.load(self.folder / "tssd-masks" / f"{photo.stem}_ids.npy") > 0)

    def studio_pairs(self) -> dict[frozenset[str], str]:
        """The label of each pair of `studios` photos: same, copy, different or unsure."""
        with (self.folder / "studio-pairs.csv").open(encoding="utf-8", newline="") as file:
            return {frozenset((row["a"], row["b"])): row["label"] for row in csv.DictReader(file)}
