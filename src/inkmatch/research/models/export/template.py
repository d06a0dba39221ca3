"""Takes over a checkpoint of `inkmatch train`, which runs in torch."""

from pathlib import Path

from inkmatch.models.export.checkpoint import Checkpoint
from inkmatch.research.models import template


def export(checkpoint: Checkpoint, folder: Path) -> None:
    template.read(checkpoint.folder)[0].write(folder)
