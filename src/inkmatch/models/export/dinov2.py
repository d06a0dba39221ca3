"""Converts DINOv2, in two halves: detection needs only the first."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import Dinov2Model

from inkmatch.models.export.checkpoint import Checkpoint, Forwards, blank, save_graph


def image_tower(checkpoint: Checkpoint) -> Any:
    return checkpoint.load(Dinov2Model)


def image_graphs(checkpoint: Checkpoint) -> tuple[Any, Forwards]:
    model, normalise = image_tower(checkpoint), checkpoint.normaliser()
    checkpoint.quantise(model)

    def blocks(state: Tensor, start: int, stop: int) -> Tensor:
        for block in model.encoder.layer[start:stop]:
            state = block(state)
        return state

    def early(pixels: Tensor) -> tuple[Tensor, Tensor]:
        state = blocks(model.embeddings(normalise(pixels)), 0, 6)
        return model.layernorm(state), state

    def late(state: Tensor) -> tuple[Tensor, Tensor]:
        state = blocks(state, 6, 9)
        return model.layernorm(state), model.layernorm(blocks(state, 9, 12))

    return model, {"early": early, "late": late}


def export(checkpoint: Checkpoint, folder: Path) -> None:
    model, forwards = image_graphs(checkpoint)
    save_graph(folder / "early.xml", model, forwards["early"], blank(224))
    save_graph(folder / "late.xml", model, forwards["late"], torch.zeros(1, 257, model.config.hidden_size))
