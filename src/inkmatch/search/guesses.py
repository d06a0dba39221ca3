"""First guesses at how a probe lies on a candidate: from keypoints, and from patches.

As in OmniGlue, DINOv2 tells each keypoint where to look: the similarity of the two patches under a pair
of keypoints is added to that of their descriptors. Constants were chosen on the odd BIVTatt subjects.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from inkmatch.models.threads import shared_out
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


def _refitted(affines: Array, source: Array, target: Array, weights: Array) -> Array:
    """Weighted least squares, held near the last estimate where the points lie on a line.

    Any leading axes are a batch: `affines` (..., 2, 3), the points (..., n, 2) and `weights` (..., n).
    """
    rows = np.concatenate([source, np.ones((*source.shape[:-1], 1))], axis=-1)
    weighted = (rows * weights[..., None]).mT
    return np.asarray(np.linalg.solve(weighted @ rows + _STIFFNESS, weighted @ target + _STIFFNESS @ affines.mT).mT)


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


@dataclass(frozen=True)
class _Matching:
    """The keypoints of a probe and a candidate that chose each other, with the probe plain or mirrored."""

    candidate: Sample
    mirrored: bool
    pairs: Array
    confidences: Array


def _matchings(probe: Sample, candidate: Sample) -> tuple[_Matching, _Matching]:
    guidance = (GUIDANCE * probe.patches) @ candidate.patches.T
    even, odd = probe.even.T @ candidate.even, probe.odd.T @ candidate.odd
    even += guidance.take(candidate.patch_of_point, 1).take(probe.patch_of_point, 0)
    plain = _Matching(candidate, False, *_mutual(even + odd))
    return plain, _Matching(candidate, True, *_mutual(np.subtract(even, odd, out=even)))


def _voters(probe: Sample, matchings: Sequence[_Matching]) -> tuple[Array, Array, Array, Array]:
    """Each (matchings, VOTERS): the two places as complex numbers, the turn and scale between them, and a weight.

    A mirrored probe is given mirrored. Where there are too few matches, the rest have no weight.
    """
    ours, weights = np.zeros((len(matchings), VOTERS), int), np.zeros((len(matchings), VOTERS), np.float32)
    there, their_frames = np.zeros(ours.shape, np.complex64), np.ones(ours.shape, np.complex64)
    for row, matching in enumerate(matchings):
        own, theirs = matching.pairs[:VOTERS].T
        filled = row, slice(len(own))
        ours[filled], weights[filled] = own, matching.confidences[:VOTERS]
        there[filled], their_frames[filled] = matching.candidate.spots[theirs], matching.candidate.frames[theirs]
    mirrored = np.array([[matching.mirrored] for matching in matchings])
    here, frames = (np.where(mirrored, -each[ours].conj(), each[ours]) for each in (probe.spots, probe.frames))
    return here, there, their_frames / frames, weights


def _as_points(spots: Array) -> Array:
    return np.stack([spots.real, spots.imag], axis=-1)


def _guesses(probe: Sample, matchings: Sequence[_Matching]) -> list[Guess | None]:
    """The geometry of all the matchings at once: one by one, the time goes on calls and not on arithmetic."""
    here, there, turns, weights = _voters(probe, matchings)
    # One match fixes a turn and a scale, so each proposes its own and all others vote. Nothing is random.
    expected = turns[..., None] * (here[:, None] - here[..., None])
    unlike = np.abs(turns[:, None] * (1 / turns)[..., None] - 1)
    agree = (np.abs(expected - (there[:, None] - there[..., None])) < 5 + 0.3 * np.abs(expected)) & (unlike < 0.65)
    votes = (agree * weights[:, None]).sum(axis=2) * (weights > 0)
    winners = np.arange(len(matchings)), votes.argmax(axis=1)
    turn, fits, alike = turns[winners], agree[winners] & (weights > 0), (unlike[winners] < 0.9) & (weights > 0)
    affines = np.zeros((len(matchings), 2, 3))
    affines[:, :, 0], affines[:, :, 1] = _as_points(turn), _as_points(1j * turn)
    source, target, enough = _as_points(here), _as_points(there), fits.sum(axis=1) >= 3
    for tolerance in (12, TOLERANCE, TOLERANCE):
        affines = _refitted(affines, source, target, weights * fits)
        misfit = np.linalg.norm(source @ affines[..., :2].mT + affines[:, None, :, 2] - target, axis=-1)
        fits = alike & (misfit < tolerance * np.maximum(1, np.abs(turn[:, None])) ** 0.5)
        enough &= fits.sum(axis=1) >= 3
    # Of the keypoints at one spot, only the best counts.
    spots = np.round(here / 5)
    repeated = ((spots[..., None] == spots[:, None]) & fits[:, None] & np.tri(VOTERS, k=-1, dtype=bool)).any(axis=2)
    supports = (weights * (fits & ~repeated)).sum(axis=1, dtype=float).tolist()
    affines[[matching.mirrored for matching in matchings], :, 0] *= -1
    return [
        Guess(affine, support, matching.pairs, matching.confidences) if found and _plausible(affine[:, :2]) else None
        for matching, affine, support, found in zip(matchings, affines, supports, enough, strict=True)
    ]


def from_keypoints(probe: Sample, candidates: Sequence[Sample], mirror: bool = True) -> list[Guess | None]:
    """For each candidate, the best guess at any turn, plain or mirrored."""
    usable = [each for each in candidates if min(len(probe.points), len(each.points)) >= 3]
    matchings = [matching for pair in shared_out(partial(_matchings, probe), usable) for matching in pair]
    best: dict[Sample, Guess] = {}
    for matching, guess in zip(matchings, _guesses(probe, matchings) if matchings else (), strict=True):
        plain = best.get(matching.candidate)
        if guess and (mirror or not matching.mirrored) and (not plain or guess.support > MIRROR_MARGIN * plain.support):
            best[matching.candidate] = guess
    return [best.get(candidate) for candidate in candidates]


def from_patches(probe: Sample, candidate: Sample) -> Array | None:
    """An affine map from patches alone, for photos too small, blurred or stretched for keypoints."""
    similarity = probe.patches @ candidate.patches.T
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
