"""Converts a transformers object detector."""

from pathlib import Path

import torch
from torch import Tensor
from transformers import AutoModelForObjectDetection

from inkmatch.models.export.checkpoint import Checkpoint, blank, save_graph


def export(checkpoint: Checkpoint, folder: Path) -> dict[str, list[int]]:
    model, normalise = checkpoint.load(AutoModelForObjectDetection), checkpoint.normaliser()
    size = checkpoint.image_settings().get("size", {})
    width, height = (size.get(side, size.get("shortest_edge", 640)) for side in ("width", "height"))

    def detect(pixels: Tensor) -> tuple[Tensor, Tensor]:
        output = model(normalise(pixels))
        # DETR's kind has a last class for "nothing"; RT-DETR's scores each class by itself.
        has_nothing = output.logits.shape[-1] > model.config.num_labels
        scores = output.logits.softmax(-1)[..., :-1] if has_nothing else output.logits.sigmoid()
        centres, sides = output.pred_boxes.split(2, -1)
        return scores.amax(-1), torch.cat([centres - sides / 2, centres + sides / 2], -1)

    save_graph(folder / "detect.xml", model, detect, blank(height, width))
    return {"size": [width, height]}
