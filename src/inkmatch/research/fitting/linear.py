"""Logistic regression."""

import numpy as np
from scipy import optimize, special

from inkmatch.records import Array


def logistic(rows: Array, truth: Array, ridge: float) -> tuple[Array, float]:
    """Weights (width,) and a bias that minimise the mean log loss, plus `ridge` times half the squared weights."""
    mean = rows.mean(axis=0, dtype=np.float32)
    centred = rows - mean

    def loss(parameters: Array) -> tuple[float, Array]:
        weights = parameters[:-1].astype(np.float32)
        logits = (centred @ weights).astype(float) + parameters[-1]
        errors = (special.expit(logits) - truth) / len(rows)
        value = np.mean(np.logaddexp(0, logits) - truth * logits) + ridge / 2 * weights @ weights
        return value, np.append(errors.astype(np.float32) @ centred + ridge * weights, errors.sum())

    best = optimize.minimize(loss, np.zeros(rows.shape[1] + 1), jac=True, method="L-BFGS-B").x.astype(np.float32)
    return best[:-1], float(best[-1] - mean @ best[:-1])
