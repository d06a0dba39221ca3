"""Takes over a checkpoint of `inkmatch train`, which runs in torch."""

from pathlib import Path

from inkmatch.models import template
from inkmatch.models.export.checkpoint import Checkpoint


def export(checkpoint: Checkpoint, folder: Path) -> None:
    template.read(checkpoint.folder)[0].write(folder)
