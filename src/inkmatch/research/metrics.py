"""Retrieval metrics and their intervals. A rank is 1 for first place and infinite for not found."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import binomtest, false_discovery_control

from inkmatch.records import Array

RESAMPLES = 5000


def hits(ranks: Array, k: int) -> Array:
    """1 for each probe whose mate is within the first k; the mean is Rank@k."""
    return (ranks <= k).astype(float)


def reciprocal(ranks: Array) -> Array:
    """The mean is the mean reciprocal rank."""
    return 1 / ranks


def _resampled_means(values: Array, subjects: Array) -> Array:
    """Probes of one subject are not independent, so whole subjects are drawn."""
    groups = np.unique(subjects, return_inverse=True)[1]
    sums, counts = np.bincount(groups, values), np.bincount(groups)
    draws = np.random.default_rng(0).multinomial(len(sums), np.full(len(sums), 1 / len(sums)), RESAMPLES)
    means: Array = draws @ sums / (draws @ counts)
    return means


def interval(values: Array, subjects: Array) -> tuple[float, float]:
    """The 95% percentile interval of the mean."""
    low, high = np.quantile(_resampled_means(values, subjects), [0.025, 0.975])
    return float(low), float(high)


def rate_interval(events: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval. Unlike resampling, it does not shrink to nothing when no event was seen."""
    low, high = binomtest(events, trials).proportion_ci(method="wilson")
    return float(low), float(high)


def paired_p(differences: Array, subjects: Array) -> float:
    """Paper B's two-sided bootstrap test of centred differences, drawing subjects where it draws probes."""
    if len(set(subjects)) < 2:
        return 1.0
    observed = differences.mean()
    return float(np.mean(np.abs(_resampled_means(differences - observed, subjects)) >= abs(observed) - 1e-12))


def benjamini_hochberg(p: Sequence[float]) -> list[float]:
    """Adjusted values: those under 0.05 are significant at a false discovery rate of 5%."""
    return [float(each) for each in false_discovery_control(p)] if p else []
