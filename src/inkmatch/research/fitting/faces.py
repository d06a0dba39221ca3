"""Fits the mean face outline and the mean patches of photos and of sketches, on half of CUFS."""

from functools import partial

import numpy as np

from inkmatch import fitted
from inkmatch.ink import face
from inkmatch.intake.photo import PhotoFile
from inkmatch.records import Progress
from inkmatch.research.datasets import cufs
from inkmatch.research.fitting.data import FittingData
from inkmatch.research.fitting.projections import principal

AXES = 32


def fit(data: FittingData, progress: Progress) -> None:
    result, patches, template = {}, {}, None
    for done, (medium, paths) in enumerate(
        zip(("photo", "sketch"), zip(*cufs(data.folder)[::2], strict=True), strict=True)
    ):
        progress("Aligning faces", done, 2)
        pictures = [PhotoFile.read(path).picture() for path in paths]
        cuts = [partial(face.aligned, picture, box) for picture in pictures if (box := face.find(picture))]
        # The sketches start from the photos' outline, so that both media end in one frame.
        for _ in range(1 if done else 3):
            template = np.mean([face.outline(cut(template)) for cut in cuts], axis=0)
        result[f"outline.{medium}"] = template
        patches[medium] = np.stack([face.patches(cut(template)) for cut in cuts])
    spread = np.concatenate([each - each.mean(axis=0) for each in patches.values()])
    variances, axes = principal(spread.reshape(-1, spread.shape[-1]))
    result["axes"] = axes = (axes / (variances / variances.mean()) ** 0.25)[:, :AXES]
    result |= {f"mean.{medium}": each.mean(axis=0) @ axes for medium, each in patches.items()}
    fitted.save("faces", {name: np.asarray(values, np.float16) for name, values in result.items()})
