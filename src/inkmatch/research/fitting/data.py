"""The data that fitting may use: odd BIVTatt subjects, the `fit` hands, and the fitted part of the photo sets."""

from functools import cached_property
from pathlib import Path

from inkmatch.errors import InputError
from inkmatch.records import Box, Pixels
from inkmatch.research import photo_sets
from inkmatch.research.bivtatt import Bivtatt, Image
from inkmatch.research.datasets import bare_skin, pixels_of
from inkmatch.research.fitting import masks, mistakes, surroundings
from inkmatch.research.fitting.scenes import Material


class FittingData:
    """A folder laid out as docs/fitting.md describes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        bivtatt = Bivtatt(folder / "bivtatt")
        self.originals = [image for image in bivtatt.originals if image.odd]
        self.mated = [image for image in bivtatt.mated if image.odd]
        self.transformed = [image for image in bivtatt.transformed if image.odd]

    @property
    def singles(self) -> list[Image]:
        """Photos that are no probe's mate. Projections are fitted on these, and scores on the others."""
        return [image for image in self.originals if image not in self.mated]

    @cached_property
    def material(self) -> Material:
        others = sorted(self.folder.glob("cufs/photo/*"))[::3] + sorted(self.folder.glob("qmul/*/images/*"))[::10]
        return Material(
            [image.read() for image in self.originals],
            [pixels_of(path) for path in bare_skin(self.folder / "bare-skin", "fit")],
            [pixels_of(path) for path in others],
        )

    @cached_property
    def real_material(self) -> surroundings.Material:
        sets = photo_sets.PhotoSets(self.folder)
        tattooed = [photo_sets.read(path, 640) for path in sets.photos("studios", fitted=True)]
        others = [photo_sets.read(path, 900) for path in sets.photos(*photo_sets.WITHOUT_TATTOOS, fitted=True)]
        if not (tattooed and others):
            raise InputError(str(self.folder), "it lacks the photo sets that docs/fitting.md lists")
        return surroundings.Material(self.material, masks.labelled(tattooed, others), others)

    @cached_property
    def lookalikes(self) -> list[tuple[Pixels, Box]]:
        """What looks like ink in the photos without a tattoo."""
        return mistakes.of("ink", self.real_material.without_tattoos)
