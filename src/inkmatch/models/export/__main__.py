"""`python -m inkmatch.models.export NAME SOURCE FOLDER`: convert one model; print the cause on failure."""

import json
import sys
from importlib import import_module
from pathlib import Path

from inkmatch.models import library, registry
from inkmatch.models.export.checkpoint import Checkpoint


def convert(name: str, source: str, folder: Path) -> None:
    model = registry.named(name)
    checkpoint = Checkpoint(name, source)
    manifest = {"source": source, "weights": checkpoint.weights, "recipe": library.recipe(model)}
    folder.mkdir()
    settings = import_module(model.exporter).export(checkpoint, folder)
    (folder / library.MANIFEST).write_text(json.dumps({**manifest, "settings": settings or {}}))


if __name__ == "__main__":
    try:
        convert(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
    except Exception as error:
        print(str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__)
        sys.exit(1)
