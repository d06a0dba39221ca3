"""The demo's material: synthetic tattoos with recognisable motifs, and an altered photo of one."""

import csv
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from inkmatch.records import Array, Pixels
from inkmatch.synthetic import clutter, designs, skin

# Motif, lettering and location.
TATTOOS = (
    ("dragon", None, "left upper arm"),
    ("anchor", "Esperanza", "right forearm"),
    ("skull", None, "left lower leg"),
    ("heart", "Lucia", "chest"),
    ("dove", "Paz", "right shoulder"),
    ("spider", None, "left hand"),
    ("crown", "1987", "right wrist"),
    ("guitar", None, "left forearm"),
    ("horse-head", None, "right thigh"),
    ("feather", "Libertad", "left side"),
    ("fish", None, "right lower leg"),
    ("compass", None, "upper back"),
)


def _labelled(pixels: Pixels) -> Image.Image:
    image = Image.fromarray(pixels)
    ImageDraw.Draw(image).text(
        (8, 6), "SYNTHETIC", "white", ImageFont.load_default(18), stroke_width=2, stroke_fill="black"
    )
    return image


def _design(number: int) -> Array:
    return designs.compose(np.random.default_rng([7, number]), *TATTOOS[number][:2])


def write(folder: Path) -> tuple[Path, Path]:
    """Write the photos, and give the paths of their manifest and of the probe."""
    (folder / "photos").mkdir(parents=True, exist_ok=True)
    with (folder / "manifest.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["photo", "subject", "location", "source"])
        for number, (motif, _, place) in enumerate(TATTOOS):
            photo, _ = skin.view(np.random.default_rng(number), _design(number), (0.2 + 0.37 * number) % 1)
            _labelled(photo).save(folder / "photos" / f"{motif}.jpg", quality=92)
            rows.writerow([f"photos/{motif}.jpg", f"synthetic-{motif}", place, "synthetic"])
    rng = np.random.default_rng(99)
    photo, _ = skin.tattoo(rng, skin.limb(rng, 0.3), _design(0), (240, 300), 300, 28)
    photo, _ = clutter.paste((photo * 0.85).astype(np.uint8), clutter.ruler(rng), (240, 590), 420)
    _labelled(photo).save(folder / "probe.jpg", quality=70)
    return folder / "manifest.csv", folder / "probe.jpg"
