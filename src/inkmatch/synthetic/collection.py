"""Any number of synthetic tattoos, each photographed several times, with their manifest."""

import csv
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from PIL import Image

from inkmatch.body import regions
from inkmatch.errors import UsageError
from inkmatch.models.threads import in_parallel
from inkmatch.records import Array, Box, Pixels, Progress
from inkmatch.synthetic import designs, skin
from inkmatch.synthetic.motifs import Motifs

MANIFEST = "manifest.csv"
COLUMNS = ("photo", "subject", "box", "location", "lettering", "skin tone", "design", "source")
_SYLLABLES = [consonant + vowel for consonant in "bcdfgjlmnprstvz" for vowel in "aeiou"]


def invented_name(rng: np.random.Generator) -> str:
    return "".join(rng.choice(_SYLLABLES, rng.integers(2, 5))).title()


@dataclass(frozen=True)
class Wearer:
    """One tattoo on one skin. The seed and the number settle everything about it."""

    motifs: Motifs
    seed: int
    number: int

    def _rng(self, *purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, self.number, *purpose])

    @property
    def tone(self) -> float:
        return self._rng(1).random()

    @property
    def location(self) -> str:
        return str(self._rng(2).choice(regions.REGIONS))

    @property
    def lettering(self) -> str:
        rng = self._rng(3)
        words = [invented_name(rng), *rng.choice([*designs.WORDS, *map(str, range(1975, 2025, 2))], rng.integers(2))]
        return " ".join(words) if rng.random() < 0.35 else ""

    @cached_property
    def design(self) -> Array:
        rng = self._rng(4)
        if self.lettering and rng.random() < 0.3:
            return designs.lettered(rng, self.lettering)
        return designs.compose(rng, text=self.lettering, motifs=self.motifs)

    def view(self, number: int) -> tuple[Pixels, Box]:
        return skin.view(self._rng(5, number), self.design, self.tone)


def _write(folder: Path, views: int, wearer: Wearer) -> list[list[str]]:
    name, rows = f"synthetic-{wearer.seed}-{wearer.number}", []
    (folder / "photos" / name).mkdir(exist_ok=True)
    tone, design = ("light", "medium", "dark")[int(3 * wearer.tone)], f"designs/{name}.jpg"
    Image.fromarray((255 * wearer.design).astype(np.uint8)).save(folder / design, quality=90)
    for view in range(views):
        (pixels, box), photo = wearer.view(view), f"photos/{name}/{view}.jpg"
        Image.fromarray(pixels).save(folder / photo, quality=88)
        rows.append([photo, name, str(box), wearer.location, wearer.lettering, tone, design, "synthetic"])
    return rows


def write(folder: Path, tattoos: int, views: int, motifs: Motifs, seed: int, progress: Progress) -> Path:
    """Give the manifest, which is written last. Its `design` column names each tattoo's clean drawing."""
    if folder.exists() and {path.name for path in folder.iterdir()} not in (set(), {"photos", "designs"}):
        raise UsageError(f"{folder} holds other files; name a new folder")
    for part in ("photos", "designs"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    rows, wearers = [], (Wearer(motifs, seed, number) for number in range(tattoos))
    for done, written in enumerate(in_parallel(partial(_write, folder, views), wearers), 1):
        rows += written
        progress("Drawing tattoos", done, tattoos)
    with (folder / MANIFEST).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *rows])
    return folder / MANIFEST
