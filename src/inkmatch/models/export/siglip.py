"""Converts SigLIP."""

import shutil
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import SiglipTextModel, SiglipVisionModel

from inkmatch.models.export.checkpoint import Checkpoint, Forwards, blank, save_graph


def image_tower(checkpoint: Checkpoint) -> Any:
    return checkpoint.load(SiglipVisionModel)


def image_graphs(checkpoint: Checkpoint) -> tuple[Any, Forwards]:
    model, normalise = image_tower(checkpoint), checkpoint.normaliser()
    checkpoint.quantise(model)

    def image(pixels: Tensor) -> tuple[Tensor, Tensor]:
        output = model(normalise(pixels))
        return output.pooler_output, output.last_hidden_state

    return model, {"image": image}


def export(checkpoint: Checkpoint, folder: Path) -> None:
    model, forwards = image_graphs(checkpoint)
    save_graph(folder / "image.xml", model, forwards["image"], blank(224))
    reader = checkpoint.load(SiglipTextModel)
    tokens = torch.ones(1, 64, dtype=torch.int64)
    save_graph(folder / "text.xml", reader, lambda ids: reader(ids).pooler_output, tokens)
    shutil.copyfile(checkpoint.folder / "tokenizer.json", folder / "tokenizer.json")
