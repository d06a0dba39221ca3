"""The data that fitting may use: odd BIVTatt subjects, and the `fit` split of the bare hands."""

from functools import cached_property
from pathlib import Path

from inkmatch.research.bivtatt import Bivtatt, Image
from inkmatch.research.datasets import bare_skin, pixels_of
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
