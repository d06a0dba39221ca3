import math

import numpy as np
import pytest

from inkmatch.body import regions
from inkmatch.research.papers.location import DISTANCE_SCALE, LABEL_SCALE, as_published
from inkmatch.search import location, strength


def test_the_papers_formula():
    probe, record = regions.mask(["left forearm"]), regions.mask(["left forearm", "left hand"])
    # Two pairs of labels: one equal at distance 0, one unequal at distance 2.
    expected = (math.exp(-1 / DISTANCE_SCALE) + math.exp(-(27 - 1 + 1) / LABEL_SCALE)) / 2
    assert as_published(probe, regions.membership(np.array([record])))[0] == pytest.approx(expected)


def test_grouped_ordering_is_that_of_scoring_every_record():
    rng = np.random.default_rng(0)
    masks, probe = (1 << rng.integers(0, 27, 500)) | (1 << rng.integers(0, 3, 500)), regions.mask(["left wrist"])
    order = location.Places(np.arange(500), masks).ordered(probe)
    assert sorted(order) == list(range(500))
    assert (np.diff(location.soft(probe, regions.membership(masks))[order]) <= 1e-6).all()


def test_thresholds_give_their_false_alarm_rate_and_rise_with_the_gallery():
    rng = np.random.default_rng(0)
    fitted = strength.Thresholds.fit(rng.exponential(1, (4000, 300)).max(axis=1), 300)
    larger = rng.exponential(1, (2000, 3000)).max(axis=1)
    assert (larger > fitted.at(0.05, 3000)).mean() == pytest.approx(0.05, abs=0.025)
