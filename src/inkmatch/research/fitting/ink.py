"""Trains the network that says which patches look like ink."""

import torch

from inkmatch import fitted
from inkmatch.records import Progress
from inkmatch.research.fitting import head_training, scenes
from inkmatch.research.fitting.data import FittingData

SCENES, EPOCHS, WIDTH = 10_400, 8, 64


def fit(data: FittingData, progress: Progress) -> None:
    material = data.material
    examples = head_training.examples(lambda rng: scenes.scene(rng, material), SCENES, progress)
    torch.manual_seed(0)
    head = head_training.Head(WIDTH)
    head_training.train(head, examples, EPOCHS, rate=3e-3, progress=progress)
    fitted.save("ink", head.arrays())
