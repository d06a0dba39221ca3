"""Compares two tattoos in local detail, and scores the pair. Nothing here depends on the rest of a gallery."""

from dataclasses import dataclass, field

import numpy as np

from inkmatch.records import Array
from inkmatch.search import guesses
from inkmatch.search.alignment import Alignment, Warp, align
from inkmatch.search.sample import Sample

# Points for each unit of appearance, keypoint support and agreement. The weights round those of a logistic
# regression on the odd BIVTatt subjects, whose rank-1 moves by under 0.005 for weights a third larger.
APPEARANCE, KEYPOINTS, AGREEMENT = 6.0, 0.3, 12.0
USUAL_AGREEMENT = 0.2
"""Unrelated tattoos reach this once aligned, so it earns nothing."""
# Points from appearance and keypoints below which a pair is not aligned: two impostors a search pass the
# first, and no mate of the odd subjects is lost. A poor probe has few keypoints, so more are let through.
WORTH_ALIGNING, WORTH_ALIGNING_POOR = 2.3, 1.4
LEAST_SUPPORT = 12
"""For a strong lead. Among the odd subjects, unrelated tattoos reach 9, and strong mates have 15 or more."""
ALIKE = 0.45
"""With a good probe, patches are tried too only for a pair this alike, as a stretched copy is."""
SETTLED_AGREEMENT = 0.6
"""An alignment from keypoints this good makes one from patches needless."""


@dataclass(frozen=True)
class Verification:
    appearance: float
    """The cosine of the whitened vectors."""
    support: float = 0
    agreement: float = 0
    matches: Array = field(default_factory=lambda: np.zeros((0, 5)))
    """(n, 5): x and y as shares of the probe's box, the same in the candidate's, and a confidence."""
    warp: Warp | None = None
    telling: bool = False
    """Whether the detail that agrees is of a kind that can make a lead strong."""

    @property
    def score(self) -> float:
        beyond = max(0.0, self.agreement - USUAL_AGREEMENT)
        return APPEARANCE * self.appearance + KEYPOINTS * self.support + AGREEMENT * beyond

    @property
    def mirrored(self) -> bool:
        """Said only of a fit that is clearly more than chance."""
        return bool(self.warp and self.warp.mirrored and self.agreement > 2 * USUAL_AGREEMENT)


def _matches(probe: Sample, candidate: Sample, guess: guesses.Guess, alignment: Alignment) -> Array:
    """The keypoint pairs that follow the skin, where the ink around them agrees too; one for each spot."""
    ours = probe.points[guess.pairs[:, 0]] / probe.size
    theirs = candidate.points[guess.pairs[:, 1]] / candidate.size
    misfit = guesses.distances(alignment.warp(ours) * candidate.size, theirs * candidate.size)
    x, y = (ours.clip(0, 0.999) * alignment.correlation.shape[::-1]).astype(int).T
    local = alignment.correlation[y, x]
    kept = (misfit < guesses.TOLERANCE) & (local > 0.2)
    matches = np.column_stack([ours, theirs, np.sqrt(guess.confidences * local.clip(0, 1))])[kept]
    first = np.unique(probe.points.view(np.complex64)[guess.pairs[kept, 0]], return_index=True)[1]
    return np.asarray(matches[np.sort(first)])


def _telling(alignment: Alignment, support: float) -> bool:
    """Stripes, grids and letters of one font agree in part whatever they say, so they must agree throughout.

    The odd subjects' mates repeat less of themselves than this limit, which allows for chance in a small
    overlap; different words in one font repeat more.
    """
    if alignment.agreement < 0.3 or support < LEAST_SUPPORT:
        return False
    return alignment.repetition() < 0.14 + 0.4 / alignment.windows**0.5 or alignment.weakest() > 0.55


def verify(probe: Sample, candidate: Sample, appearance: float, poor: bool) -> Verification:
    if min(len(probe.patches), len(candidate.patches)) < 4:
        return Verification(appearance)
    similarity = probe.patches @ candidate.patches.T
    guess = guesses.from_keypoints(probe, candidate, similarity)
    rough = Verification(appearance, guess.support if guess else 0)
    if rough.score < (WORTH_ALIGNING_POOR if poor else WORTH_ALIGNING):
        return rough
    best = align(probe, candidate, guess.affine) if guess else None
    if (poor or appearance > ALIKE) and (not best or best.agreement < SETTLED_AGREEMENT):
        affine = guesses.from_patches(probe, candidate, similarity)
        other = None if affine is None else align(probe, candidate, affine)
        best = other if other and (not best or other.agreement > best.agreement) else best
    if not best or best.agreement <= USUAL_AGREEMENT:
        return rough
    matches = _matches(probe, candidate, guess, best) if guess else rough.matches
    return Verification(appearance, rough.support, best.agreement, matches, best.warp, _telling(best, rough.support))
