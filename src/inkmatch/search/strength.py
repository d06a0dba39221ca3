"""How strong a lead is, by the false alarms that its score would bring in a gallery of this size."""

import math
from dataclasses import dataclass

import numpy as np

from inkmatch import fitted
from inkmatch.records import Array

STRONG_RATE, POSSIBLE_RATE = 0.002, 0.1
"""The share of searches without a mate that may show a candidate of that strength."""
SMALLEST = 200
"""A smaller gallery, and a single comparison, are held to the thresholds of this many tattoos."""
TAIL = 0.25
"""The share of the best wrong scores to which the tail is fitted."""


@dataclass(frozen=True)
class Thresholds:
    """The chance that a search of n tattoos has a wrong score above t is n * exp(-(t - offset) / slope)."""

    offset: float
    slope: float

    @classmethod
    def shipped(cls) -> "Thresholds":
        return cls(*map(float, fitted.load("thresholds")["tail"]))

    @classmethod
    def fit(cls, best_wrong_scores: Array, tattoos: float) -> "Thresholds":
        """From searches without a mate. Quantiles are used, since a few "wrong" pairs share a design."""
        knee, high = np.quantile(best_wrong_scores, [1 - TAIL, 1 - TAIL / 8])
        slope = max(float(high - knee) / math.log(8), 0.1)
        return cls(float(knee) - slope * math.log(tattoos / TAIL), slope)

    @classmethod
    def of_odds(cls, best_wrong_scores: Array, tattoos: float) -> "Thresholds":
        """For logarithms of odds, whose slope is 1: twice the records raise the best wrong score by log 2."""
        level = float(np.quantile(best_wrong_scores, 1 - POSSIBLE_RATE))
        return cls(level - math.log(tattoos / POSSIBLE_RATE), 1.0)

    def at(self, rate: float, comparisons: int) -> float:
        return self.offset + self.slope * math.log(max(comparisons, SMALLEST) / rate)
