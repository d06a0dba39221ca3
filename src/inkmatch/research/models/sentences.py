"""Sentence encoders, for paper B's captions."""

import numpy as np

from inkmatch.models.adapter import Adapter
from inkmatch.records import Array, unit

WINDOW = 254


class Sentences(Adapter):
    def vector(self, text: str) -> Array:
        """A unit vector. A long text is averaged over its windows."""
        first, *ids, last = self.tokenizer.encode(text).ids
        windows = [ids[start : start + WINDOW] for start in range(0, max(1, len(ids)), WINDOW)]
        vectors = [self.graphs["text"](np.array([[first, *w, last]], np.int64))[0][0] * (len(w) + 2) for w in windows]
        return unit(np.sum(vectors, axis=0))
