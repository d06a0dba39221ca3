"""Compares two tattoos in local detail, and scores the pair. Nothing here depends on the rest of a gallery."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from inkmatch.records import Array
from inkmatch.search import guesses, overlays, second_look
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
SUPPORT_WORTH_ALIGNING = 2.6
"""Nine in ten unrelated pairs have less. With a good probe, no mate of the odd subjects gained from less."""
LEAST_SUPPORT = 12
"""For a strong lead at first look. Among the odd subjects, unrelated tattoos reach 9."""
ALIKE = 0.45
"""With a good probe, patches are tried too only for a pair this alike, as a stretched copy is."""
SETTLED_AGREEMENT = 0.6
"""An alignment from keypoints this good makes one from patches needless."""
WORTH_A_SECOND_LOOK, SETTLED = 5.0, 22.0
"""Points. A second look lifts a pair from the first towards the second, which is strong in any gallery."""
WORTH_REVERSING = 8.0
"""A pair in doubt with these points is also tried from the candidate's side, which has other keypoints and corners."""
BEYOND_DOUBT = 40.0
"""Different words in one font, which a second look tells apart, stay under this."""
CORNERS_SCALE = 30
"""The surplus of corners that lifts a pair 63% of that way."""
LEAST_CORNERS, LEAST_CORNERS_REPEATING = 11, 18
"""The surplus for a strong lead. Different drawings of one subject, such as two lotuses, reach 10."""
FEWEST_FOUND = 12
"""However closely they fit. Two letters have nine corners."""
FEWEST_TO_CONTRADICT = 20
LARGE_PIECE, THROUGHOUT = 64, 0.9
"""Two names in one font share many corners. So a repeating pair must have more than a name has, or share nearly all."""
WHOLE, WHOLE_ELSEWHERE = 0.6, 0.8
"""The least share of corners that a copy keeps. More is asked where the photos differ around the box."""
MOST_STAMPS = 2
"""Such as a seal and a name."""
OFF_SKIN = 0.4
"""A pair with this share of its matches beside the tattoo is compared again without them."""

Doubt = Literal["little-detail", "repeating", "no-skin", "recurring"]


@dataclass(frozen=True)
class Verification:
    appearance: float
    """The cosine of the whitened vectors."""
    support: float = 0
    agreement: float = 0
    matches: Array = field(default_factory=lambda: np.zeros((0, 5)))
    """(n, 5): x and y as shares of the probe's box, the same in the candidate's, and a confidence."""
    warp: Warp | None = None
    doubt: Doubt | None = "little-detail"
    """Why the detail that agrees cannot make a lead strong, whatever the score."""
    corners: float = 0
    """How many more than chance a second look found again."""
    confirmed: bool = False
    """Whether those are enough by themselves, and more than two names in one font could share."""
    left_out: Array | None = None
    """The matches of a mark that is not ink, which would have made the pair strong."""
    unchanged: Array | None = None
    """Matches that fit as only a print does, in photos that otherwise differ."""

    @property
    def score(self) -> float:
        beyond = max(0.0, self.agreement - USUAL_AGREEMENT)
        first = APPEARANCE * self.appearance + KEYPOINTS * self.support + AGREEMENT * beyond
        return first - max(0.0, SETTLED - first) * math.expm1(-self.corners / CORNERS_SCALE)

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


def _doubt(alignment: Alignment, support: float) -> Doubt | None:
    """Stripes, grids and letters of one font agree in part whatever they say, so they must agree throughout.

    The odd subjects' mates repeat less of themselves than this limit, which allows for chance in a small
    overlap; different words in one font repeat more.
    """
    if alignment.repetition() >= 0.14 + 0.4 / alignment.windows**0.5 and alignment.weakest() <= 0.55:
        return "repeating"
    return "little-detail" if alignment.agreement < 0.3 or support < LEAST_SUPPORT else None


def _first_look(
    probe: Sample, candidate: Sample, guess: guesses.Guess | None, appearance: float, poor: bool, by_patches: bool
) -> Verification:
    if min(len(probe.patches), len(candidate.patches)) < 4:
        return Verification(appearance)
    rough = Verification(appearance, guess.support if guess else 0)
    if rough.score < (WORTH_ALIGNING_POOR if poor else WORTH_ALIGNING):
        return rough
    if not by_patches and rough.support < SUPPORT_WORTH_ALIGNING:
        return rough
    best = align(probe, candidate, guess.affine) if guess else None
    if by_patches and (not best or best.agreement < SETTLED_AGREEMENT):
        affine = guesses.from_patches(probe, candidate)
        other = None if affine is None else align(probe, candidate, affine)
        best = other if other and (not best or other.agreement > best.agreement) else best
    if not best or best.agreement <= USUAL_AGREEMENT:
        return rough
    matches = _matches(probe, candidate, guess, best) if guess else rough.matches
    aligned = replace(rough, agreement=best.agreement, matches=matches, warp=best.warp)
    return aligned if aligned.score < WORTH_A_SECOND_LOOK else replace(aligned, doubt=_doubt(best, rough.support))


def _is_contradicted(corners: second_look.Corners) -> bool:
    """Whether a small design agrees as two words in one font do: perfectly in some letters, and not in the rest."""
    if not (FEWEST_TO_CONTRADICT <= corners.sought < LARGE_PIECE and len(corners.found)):
        return False
    return bool(corners.share < (0.45 if np.median(corners.found[:, 4]) > 0.9 else 0.2))


