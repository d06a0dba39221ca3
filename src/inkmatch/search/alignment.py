"""Bends a guess to follow curved skin, and measures how well the ink of the two photos then agrees."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from inkmatch.records import Array, Box
from inkmatch.search.guesses import distances, solved
from inkmatch.search.sample import Sample

STEP = 2.2
"""Pixels of the probe's grey picture for each one compared, where both photos have that much detail."""
WINDOW = 9
"""The side, in compared pixels, over which ink is correlated."""
CHANCE = 0.4
"""A local correlation that unrelated ink often reaches."""
# How firmly the constant and linear, the quadratic and the cubic terms are held to the first guess.
_STIFFNESS = np.diag([0.005] * 3 + [0.06] * 3 + [0.2] * 4)
# For each round of tracking: pyramid levels, then the misfit in pixels at which a point's weight fades.
_ROUNDS = ((1, (6, 3, 1.5)), (0, (2.5, 1.5)), (0, (2.5, 1.5)))


def _terms(shares: Array) -> Array:
    x, y = 2 * shares.T - 1
    xx, yy = x * x, y * y
    return np.array([np.ones_like(x), x, y, xx, x * y, yy, xx * x, xx * y, x * yy, yy * y]).T


def grid(width: int, height: int) -> Array:
    """(height, width, 2): the centre of each pixel, as shares of the picture."""
    centres = np.empty((height, width, 2), np.float32)
    centres[..., 0], centres[..., 1] = (np.arange(width) + 0.5) / width, (np.arange(height)[:, None] + 0.5) / height
    return centres


def as_shares(box: Box, points: Array) -> Array:
    """The reverse of `Box.locate`."""
    shares: Array = (points - box[:2]) / (box.width, box.height)
    return shares


@lru_cache(16)
def _grid_terms(width: int, height: int) -> Array:
    """(10, height * width)."""
    return _terms(grid(width, height).reshape(-1, 2)).T


@dataclass(frozen=True)
class Warp:
    """A cubic map from shares of the probe's box to shares of the candidate's."""

    coefficients: Array
    """(10, 2)."""

    def __call__(self, shares: Array) -> Array:
        moved: Array = _terms(shares) @ self.coefficients
        return moved

    def inverse(self, near: Array) -> "Warp":
        """The map back, made to hold around the (n, 2) places at which this one does."""
        sources = (near[:, None] + 0.2 * (grid(3, 3).reshape(-1, 2) - 0.5)).reshape(-1, 2)
        rows = _terms(self(sources))
        return Warp(solved(rows.T @ rows + _STIFFNESS / 10, rows.T @ sources))

    @property
    def mirrored(self) -> bool:
        return bool(np.linalg.det(self.coefficients[1:3]) < 0)


@dataclass(frozen=True)
class Alignment:
    """Two band-passed pictures on the probe's grid, and where both show ink."""

    warp: Warp
    probe: Array
    candidate: Array
    overlap: Array

    @cached_property
    def _energies(self) -> tuple[Array, Array]:
        ours, theirs = (_local(picture * picture) + 0.08 for picture in (self.probe, self.candidate))
        return ours, theirs

    @cached_property
    def correlation(self) -> Array:
        local: Array = _local(self.probe * self.candidate) / np.sqrt(self._energies[0] * self._energies[1])
        return local

    @property
    def windows(self) -> float:
        return float(self.overlap.sum()) / WINDOW**2 + 1

    @cached_property
    def agreement(self) -> float:
        """Correlation beyond chance, summed over windows and divided by the root of their number."""
        beyond = float(np.vdot(self.overlap, (self.correlation - CHANCE).clip(0))) / WINDOW**2
        return float(beyond / self.windows**0.5)

    def repetition(self) -> float:
        """The best correlation with one picture slid aside: near 1 for stripes or a grid."""
        size = [cv2.getOptimalDFTSize(side) for side in self.overlap.shape]
        ours, theirs = (picture * self.overlap for picture in (self.probe, self.candidate))
        fits = np.fft.irfft2(np.fft.rfft2(ours, size) * np.fft.rfft2(theirs, size).conj(), size)
        fits = np.roll(fits, (4, 4), (0, 1))
        fits[:9, :9] = 0
        return float(fits.max() / (np.linalg.norm(ours) * np.linalg.norm(theirs) + 1e-6))

    def weakest(self) -> float:
        """The correlation where it is worst, but for a fiftieth, of the places where either has a line."""
        drawn = (self.overlap > 0.9) & (np.maximum(*self._energies) > 0.5)
        return float(np.percentile(self.correlation[drawn], 2)) if drawn.any() else 0.0


