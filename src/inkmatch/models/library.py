"""The folder of converted models: finding one there, and fetching and converting one that is not."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from inkmatch import fitted
from inkmatch.errors import ModelError
from inkmatch.messages import Message
from inkmatch.models.registry import Model, named

log = logging.getLogger(__name__)
MANIFEST = "model.json"


@dataclass(frozen=True)
class Installed:
    """A converted model."""

    name: str
    folder: Path
    source: str
    weights: str
    """SHA-256 of the checkpoint's weights."""
    recipe: str
    """How the checkpoint was converted."""
    settings: dict[str, Any]
    """What its adapter needs to know, such as the size of its input."""

    @property
    def origin(self) -> str:
        return f"{self.name}@{self.weights[:12]}/{self.recipe}"


def home() -> Path:
    return _home(os.environ.get("INKMATCH_MODELS"))


@cache
def _home(chosen: str | None) -> Path:
    return Path(chosen) if chosen else user_cache_path("inkmatch") / "models"


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def recipe(model: Model) -> str:
    ranges = f"{model.name}-int8"
    return f"r{model.conversion}" + (f"-int8-{fitted.digest(ranges)[:6]}" if fitted.exists(ranges) else "")


def _manifest(name: str) -> Installed | None:
    try:
        return Installed(name, home() / name, **json.loads((home() / name / MANIFEST).read_bytes()))
    except (FileNotFoundError, ValueError):
        return None


def installed(name: str) -> Installed | None:
    """The model, if it has been converted the way this release does it."""
    found = _manifest(name)
    return found if found and found.recipe == recipe(named(name)) else None


def require(name: str) -> Installed:
    """The model, fetched and converted first if need be."""
    return installed(name) or fetch(name)


def fetch(name: str, source: str | None = None) -> Installed:
    """Convert a model from `source` (a folder or a Hugging Face name) or, if it is absent, its usual one."""
    model = named(name)
    home().mkdir(parents=True, exist_ok=True)
    with FileLock(home() / f"{name}.lock"):
        if source is None and (ready := installed(name)):
            return ready
        outdated = _manifest(name)
        source = source or (outdated.source if outdated else model.source)
        if not source:
            raise ModelError(Message("models-no-public-weights", name=name))
        source = str(Path(source).resolve()) if Path(source).is_dir() else source
        log.info(Message("models-fetching", name=name, source=source))
        staging = home() / f"{name}.partial"
        shutil.rmtree(staging, ignore_errors=True)
        # A process of its own gives back the memory of torch and of the float32 weights when it ends.
        command = [sys.executable, "-P", "-m", "inkmatch.models.export", name, source, str(staging)]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode:
            shutil.rmtree(staging, ignore_errors=True)
            printed = (done.stdout.strip() or done.stderr.strip()).splitlines()
            cause = printed[-1] if printed else Message("models-stopped")
            raise ModelError(Message("models-not-loaded", name=name, source=source, cause=cause))
        shutil.rmtree(home() / name, ignore_errors=True)
        staging.rename(home() / name)
        return require(name)


def remove(name: str) -> None:
    if (folder := home() / named(name).name).is_symlink():
        folder.unlink()
    shutil.rmtree(folder, ignore_errors=True)
