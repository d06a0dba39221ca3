"""PP-OCR's text detector and recogniser, from the files that the RapidOCR package installs."""

from functools import cache
from importlib.metadata import distribution, version
from pathlib import Path

import cv2
import numpy as np

from inkmatch.errors import ModelError
from inkmatch.models import runtime
from inkmatch.records import Array, Pixels

LINE_HEIGHT = 48


def origin() -> str:
    return f"rapidocr@{version('rapidocr')}"


def _file(task: str) -> Path:
    found = sorted(Path(str(distribution("rapidocr").locate_file("rapidocr/models"))).glob(f"*_{task}_*.onnx"))
    if not found:
        raise ModelError("the rapidocr package has no models; reinstall it, or enrol with --no-lettering")
    return found[-1]


@cache
def _graph(task: str) -> runtime.Graph:
    return runtime.Graph(_file(task))


@cache
def _alphabet() -> list[str]:
    """Class 0 is the blank of CTC, and the last is a space."""
    return ["", *runtime.metadata(_file("rec"), "character").splitlines(), " "]


def _tensor(pixels: Pixels) -> Array:
    return np.asarray(cv2.dnn.blobFromImage(pixels, 1 / 127.5, mean=(127.5,) * 3, swapRB=True))


def text_map(pixels: Pixels) -> Array:
    """(height, width) in 0..1: the middles of lines of text. Both sides must be multiples of 32."""
    found: Array = _graph("det")(_tensor(pixels))[0][0, 0]
    return found


def read_line(pixels: Pixels) -> tuple[str, float]:
    """The text of an upright line LINE_HEIGHT pixels high, and the summed confidence of its characters."""
    steps = _graph("rec")(_tensor(pixels))[0][0]
    classes = steps.argmax(axis=1)
    new = (classes > 0) & (np.diff(classes, prepend=0) != 0)
    return "".join(_alphabet()[c] for c in classes[new]).strip(), float(steps[new, classes[new]].sum())
