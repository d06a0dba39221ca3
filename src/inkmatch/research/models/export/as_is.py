"""Takes over a generating model unconverted. These run in torch."""

import shutil
from pathlib import Path

from inkmatch.models.export.checkpoint import Checkpoint
from inkmatch.models.hub import PATTERNS


def export(checkpoint: Checkpoint, folder: Path) -> None:
    for path in (path for pattern in PATTERNS for path in checkpoint.folder.glob(pattern)):
        shutil.copyfile(path, folder / path.name)
