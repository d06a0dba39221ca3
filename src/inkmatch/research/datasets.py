"""The data sets beside BIVTatt, in a folder laid out as docs/fitting.md describes."""

import csv
from pathlib import Path

from inkmatch.intake.photo import PhotoFile
from inkmatch.records import Pixels

FITTED_PAIRS = 100
"""Of each QMUL kind, the first pairs by number. Evaluation uses the others."""


def pixels_of(path: Path) -> Pixels:
    picture = PhotoFile.read(path).picture()
    return picture.crop(picture.frame, 480)


def bare_skin(folder: Path, split: str) -> dict[Path, str]:
    """The skin colour of each photo of a split, `fit` or `test`."""
    with (folder / "labels.csv").open(newline="") as file:
        return {folder / r["photo"]: r["skin_colour"] for r in csv.DictReader(file) if r["split"] == split}


def cufs(folder: Path) -> list[tuple[Path, Path]]:
    """Each photo with its sketch. The even places are fitted on, and the odd ones held out."""
    photos, sketches = (
        sorted((folder / "cufs" / medium).glob("*.jpg"), key=lambda path: path.name.lower())
        for medium in ("photo", "sketch")
    )
    return list(zip(photos, sketches, strict=True))


def qmul(folder: Path, kind: str) -> list[tuple[Path, Path]]:
    """Each photo with its sketch."""
    photos = sorted((folder / "qmul" / kind / "images").glob("*.jpg"), key=lambda path: int(path.stem))
    return [(path, path.parents[1] / "sketches" / f"{path.stem}.png") for path in photos]


def descriptions(data: Path) -> dict[str, dict[str, str]]:
    with (data / "queries" / "descriptions.csv").open(encoding="utf-8", newline="") as file:
        return {row["subject"]: row for row in csv.DictReader(file)}


def sketches(data: Path) -> list[Path]:
    return sorted((data / "queries" / "sketches").glob("*.png"))


def places(folder: Path) -> dict[str, dict[str, str]]:
    """By subject, the `enrolled` and `reported` locations of queries/locations.csv; empty without it."""
    path = folder.parent / "queries" / "locations.csv"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {row["subject"]: row for row in csv.DictReader(lines)}
