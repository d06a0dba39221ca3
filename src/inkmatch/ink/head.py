"""The small network on DINOv2's early patches that says where ink is. `inkmatch fit detector` trains it."""

import numpy as np

from inkmatch import fitted
from inkmatch.models.dinov2 import GRID
from inkmatch.records import Array

DILATIONS = (1, 2, 4)
_steps = (np.arange(GRID, dtype=np.float32) + 0.5) / GRID
CENTRES = np.stack(np.meshgrid(_steps, _steps), axis=-1)
"""(GRID, GRID, 2): x and y of each patch, as shares of the picture."""


def _linear(name: str, values: Array) -> Array:
    weights = fitted.load("detector")
    matrix = weights[f"{name}.weight"]
    flat: Array = values.reshape(GRID * GRID, -1) @ matrix.reshape(len(matrix), -1).T + weights[f"{name}.bias"]
    return flat.reshape(GRID, GRID, -1)


def _sigmoid(values: Array) -> Array:
    squashed: Array = 0.5 + 0.5 * np.tanh(values / 2)
    return squashed


def ink_map(patches: Array) -> Array:
    """(GRID, GRID) in 0..1: how much each patch by itself looks like tattooed skin."""
    return _sigmoid(_linear("ink", np.maximum(_linear("embed", patches), 0))[..., 0])


def votes(patches: Array) -> tuple[Array, Array]:
    """For each patch, its confidence (n,) of lying in a tattoo, and that tattoo's box (n, 4) in shares."""
    state = np.maximum(_linear("embed", patches), 0)
    for number, step in enumerate(DILATIONS):
        padded = np.pad(state, ((step, step), (step, step), (0, 0)))
        shifts = (0, step, 2 * step)
        around = np.stack([padded[y : y + GRID, x : x + GRID] for y in shifts for x in shifts], axis=-1)
        state = state + np.maximum(_linear(f"context.{number}", around), 0)
    output = _linear("vote", state)
    reach = np.logaddexp(0, output[..., 1:]) / 4
    boxes = np.concatenate([CENTRES - reach[..., :2], CENTRES + reach[..., 2:]], axis=-1)
    return _sigmoid(output[..., 0]).ravel(), boxes.reshape(-1, 4).clip(0, 1)
