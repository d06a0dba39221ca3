"""Tells ink from what was laid over a photo or stood beside the body: a watermark, a seal, a print, a sign.

Skin bends and turns, so two photos of a tattoo never fit exactly. What does fit exactly is either a copy of one photo,
and then all else fits too, or a mark that both photos carry.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from inkmatch.ink import closeup
from inkmatch.ink.describe import cells
from inkmatch.records import Array
from inkmatch.search.alignment import Warp, as_shares, grid
from inkmatch.search.guesses import distances
from inkmatch.search.sample import Sample

EXACT_PIXELS, EXACT_DEGREES = 1.0, 0.8
FEWEST_MATCHES, EXACT_SHARE, FLAT_SHARE = 5, 0.6, 0.8
SAME_PLACE = 0.02
"""As a share of the photo's sides."""
SAME_SURROUNDINGS = 0.9
"""The correlation that a copy of a photo keeps around its box, however it was compressed, tinted or reduced."""
LEAST_ON_SKIN = 0.15
"""With less of its ink on skin than this, a box shows a design on something else."""


@dataclass(frozen=True)
class Stamp:
    """A fit that only moves and scales, between the pixels of two grey pictures."""

    scale: float
    shift: Array

    def __call__(self, points: Array) -> Array:
        moved: Array = points * self.scale + self.shift
        return moved


def _points(probe: Sample, candidate: Sample, matches: Array) -> tuple[Array, Array]:
    return matches[:, :2] * probe.size, matches[:, 2:4] * candidate.size


def _tolerance(probe: Sample, candidate: Sample) -> float:
    """Keypoints of an enlarged picture are placed less exactly."""
    return EXACT_PIXELS / max(0.5, min(probe.detail.fineness, candidate.detail.fineness))


def stamp(probe: Sample, candidate: Sample, matches: Array) -> Stamp | None:
    """The exact fit of the matches (n, 5), if they have one."""
    if len(matches) < FEWEST_MATCHES:
        return None
    fit, fitting = cv2.estimateAffinePartial2D(
        *_points(probe, candidate, matches), ransacReprojThreshold=_tolerance(probe, candidate), maxIters=30
    )
    if fit is None or fitting.mean() < EXACT_SHARE:
        return None
    is_upright = abs(math.degrees(math.atan2(fit[1, 0], fit[0, 0]))) < EXACT_DEGREES
    if not is_upright:
        return None
    ours, theirs = (points[fitting.ravel() > 0].mean(axis=0) for points in _points(probe, candidate, matches))
    return Stamp(float(fit[0, 0]), theirs - fit[0, 0] * ours)


def is_flat(probe: Sample, candidate: Sample, matches: Array) -> bool:
    """Whether the matches are two views of something rigid and flat."""
    if len(matches) < 2 * FEWEST_MATCHES:
        return False
    ours, theirs = _points(probe, candidate, matches)
    fit, fitting = cv2.findHomography(ours, theirs, cv2.RANSAC, 1.5 * _tolerance(probe, candidate), maxIters=30)
    return fit is not None and bool(fitting.mean() >= FLAT_SHARE)


def without_stamp(probe: Sample, candidate: Sample, found: Stamp) -> Sample:
    """The probe, less each keypoint that the candidate has in the very same place."""
    moved = found(probe.points) @ (1, 1j)
    return probe.only(points=np.abs(moved[:, None] - candidate.spots).min(axis=1) > 2.5 * _tolerance(probe, candidate))


def follows(probe: Sample, candidate: Sample, warp: Warp, found: Stamp) -> bool:
    """Whether a warp has been drawn to the stamp, over any good part of the probe."""
    ours = probe.patch_centres
    return bool(np.mean(distances(warp(ours / probe.size) * candidate.size, found(ours)) < 3) > 0.15)


def is_in_same_place(probe: Sample, candidate: Sample, found: Stamp) -> bool:
    """Whether the middle of the probe's box lies at the same spot of both photos, or as far from one corner."""
    if not (probe.close_up and candidate.close_up):
        return False
    here = probe.detail.box.locate(np.array([0.5, 0.5]))
    there = candidate.detail.box.locate(found(probe.size / 2) / candidate.size)
    ours, theirs = (np.array(each.frame[2:]) for each in (probe.close_up, candidate.close_up))
    gaps = np.abs([here / ours - there / theirs, (here - there) / ours, (ours - here - theirs + there) / ours])
    return bool((gaps.min(axis=0) < SAME_PLACE).all())


def surroundings_differ(probe: Sample, candidate: Sample, found: Stamp) -> bool:
    """Whether the two photos are known to differ around the probe's box."""
    if not (probe.close_up and candidate.close_up):
        return False
    our_box, their_box, side = probe.detail.box, candidate.detail.box, closeup.SURROUNDINGS_SIDE
    in_box = as_shares(our_box, closeup.surrounding(our_box, probe.close_up.frame).locate(grid(side, side)))
    in_their_photo = their_box.locate(found(in_box * probe.size) / candidate.size)
    there = as_shares(closeup.surrounding(their_box, candidate.close_up.frame), in_their_photo).astype(np.float32)
    ours, theirs = probe.close_up.surroundings, candidate.close_up.surroundings
    theirs = cv2.remap(theirs, there * side - 0.5, None, cv2.INTER_LINEAR)
    outside, seen = ((in_box < 0) | (in_box > 1)).any(axis=-1), ((there > 0.05) & (there < 0.95)).all(axis=-1)
    # A copy may have gained a border, a caption or a cover. Those are blank, or else the worst few pixels.
    blank_in_one = ((ours > 250) != (theirs > 250)) | ((ours == 0) != (theirs == 0))
    is_blank = cv2.dilate(blank_in_one.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    pairs = np.stack([cv2.blur(each, (3, 3))[outside & seen & ~is_blank] for each in (ours, theirs)]).astype(float)
    if pairs.shape[1] < 2 * side:
        return False
    ranks = pairs.argsort(axis=1, kind="stable").argsort(axis=1)
    misfit = np.abs(ranks[0] - ranks[1])
    levels = np.cov(pairs[:, misfit <= np.quantile(misfit, 0.85)]) + 4  # Two plain surrounds are alike.
    return bool(levels[0, 1] < SAME_SURROUNDINGS * np.sqrt(levels[0, 0] * levels[1, 1]))


def skin_of(sample: Sample) -> Array | None:
    """(GRID * GRID,) bool: the patches that may be ink on skin. None for a design on something else, such as paper."""
    if not sample.boxed:
        return None
    if not sample.close_up:
        return sample.detail.inked
    patches: Array = sample.close_up.on_skin.ravel() & sample.detail.inked
    return patches if patches.sum() >= LEAST_ON_SKIN * sample.detail.inked.sum() else None


def off_skin(probe: Sample, candidate: Sample, matches: Array) -> Array:
    """(n,) bool: the matches (n, 5) that lie beside the tattoo in either photo."""
    off = np.zeros(len(matches), bool)
    for skin, shares in ((skin_of(probe), matches[:, :2]), (skin_of(candidate), matches[:, 2:4])):
        if skin is not None:
            off |= ~skin[cells(shares, (1, 1))]
    return off


def on_skin_only(sample: Sample) -> Sample:
    skin = skin_of(sample)
    return sample if skin is None else sample.only(patches=skin)


def share_in_common(matches: Array, others: Array) -> float:
    """Of one pair's matches, the share that lies where the same probe matches another candidate."""
    nearest = distances(matches[:, None, :2], others[:, :2]).min(axis=0)
    return float((nearest < 0.08).mean())
