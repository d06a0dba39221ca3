"""A second look at an aligned pair, at twice the resolution.

Each corner of the probe's ink is looked for near the place where the alignment puts it. It counts if it is found in
one place only, and its neighbours moved the same way. The alignment is then bent towards those, so that it spreads
from a small overlap. Stripes have no corners and grids no single place, so neither earns anything.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from inkmatch.ink import closeup
from inkmatch.ink.describe import cells
from inkmatch.records import Array
from inkmatch.search.alignment import Warp, grid
from inkmatch.search.sample import Sample

# In pixels of the compared pictures: the side of a corner's patch, how far it is looked for, and the corners' spacing.
PATCH, REACH, SPACING = 17, 11, 12
MOST_CORNERS, ROUNDS = 400, 4
LIKELY, SURE = (0.45, 0.05), (0.55, 0.1)
"""The correlation, and its lead over any other place, with which a corner bends the alignment, and is counted."""
SETTLED = 3
"""A counted corner lies within this many pixels of where the last alignment put it."""
BY_CHANCE = 0.06
"""The share of corners that are found between different tattoos of one subject, such as two lions' faces."""
_WINDOW, _PLACES, _PAD = PATCH + 2 * REACH + 1, 2 * REACH + 1, PATCH // 2 + REACH + 1
_FIELD_STEP, _FIELD_SPREAD = 8, 30


@dataclass(frozen=True)
class Corners:
    found: Array
    """(n, 5): x and y as shares of the probe's box, the same in the candidate's, and the correlation."""
    sought: int
    """How many of the probe's corners fall on the candidate's ink."""

    @property
    def surplus(self) -> float:
        """Corners beyond chance. One that fits closely counts for more than one that is only alike."""
        weights = ((self.found[:, 4] - 0.5) / 0.25).clip(0, 1.5)
        return max(0.0, float(weights.sum()) - BY_CHANCE * self.sought)

    @property
    def share(self) -> float:
        return len(self.found) / max(1, self.sought)


def _lines(grey: Array, size: Array) -> Array:
    """Line work at even contrast."""
    method = cv2.INTER_AREA if size[0] < grey.shape[1] else cv2.INTER_CUBIC
    levels = cv2.resize(grey, size.tolist(), interpolation=method).astype(np.float32)
    band = cv2.GaussianBlur(levels, (7, 7), 0.9) - cv2.GaussianBlur(levels, (19, 19), 3)
    return np.asarray(band / np.sqrt(cv2.blur(band * band, (15, 15)) + 6))


def _sizes(probe: Sample, candidate: Sample, warp: Warp, centre: Array) -> tuple[Array, Array]:
    """A (width, height) for each picture, at which the ink around `centre` is equally large and both have detail."""
    ours, theirs = probe.finest_size, candidate.finest_size
    moved = warp(centre + np.array([(0, 0), (0.01, 0), (0, 0.01)]))
    scale = np.clip(abs(np.linalg.det(100 * (moved[1:] - moved[0]) * theirs / ours[:, None])) ** 0.5, 0.1, 10)
    zoom = min(closeup.SIDE / ours.prod() ** 0.5, 1.3, 1.3 * scale)
    our_size, their_size = (np.maximum(24, size).astype(int) for size in (ours * zoom, theirs * zoom / scale))
    return our_size, their_size


