"""Each kind of stored feature: which tattoos have it, what makes it, and how it is indexed."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np
import sqlalchemy as sql

from inkmatch import fitted
from inkmatch.ink import appearance, closeup, describe, face, lettering
from inkmatch.ink.picture import Picture
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Message
from inkmatch.records import Array, Box, Notes, Pixels, unit
from inkmatch.search import looks
from inkmatch.store import features
from inkmatch.store.catalogue import BOXED, PICTURED
from inkmatch.store.lettering import READ
from inkmatch.store.schema import photos, tattoos

CORE_KINDS = ("vector", "detail", "layout", "close-up")


@dataclass(frozen=True)
class Source:
    """What a feature is made from: a box in a photo, a text, or both."""

    file: PhotoFile | None = None
    page: int | None = None
    box: Box | None = None
    detected: bool = False
    face: bool = False
    text: str = ""
    notes: Notes | None = None

    @cached_property
    def picture(self) -> Picture:
        assert self.file, "this feature is made from a photo"
        return self.file.picture(self.page)

    @property
    def area(self) -> Box:
        return self.box or self.picture.frame

    @property
    def pixels(self) -> Pixels:
        return self.picture.crop(self.area, 448)


@dataclass(frozen=True)
class Extractor:
    task: str
    kinds: tuple[str, ...]
    made_by: str
    applies: sql.ColumnElement[bool]
    compute: Callable[[Source], tuple[bytes, ...]]
    """Gives one feature of each kind."""
    from_photo: bool = True
    from_feature: "Extractor | None" = None
    """Its feature, a caption, is the source's text. Otherwise that is the tattoo's description."""
    threads: int | None = None
    """How many tattoos it takes at once, if not as many as keep the cores busy."""
    other_origins: Mapping[str, str] = field(default_factory=dict, hash=False)
    """For those of its kinds that are not of `made_by`."""

    def origin_of(self, kind: str) -> str:
        return self.other_origins.get(kind, self.made_by)

    @property
    def finished(self) -> str:
        return features.finished(self.kinds[0], self.made_by)


def packed(vector: Array) -> bytes:
    return vector.astype("<f2").tobytes()


def unpacked(data: bytes) -> Array:
    return np.frombuffer(data, "<f2").astype(np.float32)


def core_features(description: describe.Description) -> tuple[bytes, ...]:
    return (
        packed(description.vector),
        description.detail().to_bytes(),
        description.layout,
        description.close_up().to_bytes(),
    )


@lru_cache(4)
def _core(embedder: str, matcher: str, close_ups: str) -> Extractor:
    def compute(source: Source) -> tuple[bytes, ...]:
        return core_features(describe.describe(source.picture, source.area))

    others = {"detail": matcher, "close-up": close_ups}
    return Extractor(Message("photo-task-describing"), CORE_KINDS, embedder, PICTURED, compute, other_origins=others)


def core() -> Extractor:
    """The embedder's features and the matcher's. One pass makes both, since they share DINOv2's work."""
    return _core(describe.origin(), describe.matcher_origin(), closeup.origin())


def read_lettering() -> Extractor:
    def compute(source: Source) -> tuple[bytes, ...]:
        return (lettering.read(source.picture, source.area).encode(),)

    applies = BOXED
    return Extractor(Message("photo-task-lettering"), (READ,), lettering.origin(), applies, compute)


def descriptions() -> Extractor:
    def compute(source: Source) -> tuple[bytes, ...]:
        vector = looks.vector(source.notes) if source.notes else None
        return (packed(np.zeros(looks.WIDTH) if vector is None else vector),)

    applies = tattoos.c.description != ""
    return Extractor(Message("search-reading-descriptions"), ("words",), looks.origin(), applies, compute, False)


def faces() -> Extractor:
    def compute(source: Source) -> tuple[bytes, ...]:
        return (packed(face.describe(source.picture, source.area, "photo")),)

    return Extractor(Message("photo-task-faces"), ("face",), face.origin(), photos.c.face.is_(True), compute)


def caption_record(text: str, machine: bool) -> bytes:
    return json.dumps({"text": text, "machine": machine}, ensure_ascii=False).encode()


def centred_image(raw: Array) -> Array:
    """SigLIP's part of raw vectors, less the mean tattoo."""
    centred: Array = raw[..., appearance.BLOCKS["siglip"]] - fitted.load("sketches")["vector.photo"]
    return centred


def centred_words(vectors: Array) -> Array:
    """Unit text vectors, without what all descriptions share and what tells English from Spanish."""
    fit = fitted.load("sketches")
    centred = vectors - fit["text.mean"]
    return unit(centred - (centred @ fit["text.language"])[..., None] * fit["text.language"])


SPACES: dict[str, tuple[Callable[[], Extractor], Callable[[Array], Array]]] = {
    "appearance": (core, appearance.whitened),
    "image": (core, centred_image),
    "words": (descriptions, centred_words),
    "face": (faces, np.asarray),
}
"""What can be searched by nearest neighbours: the first kind of an extractor, and its projection."""
