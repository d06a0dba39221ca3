"""Tattoo designs, composed from motifs and lettering."""

from pathlib import Path

import cv2
import matplotlib
import numpy as np

from inkmatch.records import Array
from inkmatch.synthetic.motifs import SIDE, Motifs, written

LETTER_FONTS = tuple(
    str(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{name}.ttf"))
    for name in (
        *("DejaVuSans", "DejaVuSans-Bold", "DejaVuSans-Oblique", "DejaVuSansMono", "DejaVuSerif"),
        *("DejaVuSerif-BoldItalic", "STIXGeneral", "STIXGeneralItalic", "STIXGeneralBol", "cmr10"),
    )
)
WORDS = (
    *("Amor", "Familia", "Faith", "Hope", "Libertad", "Madre", "Forever", "Siempre", "Respect", "Fuerza"),
    *("Dream", "Vida", "Honor", "Suerte", "Brave", "Destino", "Loyalty", "Paz", "Carpe diem", "Luz"),
)
# The share of red, green and blue light that each ink lets through.
DARK_INKS = ((0.10, 0.11, 0.14), (0.16, 0.22, 0.28), (0.22, 0.30, 0.33))
COLOUR_INKS = ((0.9, 0.15, 0.2), (0.15, 0.4, 0.9), (0.2, 0.7, 0.35), (1.0, 0.8, 0.15), (0.6, 0.25, 0.8))


def smooth_noise(rng: np.random.Generator, shape: tuple[int, ...], cells: int) -> Array:
    """Noise of about unit spread and the given (height, width), with `cells` bumps along each side."""
    coarse = rng.standard_normal((cells, cells)).astype(np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def _planes(colour: Array) -> Array:
    """(3, 1, 1). Whole planes of one colour are worked on many times quicker than pixels of three."""
    return colour.astype(np.float32)[:, None, None]


def _shading(rng: np.random.Generator) -> Array:
    """Ink density (SIDE, SIDE) in 0..1: a wash, crossed by flowing lines."""
    wash = 0.55 + 0.25 * smooth_noise(rng, (SIDE, SIDE), int(rng.integers(5, 14)))
    flow = smooth_noise(rng, (SIDE, SIDE), int(rng.integers(8, 20))) * rng.uniform(1.5, 3.5)
    lines = np.clip(1.6 - np.abs(np.sin(flow)) * 5, 0, 1) * float(rng.choice([0, 0.6, 0.9]))
    return np.asarray(np.clip(np.maximum(wash * rng.uniform(0.4, 1.5), lines), 0, 1))


def lettered(rng: np.random.Generator, text: str, font: str | None = None) -> Array:
    """A design that is lettering alone. Designs are (SIDE, SIDE, 3) float32: the light let through."""
    shape = written(text, font or str(rng.choice(LETTER_FONTS)), 110, (SIDE / 2, SIDE / 2))
    return np.asarray(1 - shape[..., None] * (1 - rng.choice(DARK_INKS).astype(np.float32)))


def compose(
    rng: np.random.Generator, motif: str | None = None, text: str | None = None, motifs: Motifs | None = None
) -> Array:
    """One main motif, outlined and shaded, with smaller ones around it and optional lettering below."""
    motifs = motifs or Motifs()
    names, dark = motifs.names, rng.choice(DARK_INKS)
    around = rng.uniform(0, 2 * np.pi) + np.arange(rng.integers(0, 4)) * 2.1
    layers = [
        (rng.choice(names), rng.uniform(55, 100), (192 + 125 * np.cos(a), 175 + 110 * np.sin(a)), 40) for a in around
    ]
    layers.append((motif or rng.choice(names), rng.uniform(200, 250), (192, 175), 10))
    design = np.ones((3, SIDE, SIDE), np.float32)
    for name, size, centre, tilt in layers:
        shape = motifs.shape(name, size, centre, rng.uniform(-tilt, tilt))
        pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(rng.choice([3, 5, 7])),) * 2)
        outline = cv2.morphologyEx(shape, cv2.MORPH_GRADIENT, pen)
        fill = rng.choice(COLOUR_INKS) if rng.random() < 0.35 else dark
        shaded = 1 - _shading(rng) * (1 - _planes(fill))
        design += shape * (shaded - design)
        design += outline * (_planes(dark) - design)
    if text:
        shape = written(text, str(rng.choice(LETTER_FONTS)), 58, (192, 342))
        design += shape * (_planes(dark) - design)
    return cv2.merge(list(design))


def random_design(rng: np.random.Generator) -> Array:
    text = " ".join(rng.choice(WORDS, rng.integers(1, 3)))
    kind = rng.random()
    return lettered(rng, text) if kind < 0.15 else compose(rng, text=text if kind < 0.4 else None)
