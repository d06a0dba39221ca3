"""First guesses at how a probe lies on a candidate: from keypoints, and from patches.

As in OmniGlue, DINOv2 tells each keypoint where to look: the similarity of the two patches under a pair
of keypoints is added to that of their descriptors. Constants were chosen on the odd BIVTatt subjects.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from inkmatch.records import Array
from inkmatch.search.sample import Sample

GUIDANCE = 0.35
VOTERS = 36
"""The best matches, which propose and judge the geometry."""
TOLERANCE = 7
"""Pixels between where a match lies and where the geometry puts it."""
MIRROR_MARGIN = 1.15
"""A symmetric design fits both ways round, and is then not called mirrored."""
_STIFFNESS = np.diag([60, 60, 1e-6])


@dataclass(frozen=True)
class Guess:
    affine: Array
    """(2, 3), from the probe to the candidate."""
    support: float
    """The summed confidence of the distinct voters that agree with it."""
    pairs: Array
    """(n, 2): the numbers of all keypoints that chose each other, whether or not they fit."""
    confidences: Array
    """(n,) in 0.1..1."""


def mapped(affine: Array, points: Array) -> Array:
    moved: Array = points @ affine[:, :2].T + affine[:, 2]
    return moved


def distances(points: Array, others: Array) -> Array:
    lengths: Array = np.hypot(*(points - others).T)
    return lengths


def solved(matrix: Array, values: Array) -> Array:
    """For a small positive-definite matrix, where NumPy's `solve` spends its time on checks."""
    return cv2.solve(matrix, values, flags=cv2.DECOMP_CHOLESKY)[1]


def _refitted(affine: Array, source: Array, target: Array, weights: Array) -> Array:
    """Weighted least squares, held near the last estimate where the points lie on a line."""
    rows = np.ones((len(source), 3))
    rows[:, :2] = source
    weighted = rows.T * weights
    return solved(weighted @ rows + _STIFFNESS, weighted @ target + _STIFFNESS @ affine.T).T


def _plausible(linear: Array) -> bool:
    """Whether two photos of one tattoo could differ by this much in scale and stretch."""
    (a, b), (c, d) = linear.tolist()
    turning, flipping = math.hypot(a + d, c - b) / 2, math.hypot(a - d, c + b) / 2
    most, least = turning + flipping, abs(turning - flipping)
    return least > 0.15 and most < min(7, 4.5 * least)


def _mutual(similarity: Array) -> tuple[Array, Array]:
    """Pairs that chose each other, best first, and their confidences. Spoils `similarity`.

    The margin over the runner-up counts, so a keypoint of a repeating pattern earns little.
    """
    rows, choices = np.arange(len(similarity)), similarity.argmax(axis=1)
    best = similarity[rows, choices]
    rows = rows[best >= similarity.max(axis=0)[choices]]
    similarity[rows, choices[rows]] = 0
    merit = 3 * best[rows] - 2 * similarity[rows, similarity[rows].argmax(axis=1)]
    order = (-merit).argsort(kind="stable")
    return np.array([rows, choices[rows]]).T[order], np.minimum(np.maximum((merit[order] - 0.6) / 0.7, 0.1), 1)


def _guess(probe: Sample, candidate: Sample, similarity: Array, mirrored: bool) -> Guess | None:
    pairs, confidences = _mutual(similarity)
    (ours, theirs), weights = pairs[:VOTERS].T, confidences[:VOTERS]
    source, target = probe.points[ours], candidate.points[theirs]
    here, there, frames = source.view(np.complex64)[:, 0], target.view(np.complex64)[:, 0], probe.frames[ours]
    if mirrored:
        here, frames = -here.conj(), -frames.conj()
    # One match fixes a turn and a scale, so each proposes its own and all others vote. Nothing is random.
    turns = candidate.frames[theirs] / frames
    expected = turns[:, None] * (here - here[:, None])
    unlike = np.abs(turns / turns[:, None] - 1)
    agree = (np.abs(expected - (there - there[:, None])) < 5 + 0.3 * np.abs(expected)) & (unlike < 0.65)
    winner = (agree @ weights).argmax()
    turn, fits, side = turns[winner], agree[winner], -1 if mirrored else 1
    affine = np.array([[side * turn.real, -turn.imag, 0], [side * turn.imag, turn.real, 0]])
    for tolerance in (12, TOLERANCE, TOLERANCE):
        if np.count_nonzero(fits) < 3:
            return None
        affine = _refitted(affine, source[fits], target[fits], weights[fits])
        near = distances(mapped(affine, source), target) < tolerance * max(1, abs(turn)) ** 0.5
        fits = near & (unlike[winner] < 0.9)
    if np.count_nonzero(fits) < 3 or not _plausible(affine[:, :2]):
        return None
    spots = dict(zip(np.round(here[fits] / 5)[::-1].tolist(), weights[fits][::-1].tolist(), strict=True))
    return Guess(affine, sum(spots.values()), pairs, confidences)


def from_keypoints(probe: Sample, candidate: Sample, patch_similarity: Array, mirror: bool = True) -> Guess | None:
    """The best guess at any turn, plain or mirrored."""
    if min(len(probe.points), len(candidate.points)) < 3:
        return None
    even, odd = probe.even.T @ candidate.even, probe.odd.T @ candidate.odd
    even += (GUIDANCE * patch_similarity).take(candidate.patch_of_point, 1).take(probe.patch_of_point, 0)
    best = None
    for mirrored in (False, True)[: 1 + mirror]:
        guess = _guess(probe, candidate, np.subtract(even, odd, out=even) if mirrored else even + odd, mirrored)
        if guess and (not best or guess.support > MIRROR_MARGIN * best.support):
            best = guess
    return best


def from_patches(probe: Sample, candidate: Sample, similarity: Array) -> Array | None:
    """An affine map from patches alone, for photos too small, blurred or stretched for keypoints."""
    choices = similarity.argmax(axis=1)
    best = similarity[np.arange(len(choices)), choices]
    voters = np.flatnonzero(best >= 0.97 * similarity.max(axis=0)[choices])
    voters = voters[np.argsort(-best[voters], kind="stable")[:50]]
    if len(voters) < 4:
        return None
    source, target = probe.patch_centres, candidate.patch_centres[choices]
    # OpenCV seeds this RANSAC alike on every call.
    affine: Array | None = cv2.estimateAffine2D(
        source[voters], target[voters], ransacReprojThreshold=12, maxIters=100, refineIters=0
    )[0]
    if affine is None or not np.isfinite(affine).all():
        return None
    for _ in range(2):
        fits = (distances(mapped(affine, source), target) < 16) & (best > 0)
        if np.count_nonzero(fits) < 3:
            return None
        affine = _refitted(affine, source[fits], target[fits], best[fits] ** 2)
    box_to_box = affine[:, :2] * probe.size / candidate.size[:, None]
    return affine if _plausible(affine[:, :2]) or _plausible(box_to_box) else None
