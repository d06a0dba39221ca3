"""Fits the projections of vectors, patches and keypoints, from altered views of the same tattoos."""

from dataclasses import dataclass

import cv2
import numpy as np

from inkmatch import fitted
from inkmatch.ink import appearance, head, keypoints
from inkmatch.models.adapter import resized
from inkmatch.models.dinov2 import GRID, Dinov2
from inkmatch.models.siglip import Siglip
from inkmatch.models.threads import in_parallel
from inkmatch.records import Array, Box, Pixels, Progress
from inkmatch.research import alterations
from inkmatch.research.fitting import scenes
from inkmatch.research.fitting.data import FittingData
from inkmatch.synthetic import designs, skin

REAL_VIEWS, SYNTHETIC_VIEWS, SYNTHETIC_TATTOOS = 20, 5, 60
VECTOR_AXES, PATCH_AXES, SIFT_AXES = 128, 80, 64
# Added to each variance before whitening, as a share of their mean. Rank-1 on the odd probes is flat
# from 0.3 to 1.
RIDGE = 0.5


@dataclass(frozen=True)
class _Views:
    vectors: Array
    """(views, WIDTH), the unaltered view first."""
    patches: Array
    changes: Array
    """Differences between the patches that show one spot of ink in two views."""
    descriptors: Array


def _look(pixels: Pixels) -> tuple[Array, Array, Array]:
    layers = Dinov2.load().layers(pixels)
    ink = head.ink_map(layers.early)
    vector = appearance.raw_vector(Siglip.load().image(pixels)[0], layers, ink)
    return vector, appearance.raw_patches(layers), ink.ravel() > 0.5


def _views(seed: int, photo: Pixels, box: Box, count: int) -> _Views:
    rng = np.random.default_rng(seed)
    vector, patches, inked = _look(photo[box.slices])
    vectors, changes = [vector], []
    for _ in range(count - 1):
        view, matrix = scenes.reframed(rng, photo, box, scenes.SIDE)
        view = scenes.degraded(rng, view)
        if rng.random() < 0.25:
            view = alterations.blacked_out(view, rng.uniform(0.3, 0.7), str(rng.choice(alterations.SIDES)))
        if rng.random() < 0.25:
            wide, high = (int(scenes.SIDE * rng.uniform(0.3, 0.8)) for _ in range(2))
            corner = rng.integers([scenes.SIDE - wide, scenes.SIDE - high])
            view = view[corner[1] : corner[1] + high, corner[0] : corner[0] + wide]
            matrix[:, 2] -= corner
        vector, seen, still_inked = _look(view)
        vectors.append(vector)
        spots = box.locate(head.CENTRES.reshape(-1, 2)) @ matrix[:, :2].T + matrix[:, 2]
        cells = np.floor(spots / view.shape[1::-1] * GRID).astype(int)
        partners = (cells @ (1, GRID)).clip(0, GRID**2 - 1)
        shared = inked & ((cells >= 0) & (cells < GRID)).all(axis=1) & still_inked[partners]
        changes.append((patches[shared] - seen[partners[shared]])[::3])
    grey = cv2.cvtColor(resized(photo[box.slices], scenes.SIDE, scenes.SIDE), cv2.COLOR_RGB2GRAY)
    found = keypoints.Keypoints(grey, 1)
    descriptors = found.descriptors(np.arange(len(found.points)))
    return _Views(np.stack(vectors), patches[inked], np.concatenate(changes), descriptors)


def principal(rows: Array) -> tuple[Array, Array]:
    """Variances, largest first, and their axes, of rows that are centred already."""
    variances, axes = np.linalg.eigh(rows.T @ rows / len(rows))
    return variances[::-1].clip(0), axes[:, ::-1]


def fit(data: FittingData, progress: Progress) -> None:
    rng = np.random.default_rng(0)
    jobs = [(photo, boxes[0], REAL_VIEWS) for photo, boxes in (image.read() for image in data.singles)]
    for _ in range(SYNTHETIC_TATTOOS):
        jobs.append((*skin.view(rng, designs.random_design(rng), rng.random()), SYNTHETIC_VIEWS))
    tattoos = []
    for views in in_parallel(lambda job: _views(job[0], *job[1]), enumerate(jobs)):
        tattoos.append(views)
        progress("Describing altered views", len(tattoos), len(jobs))
    real = tattoos[: len(data.singles)]

    result = {}
    centre = np.concatenate([tattoo.vectors for tattoo in real]).mean(axis=0)
    differences = np.concatenate([tattoo.vectors - tattoo.vectors.mean(axis=0) for tattoo in tattoos])
    for name, columns in appearance.BLOCKS.items():
        variances, axes = principal(differences[:, columns])
        gains = (variances + RIDGE * variances.mean()) ** -0.5
        result[f"{name}.mean"], result[f"{name}.axes"] = centre[columns], axes[:, :VECTOR_AXES]
        result[f"{name}.shrink"] = 1 - gains[:VECTOR_AXES] / gains[VECTOR_AXES]

    patches = np.concatenate([tattoo.patches for tattoo in real])
    variances, axes = principal(np.concatenate([tattoo.changes for tattoo in tattoos]))
    steady = axes / np.sqrt(variances + 0.1 * variances.mean())
    result["patches.mean"] = patches.mean(axis=0)
    variances, axes = principal((patches - result["patches.mean"]) @ steady)
    result["patches.axes"] = steady @ (axes / variances**0.25)[:, :PATCH_AXES]

    descriptors = np.concatenate([tattoo.descriptors for tattoo in real])
    descriptors = np.concatenate([descriptors, descriptors[:, keypoints.MIRRORED]]).astype(np.float64)
    result["sift.mean"] = descriptors.mean(axis=0)
    variances, axes = principal(descriptors - result["sift.mean"])
    result["sift.axes"] = (axes / variances**0.25)[:, :SIFT_AXES]
    result["sift.signs"] = np.sign((axes * axes[keypoints.MIRRORED]).sum(axis=0))[:SIFT_AXES]
    fitted.save("projections", {name: values.astype(np.float16) for name, values in result.items()})
