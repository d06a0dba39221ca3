"""Two small networks on DINOv2's early patches.

`ink` says which patches look like ink, wherever they are. `detector` also weighs what surrounds them, and says which
are ink on skin and where each tattoo ends. `inkmatch fit` trains both.
"""

from typing import Literal

import numpy as np

from inkmatch import fitted
from inkmatch.models.dinov2 import GRID
from inkmatch.records import Array

Network = Literal["ink", "detector"]
DILATIONS = (1, 2, 4)
_steps = (np.arange(GRID, dtype=np.float32) + 0.5) / GRID
CENTRES = np.stack(np.meshgrid(_steps, _steps), axis=-1)
"""(GRID, GRID, 2): x and y of each patch, as shares of the picture."""


def _linear(network: Network, layer: str, values: Array) -> Array:
    weights = fitted.load(network)
    matrix = weights[f"{layer}.weight"]
    flat: Array = values.reshape(GRID * GRID, -1) @ matrix.reshape(len(matrix), -1).T + weights[f"{layer}.bias"]
    return flat.reshape(GRID, GRID, -1)


def sigmoid(values: Array) -> Array:
    squashed: Array = 0.5 + 0.5 * np.tanh(values / 2)
    return squashed


def ink_map(patches: Array) -> Array:
    """(GRID, GRID) in 0..1: how much each patch by itself looks like ink. A design on paper does too."""
    return sigmoid(_linear("ink", "ink", np.maximum(_linear("ink", "embed", patches), 0))[..., 0])


def votes(patches: Array, network: Network = "detector") -> tuple[Array, Array]:
    """For each patch, its confidence (n,) of lying in a tattoo, and that tattoo's box (n, 4) in shares."""
    state = np.maximum(_linear(network, "embed", patches), 0)
    for number, step in enumerate(DILATIONS):
        padded = np.zeros((GRID + 2 * step, GRID + 2 * step, state.shape[-1]), np.float32)
        padded[step:-step, step:-step] = state
        shifts = (0, step, 2 * step)
        around = np.stack([padded[y : y + GRID, x : x + GRID] for y in shifts for x in shifts], axis=-1)
        state = state + np.maximum(_linear(network, f"context.{number}", around), 0)
    output = _linear(network, "vote", state)
    reach = np.logaddexp(0, output[..., 1:]) / 4
    boxes = np.concatenate([CENTRES - reach[..., :2], CENTRES + reach[..., 2:]], axis=-1)
    return sigmoid(output[..., 0]).ravel(), boxes.reshape(-1, 4).clip(0, 1)


def on_skin(patches: Array) -> Array:
    """(GRID, GRID) in 0..1: how much each patch looks like ink on skin, and not like a print, sign or logo."""
    return votes(patches)[0].reshape(GRID, GRID)
