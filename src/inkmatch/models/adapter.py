"""What the adapters of all models share."""

import threading
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import cv2

from inkmatch.models import device, library
from inkmatch.models.registry import named
from inkmatch.models.runtime import Graph, Network
from inkmatch.records import Pixels


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    """Averaged along an axis that shrinks, interpolated along one that grows."""
    smaller = (min(width, pixels.shape[1]), min(height, pixels.shape[0]))
    # Halving is OpenCV's fast case of averaging.
    while pixels.shape[1] >= 4 * smaller[0] and pixels.shape[0] >= 4 * smaller[1]:
        pixels = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    pixels = cv2.resize(pixels, smaller, interpolation=cv2.INTER_AREA)
    return cv2.resize(pixels, (width, height), interpolation=cv2.INTER_CUBIC)


class Adapter:
    """A converted model, with methods that take pixels or text and give arrays."""

    name: ClassVar[str]
    """The model, for an adapter that serves only one."""
    _loaded: ClassVar[dict[tuple[Path, str, str], Any]] = {}
    _loading = threading.Lock()

    def __init__(self, name: str) -> None:
        self.model = library.require(name)
        files = [*self.model.folder.glob("*.xml"), *self.model.folder.glob("*.onnx")]
        self.graphs: dict[str, Network] = {path.stem: Graph(path) for path in files}
        if device.current() != "cpu" and named(name).core:
            from inkmatch.models import torch_graphs

            self.graphs |= torch_graphs.load(self.model, device.current())

    @classmethod
    def load(cls, name: str | None = None) -> Self:
        """The one instance of this process."""
        key = library.home(), name or cls.name, device.current()
        with cls._loading:
            if key not in cls._loaded:
                cls._loaded[key] = cls(key[1])
        instance: Self = cls._loaded[key]
        return instance

    @cached_property
    def tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self.model.folder / "tokenizer.json"))
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer
