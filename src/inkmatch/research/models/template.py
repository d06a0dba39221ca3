"""A template reconstruction network, after TattTRN (Gonzalez-Soler et al., CVPR Workshops 2024).

One U-Net turns a photo into its clean design, and a second turns that back. Two backbones embed the photo
and the design, and their vectors are joined. `inkmatch train` trains it.
"""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor, nn

from inkmatch.errors import ModelError
from inkmatch.models.adapter import resized
from inkmatch.records import Array, Pixels

CONFIG, WEIGHTS = "config.json", "model.safetensors"


@dataclass(frozen=True)
class Shape:
    side: int
    """Of the square input, in pixels."""
    widths: tuple[int, ...]
    """Channels at each halving of the backbones. The U-Nets have all but the last."""
    vector: int


SHAPES = {"small": Shape(64, (16, 32, 64, 128), 128), "large": Shape(224, (32, 64, 128, 256, 512), 512)}


def _layer(before: int, after: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(before, after, 3, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU(True))


def _halving(before: int, after: int) -> nn.Sequential:
    return nn.Sequential(_layer(before, after, 2), _layer(after, after))


class _UNet(nn.Module):
    """Pictures (n, 3, side, side) in 0..1 to the logits of others."""

    def __init__(self, widths: tuple[int, ...]) -> None:
        super().__init__()
        self.down = nn.ModuleList(_halving(*pair) for pair in pairwise((3, *widths)))
        self.up = nn.ModuleList(_layer(wide + narrow, narrow) for wide, narrow in pairwise(widths[::-1]))
        self.paint = nn.Sequential(nn.Conv2d(widths[0], 12, 3, padding=1), nn.PixelShuffle(2))

    def forward(self, state: Tensor) -> Tensor:
        kept = [state := step(state) for step in self.down]
        for step, earlier in zip(self.up, kept[-2::-1], strict=True):
            state = step(torch.cat([nn.functional.interpolate(state, scale_factor=2), earlier], 1))
        logits: Tensor = self.paint(state)
        return logits


def _backbone(shape: Shape) -> nn.Sequential:
    steps = (_halving(*pair) for pair in pairwise((3, *shape.widths)))
    head = nn.Linear(4 * shape.widths[-1], shape.vector), nn.BatchNorm1d(shape.vector)
    return nn.Sequential(*steps, nn.AdaptiveAvgPool2d(2), nn.Flatten(), *head)


class TemplateNetwork(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.to_design, self.to_photo = _UNet(shape.widths[:-1]), _UNet(shape.widths[:-1])
        self.of_photo, self.of_design = _backbone(shape), _backbone(shape)

    def forward(self, photos: Tensor) -> tuple[Tensor, Tensor]:
        """From pictures in 0..1: the unit vectors (n, 2, width) of photo and design, and the design's logits."""
        design = self.to_design(photos)
        vectors = torch.stack([self.of_photo(photos), self.of_design(design.sigmoid())], 1)
        return nn.functional.normalize(vectors.float(), dim=2), design

    def embed(self, pixels: Pixels) -> Array:
        square = torch.from_numpy(resized(pixels, self.shape.side, self.shape.side))
        with torch.inference_mode():
            vector: Array = self(square.permute(2, 0, 1)[None] / 255)[0].flatten().numpy()
        return vector

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / WEIGHTS).write_bytes(
            save({name: each.cpu().contiguous() for name, each in self.state_dict().items()})
        )
        (folder / CONFIG).write_text(json.dumps(asdict(self.shape)))


def read(folder: Path) -> tuple[TemplateNetwork, str]:
    """The network of a checkpoint, and the start of its weights' hash."""
    try:
        network, data = (
            TemplateNetwork(Shape(**json.loads((folder / CONFIG).read_bytes()))),
            (folder / WEIGHTS).read_bytes(),
        )
        network.load_state_dict(load(data))
    except (OSError, TypeError, ValueError, RuntimeError, SafetensorError) as error:
        raise ModelError(f"{folder} is no checkpoint of `inkmatch train`: {str(error).splitlines()[0]}") from error
    return network.eval(), hashlib.sha256(data).hexdigest()[:12]


installed = cache(read)
