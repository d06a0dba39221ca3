"""The stored features that only the papers' methods need."""

import io

import numpy as np

from inkmatch.records import unit
from inkmatch.research.models.captioners import Captioner
from inkmatch.research.models.omniglue import OmniGlue
from inkmatch.research.models.sam import Sam
from inkmatch.research.models.sentences import Sentences
from inkmatch.research.papers import captions, sketchify, visuals
from inkmatch.search.extractors import Extractor, Source, caption_record, packed
from inkmatch.store.catalogue import PICTURED
from inkmatch.store.schema import tattoos


def visual(name: str, sketchified: bool = False) -> Extractor:
    """A paper's vector of the box as it is, or its two vectors as pencil and marker."""
    model = visuals.named(name)

    def compute(source: Source) -> tuple[bytes, ...]:
        if not sketchified:
            return (packed(unit(model.embed(source.pixels))),)
        stages = sketchify.stages(source.picture, source.area, source.detected)
        return tuple(packed(unit(model.embed(stages[style]))) for style in ("pencil", "marker"))

    kinds = (f"pencil/{name}", f"marker/{name}") if sketchified else (f"visual/{name}",)
    origin = f"{model.origin()} {Sam.load().model.origin}" if sketchified else model.origin()
    applies = tattoos.c.photo_id.is_not(None)
    return Extractor(f"Computing {kinds[0]}", kinds, origin, applies, compute, threads=1 if sketchified else None)


def omniglue() -> Extractor:
    def compute(source: Source) -> tuple[bytes, ...]:
        buffer = io.BytesIO()
        np.savez(buffer, allow_pickle=False, **OmniGlue.load().describe(source.pixels))
        return (buffer.getvalue(),)

    return Extractor("Finding OmniGlue keypoints", ("omniglue",), OmniGlue.load().model.origin, PICTURED, compute)


def captioned(captioner: Captioner, prompt: int) -> Extractor:
    def compute(source: Source) -> tuple[bytes, ...]:
        return (caption_record(captions.caption(captioner, source.pixels, prompt, source.face), True),)

    kinds, applies = (f"caption/{prompt}",), tattoos.c.photo_id.is_not(None)
    return Extractor(
        f"Captioning, prompt {prompt}", kinds, captioner.origin, applies, compute, threads=captioner.threads
    )


def caption_vectors(captions: Extractor, encoder: str) -> Extractor:
    def compute(source: Source) -> tuple[bytes, ...]:
        return (packed(Sentences.load(encoder).vector(source.text)),)

    origin = f"{captions.made_by} {Sentences.load(encoder).model.origin}"
    kinds = (f"{captions.kinds[0]}/{encoder}",)
    return Extractor("Embedding captions", kinds, origin, captions.applies, compute, False, captions)
