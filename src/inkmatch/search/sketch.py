"""Sketches as evidence: of a tattoo, and of a face."""

from collections.abc import Mapping

from inkmatch import fitted
from inkmatch.errors import InputError, UsageError
from inkmatch.ink import drawing, face, layout
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Message
from inkmatch.models.dinov2 import Dinov2
from inkmatch.models.siglip import Siglip
from inkmatch.records import Box, Pixels, Tattoo, unit
from inkmatch.search import extractors
from inkmatch.search.channel import Channel, Finding
from inkmatch.search.corpus import Corpus
from inkmatch.search.nearest import detected_first

# Standard deviations between unrelated pairs: tattoo sketches and the odd subjects; CUFS's fitted half.
SKETCH_SPREAD, FACE_SPREAD = 0.155, 0.09
POINTS_A_SPREAD, EVEN = 2.0, 2.7
"""From a sketch's standard deviations to points that mean what those of words do."""


def strokes(file: PhotoFile) -> Pixels:
    picture = file.picture()
    if (pixels := drawing.cleaned(picture.crop(picture.frame, drawing.SIDE))) is None:
        raise InputError(file.name, Message("search-no-strokes"))
    return pixels


def face_box(file: PhotoFile) -> Box:
    if not (box := face.find(file.picture())):
        raise InputError(file.name, Message("search-no-face"))
    return box


class SketchChannel(Channel):
    def __init__(self, file: PhotoFile) -> None:
        pixels = strokes(file)
        vector, regions = Siglip.load().image(pixels)
        self._vector = unit(vector - fitted.load("sketches")["vector.sketch"])
        grids = layout.pooled(vector, regions, Dinov2.load().layers(pixels))
        self._layout = layout.encode(grids, pixels.shape[1] / pixels.shape[0], "sketch")

    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]:
        return detected_first(corpus, self._vector, subjects)

    def examine(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, Finding]:
        layouts = corpus.features(extractors.core(), tattoos, "layout")
        scores = layout.similarities(self._layout, list(layouts.values())) / SKETCH_SPREAD
        scores = POINTS_A_SPREAD * (scores - EVEN)
        return {each: Finding({"sketch": float(score)}) for each, score in zip(layouts, scores, strict=True)}


class FaceChannel(Channel):
    def __init__(self, file: PhotoFile) -> None:
        self._vector = face.describe(file.picture(), face_box(file), "sketch")

    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]:
        if not (found := corpus.nearest("face", self._vector, subjects)):
            raise UsageError(
                Message("search-faces-unread" if corpus.lacking(extractors.faces()) else "search-no-faces")
            )
        return found

    def examine(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, Finding]:
        ids, rows = corpus.vectors("face", [t.id for t in tattoos.values() if t.photo and t.photo.face])
        return {t: Finding({"face": float(row @ self._vector) / FACE_SPREAD}) for t, row in zip(ids, rows, strict=True)}
