"""Converts an image backbone that gives a pooled vector and a map of features."""

from pathlib import Path

from torch import Tensor
from transformers import AutoModel

from inkmatch.models.export.checkpoint import Checkpoint, blank, save_graph


def export(checkpoint: Checkpoint, folder: Path) -> dict[str, int]:
    model, normalise = checkpoint.load(AutoModel), checkpoint.normaliser()
    patch = getattr(model.config, "patch_size", None)
    side = 32 * patch if patch else 224

    def image(pixels: Tensor) -> tuple[Tensor, Tensor]:
        output = model(normalise(pixels))
        state = output.last_hidden_state
        grid = state[:, 1:].unflatten(1, (32, 32)) if patch else state.permute(0, 2, 3, 1)
        return output.pooler_output.flatten(1), grid

    save_graph(folder / "image.xml", model, image, blank(side))
    return {"side": side}
