"""Paper C's score for body locations."""

import numpy as np

from inkmatch.body import regions
from inkmatch.records import Array

# Paper C gives neither its scales nor its weights. These make its two terms about as large as each other.
DISTANCE_SCALE, LABEL_SCALE = 3.0, 27.0


def as_published(probe: int, members: Array) -> Array:
    """Half of P_D and half of P_L. A tattoo without labels comes last."""
    ours = regions.membership(np.array(probe))
    pairs, equal = members.sum(axis=1) * ours.sum(), members @ ours
    by_distance = np.exp(-(members @ (regions.distances() @ ours)) / np.maximum(pairs, 1) / DISTANCE_SCALE)
    by_label = np.exp(-(len(ours) - equal + (pairs - equal)) / LABEL_SCALE)
    return np.where(pairs > 0, (by_distance + by_label) / 2, 0)
