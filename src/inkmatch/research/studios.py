"""Pairs of real photos from tattoo studios, each searched for among all the others."""

import csv
import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from inkmatch.gallery.gallery import Gallery
from inkmatch.models.threads import in_parallel
from inkmatch.records import Progress
from inkmatch.report import output
from inkmatch.research import trials
from inkmatch.research.photo_sets import PhotoSets, is_fitted
from inkmatch.research.scoring import Rate

STRONG_PAIRS = "studios-strong.csv"


def _strong_with(gallery: Gallery, folder: Path, name: str) -> list[frozenset[str]]:
    found = gallery.search(folder / name, exclude=[name], top=trials.DEPTH).candidates
    return [frozenset((name, each.subject)) for each in found if each.strength == "strong"]


def _write(path: Path, pairs: set[frozenset[str]], labels: dict[frozenset[str], str]) -> None:
    text = io.StringIO()
    rows = sorted((*sorted(pair), labels.get(pair, "")) for pair in pairs)
    csv.writer(text).writerows([("a", "b", "label"), *rows])
    with output.replacing(path) as file:
        file.write(text.getvalue().encode())


def rates(sets: PhotoSets, out: Path, progress: Progress) -> Iterator[Rate]:
    """How many of the labelled pairs are strong in either direction. All strong pairs are listed under `out`."""
    folder, labels = sets.folder / "studios", sets.studio_pairs()
    names = [path.relative_to(folder).as_posix() for path in sets.photos("studios")]
    rows = [{"photo": (folder / name).resolve(), "subject": name} for name in names]
    strong: set[frozenset[str]] = set()
    with trials.enrolled(out / "galleries" / "studios", rows, progress) as gallery:
        for done, pairs in enumerate(in_parallel(partial(_strong_with, gallery, folder), names), 1):
            strong.update(pairs)
            progress("studios", done, len(names))
    _write(out / STRONG_PAIRS, strong, labels)
    for label in ("same", "copy", "different"):
        pairs = [pair for pair in labels if labels[pair] == label]
        held_out = [pair for pair in pairs if not any(is_fitted(folder / name) for name in pair)]
        for group, some in (("all", pairs), ("studios not fitted on", held_out)):
            if some:
                yield Rate.of(f"Strong pairs, {label}, {group}", [pair in strong for pair in some])
