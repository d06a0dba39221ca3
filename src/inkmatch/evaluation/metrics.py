"""Retrieval metrics and paper B's statistics. A rank is 1 for first place and infinite for not found."""

import numpy as np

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
    z = 1.96
    middle, reach = events + z**2 / 2, z * (events * (trials - events) / trials + z**2 / 4) ** 0.5
    return max(0, (middle - reach) / (trials + z**2)), min(1, (middle + reach) / (trials + z**2))


def paired_p(first: Array, second: Array, subjects: Array) -> float:
    """The two-sided p-value of the centred paired bootstrap, that two methods' means are equal."""
    differences = first - second
    under_null = _resampled_means(differences - differences.mean(), subjects)
    return float((np.abs(under_null) >= abs(differences.mean()) - 1e-12).mean())


def benjamini_hochberg(p_values: Array) -> Array:
    """Adjusted p-values, in the order given."""
    order = np.argsort(p_values)[::-1]
    adjusted = np.empty(len(p_values))
    adjusted[order] = np.minimum.accumulate(p_values[order] * len(order) / np.arange(len(order), 0, -1))
    return adjusted.clip(max=1)
