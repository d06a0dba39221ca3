"""Fits the shipped strength thresholds, as `inkmatch calibrate` would on the odd subjects."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from inkmatch import fitted
from inkmatch.records import Progress
from inkmatch.research import trials
from inkmatch.research.fitting.data import FittingData


def fit(data: FittingData, progress: Progress) -> None:
    rows = [{"photo": image.path.resolve(), "subject": image.subject} for image in data.originals]
    with TemporaryDirectory() as scratch, trials.enrolled(Path(scratch), rows, progress) as gallery:
        found = gallery.calibrate(apply=False, progress=progress).thresholds
    assert found, "the gallery has photos"
    fitted.save("thresholds", {"tail": np.array([found.offset, found.slope], np.float32)})
