"""Converts CLIP's image tower."""

from pathlib import Path

from transformers import CLIPModel

from inkmatch.models.export.checkpoint import Checkpoint, blank, save_graph


def export(checkpoint: Checkpoint, folder: Path) -> dict[str, int]:
    model, normalise = checkpoint.load(CLIPModel), checkpoint.normaliser()
    side = model.config.vision_config.image_size
    save_graph(
        folder / "image.xml",
        model,
        lambda pixels: model.visual_projection(model.vision_model(normalise(pixels)).pooler_output),
        blank(side),
    )
    return {"side": side}