def _local(values: Array) -> Array:
    return cv2.blur(values, (WINDOW, WINDOW))


def _lines(sample: Sample, step: float) -> tuple[Array, Array]:
    """The sample's line work at even contrast, and its ink map, `step` times smaller."""
    width, height = np.maximum(8, np.round(sample.size / step)).astype(int).tolist()
    grey = cv2.resize(sample.detail.grey, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32)
    band = cv2.GaussianBlur(grey, (5, 5), 0.7) - cv2.GaussianBlur(grey, (13, 13), 2.25)
    return band / np.sqrt(cv2.blur(band * band, (11, 11)) + 6), cv2.resize(sample.ink, (width, height))


def _bytes(lines: Array) -> Array:
    return cv2.convertScaleAbs(lines, alpha=45, beta=128)


def align(probe: Sample, candidate: Sample, affine: Array) -> Alignment | None:
    """Track small windows from the guess and fit a smooth warp to them, a few times over."""
    scale = abs(float(np.linalg.det(affine[:, :2]))) ** 0.5
    step = max(STEP, 0.8 / probe.detail.fineness, 0.8 / (candidate.detail.fineness * scale), 1.3 / scale)
    if step not in probe.lines:
        probe.lines[step] = _lines(probe, step)
    (ours, our_ink), theirs = probe.lines[step], _lines(candidate, step * scale)
    size, their_size = np.array(ours.shape[::-1], np.float32), np.array(theirs[0].shape[::-1], np.float32)
    spacing = 5 if ours.size < 4000 else 7
    anchors = (grid(*np.maximum(2, size // spacing).astype(int)).reshape(-1, 2) * size).astype(int)
    terms, (xs, ys) = _grid_terms(*ours.shape[::-1]), anchors.T
    linear = affine[:, :2] * probe.size / 2
    first = np.zeros((10, 2))
    first[:3] = np.vstack([linear.sum(axis=1) + affine[:, 2], linear.T]) * their_size / candidate.size
    fixed, contrast = _bytes(ours), cv2.blur(np.abs(ours) * 45, (11, 11)) + 1

    def bent(coefficients: Array) -> Alignment:
        across, down = (coefficients.T.astype(np.float32) @ terms - 0.5).reshape(2, *ours.shape)
        lines, ink = (cv2.remap(picture, across, down, cv2.INTER_LINEAR) for picture in theirs)
        return Alignment(Warp(coefficients / their_size), ours, lines, ink * our_ink)

    coefficients = first
    for levels, fades in _ROUNDS:
        current = bent(coefficients)
        usable = (current.overlap[ys, xs] > 0.5) & (contrast[ys, xs] > 8)
        if np.count_nonzero(usable) < 4:
            return None
        start, at = anchors[usable].astype(np.float32), (ys[usable], xs[usable])
        end, tracked, error = cv2.calcOpticalFlowPyrLK(
            fixed, _bytes(current.candidate), start, start.copy(), winSize=(11, 11), maxLevel=levels,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 6, 0.1),
        )  # fmt: skip
        lost = tracked.ravel() == 0
        end[lost], error[lost] = start[lost], 0
        trust = ~lost * (1.15 - error.ravel() / contrast[at]).clip(0.02, 1) ** 2
        rows, targets = terms.T[at[0] * ours.shape[1] + at[1]], _terms((end + 0.5) / size) @ coefficients
        misfit = distances(end, start)
        stiffness = _STIFFNESS * (3 if levels else 1)
        for fade in fades:
            weighted = rows.T * (trust / (1 + (misfit / fade) ** 2) ** 2)
            coefficients = solved(weighted @ rows + stiffness, weighted @ targets + stiffness @ first)
            misfit = distances(rows @ coefficients, targets)
    return bent(coefficients)
