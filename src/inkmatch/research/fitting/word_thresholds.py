"""Fits the thresholds of `possible` for words against photos, for sketches and for face sketches."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from inkmatch.gallery.gallery import Gallery
from inkmatch.records import Progress
from inkmatch.research import trials
from inkmatch.research.datasets import cufs, descriptions, sketches
from inkmatch.research.fitting import words
from inkmatch.research.fitting.data import FittingData
from inkmatch.search.strength import Thresholds


def _tail(gallery: Gallery, probes: list[tuple[str, Mapping[str, Any]]]) -> list[float]:
    """From searches that leave out their own subject."""
    results = [gallery.search(exclude=[subject], top=1, **evidence) for subject, evidence in probes]
    found = Thresholds.of_odds(np.array([each.candidates[0].score for each in results]), results[0].tattoos_searched)
    return [round(found.offset, 3), found.slope]


def fit(data: FittingData, progress: Progress) -> None:
    tails = {}
    rows: list[dict[str, object]] = [
        {"photo": image.path.resolve(), "subject": image.subject} for image in data.originals
    ]
    with TemporaryDirectory() as scratch, trials.enrolled(Path(scratch), rows, progress) as gallery:
        said = descriptions(data.folder).items()
        tails["description"] = _tail(
            gallery, [(s, {"text": row[name]}) for s, row in said for name in ("english", "spanish")]
        )
        tails["sketch"] = _tail(gallery, [(path.stem, {"sketch": path}) for path in sketches(data.folder)])
    faces = cufs(data.folder)[::2]
    rows = [{"photo": photo.resolve(), "subject": number} for number, (photo, _) in enumerate(faces)]
    with TemporaryDirectory() as scratch, trials.enrolled(Path(scratch), rows, progress, faces=True) as gallery:
        tails["face"] = _tail(
            gallery, [(str(number), {"face_sketch": sketch}) for number, (_, sketch) in enumerate(faces)]
        )
    words.update(tails=tails)
