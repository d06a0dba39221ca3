"""SigLIP: one vector for what a picture shows or a text says."""

import re

import numpy as np

from inkmatch.models.adapter import Adapter, resized
from inkmatch.records import Array, Pixels, unit
from inkmatch.text import sentences

WINDOW, END = 64, 1


class Siglip(Adapter):
    name = "siglip"

    def image(self, pixels: Pixels) -> tuple[Array, Array]:
        """The picture's unit vector (768,), and its patches (14, 14, 768)."""
        vector, patches = self.graphs["image"](resized(pixels, 224, 224)[None])
        return unit(vector[0]), patches.reshape(14, 14, -1)

    def texts(self, text: str) -> Array:
        """Unit vectors (n, 768): one if the text fits the window, else one for each sentence or few."""
        windows: list[list[int]] = [[]]
        parts = sentences(re.sub(r"[/<>]", " ", text))
        encoded = [self.tokenizer.encode(sentence, add_special_tokens=False).ids for sentence in dict.fromkeys(parts)]
        # In a long statement, the sentence that matters should not share its vector with many that do not.
        room = WINDOW if sum(map(len, encoded)) < WINDOW else min(WINDOW, len(encoded) // 2)
        for ids in encoded:
            for piece in (ids[start : start + WINDOW - 1] for start in range(0, len(ids), WINDOW - 1)):
                if windows[-1] and len(windows[-1]) + len(piece) >= room:
                    windows.append([])
                windows[-1] += piece
        padded = np.array([ids + [END] * (WINDOW - len(ids)) for ids in windows], np.int64)
        return unit(np.concatenate([self.graphs["text"](ids[None])[0] for ids in padded]))
