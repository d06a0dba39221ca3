"""Converts Segment Anything, prompted by one box."""

from pathlib import Path

import torch
from torch import Tensor
from transformers import SamModel

from inkmatch.models.export.checkpoint import Checkpoint, blank, save_graph


def export(checkpoint: Checkpoint, folder: Path) -> dict[str, int]:
    model, normalise = checkpoint.load(SamModel), checkpoint.normaliser()
    side = model.config.vision_config.image_size

    def mask(pixels: Tensor, box: Tensor) -> Tensor:
        output = model(normalise(pixels), input_boxes=box[None, None], multimask_output=False)
        logits: Tensor = output.pred_masks[0, 0, 0]
        return logits

    save_graph(folder / "mask.xml", model, mask, blank(side), torch.tensor([1.0, 1.0, 9.0, 9.0]))
    return {"side": side}