def _spectra(lines: Array, corners: Array) -> Array:
    """Of the unit patch around each corner, ready to be correlated with a window."""
    x, y = corners.T
    patches = sliding_window_view(np.pad(lines, PATCH // 2), (PATCH, PATCH))[y, x]
    patches = patches / (np.linalg.norm(patches, axis=(1, 2), keepdims=True) + 1e-3)
    return np.asarray(np.fft.rfft2(patches, (_WINDOW, _WINDOW)).conj())


def _best_places(spectra: Array, corners: Array, lines: Array) -> tuple[Array, Array, Array]:
    """For each corner: the shift (n, 2) to where it fits best, the correlation there, and its lead over elsewhere."""
    padded, (x, y) = np.pad(lines, _PAD), corners.T
    windows = sliding_window_view(padded, (_WINDOW, _WINDOW))[y + 1, x + 1]
    fits = np.fft.irfft2(np.fft.rfft2(windows) * spectra, (_WINDOW, _WINDOW))[:, :_PLACES, :_PLACES]
    norms = np.sqrt(cv2.boxFilter(padded * padded, -1, (PATCH, PATCH), normalize=False) + 20)
    fits = fits / sliding_window_view(norms, (_PLACES, _PLACES))[y + _PAD - REACH, x + _PAD - REACH]
    down, across = np.divmod(fits.reshape(len(fits), -1).argmax(axis=1), _PLACES)
    rows, columns = (np.abs(np.arange(_PLACES) - place[:, None]) <= 3 for place in (down, across))
    best = fits.max(axis=(1, 2))
    fits[rows[:, :, None] & columns[:, None]] = 0
    return np.column_stack([across, down]) - REACH, best, best - fits.max(axis=(1, 2))


def _pairwise_distances(points: Array) -> Array:
    spots = points.astype(np.float32).view(np.complex64)
    return np.asarray(np.abs(spots - spots.T))


def _moving_together(corners: Array, shifts: Array) -> Array:
    """(n,) bool: the corners that move as their neighbours do."""
    apart = _pairwise_distances(corners)
    neighbours = (apart > 0) & (apart < 3.2 * SPACING)
    alike = neighbours & (_pairwise_distances(shifts) < 1.5 + 0.12 * apart)
    together = alike.sum(axis=1) >= np.maximum(2, 0.4 * neighbours.sum(axis=1))
    return np.asarray(together & ((alike & together).sum(axis=1) >= 2))


def _bent(field: Array, size: Array, corners: Array, shifts: Array) -> Array:
    """The field (rows, columns, 2) of places in the candidate, moved by the shifts of the corners near each node."""
    counts = field.shape[1::-1]
    nodes = ((np.arange(count) + 0.5) * length / count for count, length in zip(counts, size, strict=True))
    across, down = (
        np.exp(-0.5 * ((at[:, None] - known) / _FIELD_SPREAD) ** 2) for at, known in zip(nodes, corners.T, strict=True)
    )
    weight = down @ across.T + 0.05
    moved = field.copy()
    for axis, (count, length) in enumerate(zip(counts, size, strict=True)):
        shift = (down * shifts[:, axis]) @ across.T / weight
        moved += np.gradient(field, length / count, axis=1 - axis) * shift[..., None]
    return moved


def corners(probe: Sample, candidate: Sample, warp: Warp, centre: Array) -> Corners:
    """`centre` (2,) is a place at which the warp can be trusted, as shares of the probe's box."""
    size, their_size = _sizes(probe, candidate, warp, centre)
    ours, theirs = _lines(probe.finest, size), _lines(candidate.finest, their_size)
    inked = (cv2.resize(probe.ink, size.tolist()) > 0.5).astype(np.uint8)
    detected = cv2.goodFeaturesToTrack(ours, 2 * MOST_CORNERS, 0.1, SPACING, mask=inked, blockSize=9)
    if detected is None:
        return Corners(np.zeros((0, 5)), 0)
    points, nodes = detected.reshape(-1, 2).astype(int), grid(*(size // _FIELD_STEP + 2))
    spectra = _spectra(ours, points)
    field = (warp(nodes.reshape(-1, 2)) * their_size).reshape(nodes.shape).astype(np.float32)
    for _ in range(ROUNDS):
        lookup = cv2.resize(field, size.tolist())
        places = lookup[points[:, 1], points[:, 0]] / their_size
        on_ink = ((places > 0) & (places < 1)).all(axis=1) & candidate.detail.inked[cells(places, (1, 1))]
        sought = np.flatnonzero(on_ink)[:MOST_CORNERS]
        if not len(sought):
            return Corners(np.zeros((0, 5)), 0)
        laid_over = cv2.remap(theirs, lookup - 0.5, None, cv2.INTER_LINEAR)
        shifts, fit, lead = _best_places(spectra[sought], points[sought], laid_over)
        distance = np.abs(shifts).max(axis=1)
        likely = np.flatnonzero((fit > LIKELY[0]) & (lead > LIKELY[1]) & (distance < REACH))
        kept = likely[_moving_together(points[sought[likely]], shifts[likely])]
        if len(kept) < 3 or distance[kept].max() <= 1:
            break
        field = _bent(field, size, points[sought[kept]], shifts[kept])
    kept = kept[(fit[kept] > SURE[0]) & (lead[kept] > SURE[1]) & (distance[kept] <= SETTLED)]
    here = points[sought[kept]]
    x, y = (here + shifts[kept]).clip(0, size - 1).T
    return Corners(np.column_stack([(here + 0.5) / size, lookup[y, x] / their_size, fit[kept].clip(0, 1)]), len(sought))
