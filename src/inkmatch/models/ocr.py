"""PP-OCR's text detector and recogniser, from the files that the RapidOCR package installs."""

from functools import cache
from importlib.metadata import Distribution, distribution
from pathlib import Path

import cv2
import numpy as np

from inkmatch.errors import ModelError
from inkmatch.messages import Message
from inkmatch.models import library, runtime
from inkmatch.records import Array, Pixels

LINE_HEIGHT = 48


def package() -> Distribution:
    return distribution("rapidocr")


def _files(task: str) -> list[Path]:
    return sorted(Path(str(package().locate_file("rapidocr/models"))).glob(f"*_{task}_*.onnx"))


def _file(task: str) -> Path:
    if not (found := _files(task)):
        raise ModelError(Message("models-no-lettering"))
    return found[-1]


@cache
def origin() -> str:
    """By the two files, so that a release of RapidOCR with the same models keeps all that was read."""
    return "pp-ocr@" + "+".join(library.sha256(path)[:12] for task in ("det", "rec") for path in _files(task)[-1:])


@cache
def _graph(task: str) -> runtime.Graph:
    return runtime.Graph(_file(task), cache_folder=library.home() / "lettering")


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
