"""Trains the network that finds ink on skin: on random scenes first, and then on its own mistakes as well."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch

from inkmatch import fitted
from inkmatch.ink import detect
from inkmatch.records import Box, Pixels, Progress
from inkmatch.research.fitting import head_training, mistakes, scenes, surroundings
from inkmatch.research.fitting.data import FittingData

SCENES, EPOCHS, WIDTH = 20_000, 6, 80
FURTHER_SCENES, FURTHER_EPOCHS = 5000, 4


def _further_scene(
    material: surroundings.Material, wrong: Sequence[tuple[Pixels, Box]], rng: np.random.Generator
) -> scenes.Labelled:
    """A mistake as a closer look shows it or, so that doubt is not all that is learnt, a new random scene."""
    if rng.random() < 0.5:
        return surroundings.scene(rng, material)
    photo, box = scenes.pick(rng, wrong)
    frame = Box(0, 0, photo.shape[1], photo.shape[0])
    window = detect.around(box, frame).grown(rng.uniform(-0.2, 0.5)).within(frame)
    pixels, labels = surroundings.view(rng, surroundings.unlabelled(photo), window)
    return (scenes.degraded(rng, pixels) if rng.random() < 0.5 else pixels), labels


def fit(data: FittingData, progress: Progress) -> None:
    material = data.real_material
    examples = head_training.examples(partial(surroundings.scene, material=material), SCENES, progress)
    torch.manual_seed(0)
    head = head_training.Head(WIDTH)
    head_training.train(head, examples, EPOCHS, rate=3e-3, progress=progress)
    fitted.save("detector", head.arrays())
    wrong = mistakes.of("detector", material.without_tattoos) + data.lookalikes
    examples += head_training.examples(partial(_further_scene, material, wrong), FURTHER_SCENES, progress)
    head_training.train(head, examples, FURTHER_EPOCHS, rate=1.5e-3, progress=progress)
    fitted.save("detector", head.arrays())