def _with_corners(first: Verification, corners: second_look.Corners) -> Verification:
    if _is_contradicted(corners):
        return replace(first, doubt=first.doubt or "repeating")
    is_no_name = corners.sought >= LARGE_PIECE or corners.share >= THROUGHOUT
    enough = corners.surplus >= LEAST_CORNERS and len(corners.found) >= FEWEST_FOUND
    if first.doubt == "repeating":
        enough = corners.surplus >= LEAST_CORNERS_REPEATING and is_no_name
    return replace(
        first,
        corners=corners.surplus,
        matches=corners.found if enough and len(corners.found) > len(first.matches) else first.matches,
        doubt=None if enough else first.doubt,
        confirmed=enough and is_no_name,
    )


def _second_look(probe: Sample, candidate: Sample, first: Verification) -> Verification | overlays.Stamp:
    """The pair as a second look leaves it or, if what agrees is a mark on both photos, where that lies."""
    if not first.warp or first.score < WORTH_A_SECOND_LOOK:
        return first
    stamp = overlays.stamp(probe, candidate, first.matches)
    is_flat = bool(stamp) or overlays.is_flat(probe, candidate, first.matches)
    if first.score >= BEYOND_DOUBT and not first.doubt and not is_flat:
        return first
    centre = np.median(first.matches[:, :2], axis=0) if len(first.matches) else np.full(2, 0.5)
    corners = second_look.corners(probe, candidate, first.warp, centre)
    corners = replace(corners, found=corners.found[~overlays.off_skin(probe, candidate, corners.found)])
    if not stamp and corners.surplus:  # Thin lettering over ink keeps few keypoints, but many corners.
        stamp = overlays.stamp(probe, candidate, corners.found)
    elsewhere = bool(stamp and overlays.surroundings_differ(probe, candidate, stamp))
    in_part = corners.share < (WHOLE_ELSEWHERE if elsewhere else WHOLE)
    if stamp and (in_part or (elsewhere and overlays.is_in_same_place(probe, candidate, stamp))):
        return stamp
    unchanged = first.matches if is_flat and (in_part or elsewhere) else None
    return replace(_with_corners(first, corners), unchanged=unchanged)


def _first_look_again(probe: Sample, candidate: Sample, appearance: float, poor: bool) -> Verification:
    """With a mark left out. The patches around it would still lead back to it, so they are not tried."""
    [guess] = guesses.from_keypoints(probe, [candidate])
    return _first_look(probe, candidate, guess, appearance, poor, by_patches=False)


def _verified(
    probe: Sample, candidate: Sample, guess: guesses.Guess | None, appearance: float, poor: bool
) -> Verification:
    first = _first_look(probe, candidate, guess, appearance, poor, by_patches=poor or appearance > ALIKE)
    if first.score < WORTH_A_SECOND_LOOK:
        return first
    if overlays.skin_of(probe) is None and overlays.skin_of(candidate) is None:
        return replace(first, doubt="no-skin")
    mark = None
    if len(first.matches) and overlays.off_skin(probe, candidate, first.matches).mean() >= OFF_SKIN:
        mark, probe, candidate = first, overlays.on_skin_only(probe), overlays.on_skin_only(candidate)
        first = _first_look_again(probe, candidate, appearance, poor)
    found = _second_look(probe, candidate, first)
    for _ in range(MOST_STAMPS):
        if not isinstance(found, overlays.Stamp):
            break
        mark, probe = mark or first, overlays.without_stamp(probe, candidate, found)
        rest = _first_look_again(probe, candidate, appearance, poor)
        if rest.warp and overlays.follows(probe, candidate, rest.warp, found):
            break
        found = _second_look(probe, candidate, rest)
    if isinstance(found, overlays.Stamp):
        found = Verification(appearance)
    if not mark or (mark.doubt and mark.score < SETTLED):
        return found
    # The mark is part of both vectors too, so their likeness counts only beside ink that agrees.
    return replace(found, left_out=mark.matches, appearance=appearance if found.warp else 0)


def _from_either_side(probe: Sample, candidate: Sample, found: Verification, poor: bool) -> Verification:
    if found.doubt not in ("little-detail", "repeating") or found.score < WORTH_REVERSING or found.left_out is not None:
        return found
    [guess] = guesses.from_keypoints(candidate, [probe])
    back = _verified(candidate, probe, guess, found.appearance, poor)
    # Only the second look may overrule a doubt: at first look, stripes pass from one side or the other by chance.
    if not (back.confirmed and back.warp) or back.unchanged is not None:
        return found
    return replace(back, matches=back.matches[:, [2, 3, 0, 1, 4]], warp=back.warp.inverse(back.matches[:, :2]))


def verify(probe: Sample, candidates: Sequence[Sample], appearances: Sequence[float], poor: bool) -> list[Verification]:
    """The probe against each candidate. `poor` says that it is too small or blurred to have many keypoints."""
    jobs = zip(candidates, guesses.from_keypoints(probe, candidates), appearances, strict=True)
    return [
        _from_either_side(probe, candidate, _verified(probe, candidate, guess, appearance, poor), poor)
        for candidate, guess, appearance in jobs
    ]
