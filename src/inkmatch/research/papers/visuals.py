"""The whole-tattoo vectors that the papers' methods can use, and a place to add one's own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np

from inkmatch.errors import UsageError
from inkmatch.models import library
from inkmatch.models.adapter import resized
from inkmatch.models.dinov2 import Dinov2
from inkmatch.models.siglip import Siglip
from inkmatch.records import Array, Pixels, unit
from inkmatch.research.models.backbone import Backbone


@dataclass(frozen=True)
class Visual:
    embed: Callable[[Pixels], Array]
    origin: Callable[[], str]


def weighted_average(grid: Array, pixels: Pixels) -> Array:
    """Our reconstruction of weighted average pooling, whose formulas are not public.

    A cell's weight is its spread, entropy and edge response, each scaled to 1 and averaged, on skin.
    """
    cells, side = len(grid), 32
    pixels = resized(pixels, cells * side, cells * side)
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    skin = cv2.inRange(cv2.cvtColor(pixels, cv2.COLOR_RGB2YCrCb), (0, 133, 77), (255, 173, 127))
    skin = cv2.morphologyEx(skin, cv2.MORPH_CLOSE, np.ones((45, 45), np.uint8))

    def blocks(values: Array) -> Array:
        return values.reshape(cells, side, cells, side).swapaxes(1, 2).reshape(cells, cells, -1)

    shares = (blocks(grey)[..., None] // 16 == np.arange(16)).mean(axis=2)
    entropy = -(shares * np.log2(shares + 1e-9)).sum(axis=2)
    measures = [blocks(grey).std(axis=2), entropy, blocks(cv2.Canny(grey, 50, 150)).mean(axis=2)]
    texture = np.mean([measure / max(measure.max(), 1e-6) for measure in measures], axis=0)
    return unit(np.tensordot((texture + 1e-3) * (0.2 + blocks(skin).mean(axis=2) / 255), grid, 2))


def _backbone(name: str, weighted: bool, pixels: Pixels) -> Array:
    model = Backbone.load(name)
    return weighted_average(model.grid(pixels), pixels) if weighted else model.vector(pixels)


def _origin(name: str) -> str:
    return Backbone.load(name).model.origin


def _template(pixels: Pixels) -> Array:
    from inkmatch.research.models import template

    return template.installed(library.require("template").folder)[0].embed(pixels)


_VISUALS = {
    "template": Visual(_template, lambda: library.require("template").origin),
    "siglip": Visual(lambda pixels: Siglip.load().image(pixels)[0], lambda: Siglip.load().model.origin),
    "dinov2": Visual(lambda pixels: Dinov2.load().layers(pixels).summary, lambda: Dinov2.load().model.origin),
    **{n: Visual(partial(_backbone, n, False), partial(_origin, n)) for n in ("clip", "mobilenet", "resnet")},
    **{f"{n}-wap": Visual(partial(_backbone, n, True), partial(_origin, n)) for n in ("mobilenet", "resnet")},
}


def register_visual(name: str, embed: Callable[[Pixels], Array], version: str) -> None:
    """Make `visual=NAME` usable in methods. `embed` takes (height, width, 3) uint8 RGB and gives a vector.

    Features are stored under `version`; change it whenever the model changes. Several threads call `embed`.
    """
    _VISUALS[name] = Visual(embed, lambda: f"{name}@{version}")


def names() -> list[str]:
    return list(_VISUALS)


def named(name: str) -> Visual:
    if name not in _VISUALS:
        raise UsageError(f"there is no visual feature {name!r}; there are {', '.join(_VISUALS)}")
    return _VISUALS[name]
