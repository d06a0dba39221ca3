"""The fixed projections that make model outputs comparable across turns, blur, colour and cover."""

import numpy as np

from inkmatch import fitted
from inkmatch.models.dinov2 import Layers
from inkmatch.records import Array, unit

BLOCKS = {"siglip": slice(0, 768), "summary": slice(768, 1152), "pooled": slice(1152, 1536)}
"""The parts of a tattoo's raw vector: SigLIP, DINOv2's class token, and its middle patches on the ink."""
WIDTH = 1536


def raw_vector(siglip: Array, layers: Layers, ink: Array) -> Array:
    pooled = np.tensordot(ink + 1e-3, layers.middle, 2)
    return np.concatenate([siglip, unit(layers.summary), unit(pooled)])


def whitened(raw: Array) -> Array:
    """Unit vectors (..., WIDTH): centred, and shrunk along the axes on which views of one tattoo differ."""
    fit = fitted.load("projections")
    blocks = []
    for name, columns in BLOCKS.items():
        centred, axes = raw[..., columns] - fit[f"{name}.mean"], fit[f"{name}.axes"]
        blocks.append(unit(centred - (centred @ axes * fit[f"{name}.shrink"]) @ axes.T))
    return unit(np.concatenate(blocks, axis=-1))


def raw_patches(layers: Layers) -> Array:
    """(GRID * GRID, 1152)."""
    return np.concatenate([layers.early, layers.middle, layers.late], axis=-1).reshape(-1, 3 * 384)


def patches(layers: Layers) -> Array:
    """Unit patch features (GRID * GRID, 80), on the axes that best tell one spot of ink from another."""
    fit = fitted.load("projections")
    return unit((raw_patches(layers) - fit["patches.mean"]) @ fit["patches.axes"])
