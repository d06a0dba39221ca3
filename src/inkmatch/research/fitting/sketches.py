"""Fits what sketches, photos and descriptions each have in common, so that it can be taken away."""

from collections.abc import Sequence

import cv2
import numpy as np

from inkmatch import fitted
from inkmatch.ink import drawing, layout
from inkmatch.ink.describe import without_margins
from inkmatch.ink.picture import Picture
from inkmatch.models.dinov2 import Dinov2
from inkmatch.models.siglip import Siglip
from inkmatch.models.threads import in_parallel
from inkmatch.records import Array, Pixels, Progress, unit
from inkmatch.research.datasets import FITTED_PAIRS, descriptions, pixels_of, qmul
from inkmatch.research.fitting.data import FittingData
from inkmatch.research.fitting.projections import principal
from inkmatch.synthetic import designs


def _outline(seed: int) -> Pixels:
    design = designs.compose(np.random.default_rng(seed))
    edges = cv2.Canny(cv2.GaussianBlur((255 * design).astype(np.uint8), (0, 0), 2.5), 40, 110)
    return cv2.cvtColor(255 - cv2.dilate(edges, np.ones((2 + seed % 3,) * 2, np.uint8)), cv2.COLOR_GRAY2RGB)


def _look(pixels: Pixels) -> dict[str, Array]:
    picture = Picture.of(pixels)
    pixels = picture.crop(without_margins(picture, picture.frame), 224)
    vector, regions = Siglip.load().image(pixels)
    return {"vector": vector, **layout.pooled(vector, regions, Dinov2.load().layers(pixels))}


def _group(pictures: Sequence[Pixels | None]) -> dict[str, Array]:
    looks = list(in_parallel(_look, [pixels for pixels in pictures if pixels is not None]))
    return {name: np.stack([look[name] for look in looks]) for name in looks[0]}


def fit(data: FittingData, progress: Progress) -> None:
    pairs = [qmul(data.folder, kind)[:FITTED_PAIRS] for kind in ("shoes", "chairs")]
    progress("Describing photos and sketches", 0, 2)
    tattoos = _group([image.crop() for image in data.originals])
    photos = [tattoos, tattoos, *(_group([pixels_of(photo) for photo, _ in kind]) for kind in pairs)]
    progress("Describing photos and sketches", 1, 2)
    sketches = [_group([drawing.cleaned(pixels_of(sketch)) for _, sketch in kind]) for kind in pairs]
    sketches.append(_group([drawing.cleaned(_outline(seed)) for seed in range(100)]))

    result = {"vector.photo": tattoos["vector"].mean(axis=0)}
    result["vector.sketch"] = np.mean([group["vector"].mean(axis=0) for group in sketches], axis=0)
    for name, count in layout.AXES.items():
        media = {"photo": photos, "sketch": sketches}
        means = {m: np.mean([group[name].mean(axis=0) for group in groups], axis=0) for m, groups in media.items()}
        spread = np.concatenate([group[name] - means[m] for m, groups in media.items() for group in groups])
        variances, axes = principal(spread.reshape(-1, spread.shape[-1]))
        result[f"{name}.axes"] = axes = (axes / (variances / variances.mean() + 1) ** 0.5)[:, :count]
        result |= {f"{name}.{medium}": mean @ axes for medium, mean in means.items()}

    rows = descriptions(data.folder).values()
    english, spanish = (
        np.mean([Siglip.load().texts(row[language])[0] for row in rows], axis=0) for language in ("english", "spanish")
    )
    result["text.mean"], result["text.language"] = (english + spanish) / 2, unit(english - spanish)
    fitted.save("sketches", {name: values.astype(np.float16) for name, values in result.items()})
