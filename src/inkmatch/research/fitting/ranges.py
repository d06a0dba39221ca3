"""Measures the input ranges by which the two core models are converted to eight bits."""

from importlib import import_module

import numpy as np
import torch

from inkmatch import fitted
from inkmatch.models import registry
from inkmatch.models.adapter import resized
from inkmatch.models.export import int8
from inkmatch.models.export.checkpoint import Checkpoint
from inkmatch.records import Progress
from inkmatch.research.datasets import pixels_of
from inkmatch.research.fitting import scenes
from inkmatch.research.fitting.data import FittingData


def fit(data: FittingData, progress: Progress) -> None:
    rng = np.random.default_rng(0)
    pictures = [scenes.scene(rng, data.material)[0] for _ in range(40)]
    pictures += [image.crop() for image in data.singles[::3]]
    pictures += [pixels_of(path) for path in sorted(data.folder.glob("qmul/*/sketches/*"))[::90]]
    batch = torch.from_numpy(np.stack([resized(pixels, 224, 224) for pixels in pictures]))
    for done, name in enumerate(("siglip", "dinov2")):
        progress("Measuring ranges", done, 2)
        checkpoint = Checkpoint(name, registry.named(name).source)
        model = import_module(f"inkmatch.models.export.{name}").image_tower(checkpoint)
        weights = np.frombuffer(bytes.fromhex(checkpoint.weights), np.uint8)
        ranges = int8.measure_ranges(model, checkpoint.normaliser()(batch))
        fitted.save(f"{name}-int8", {**ranges, "weights": weights})
