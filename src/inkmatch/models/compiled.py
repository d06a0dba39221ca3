"""OpenVINO's cache of compiled networks. It lies with each model, so it goes when the model does."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

KEPT = 4
"""The compilations that are kept of one network: machines and settings that share its folder each have their own."""


def _prune(entries: Path) -> None:
    for other_release in entries.parent.iterdir():
        if other_release != entries:
            shutil.rmtree(other_release, ignore_errors=True)
    newest_first = sorted(entries.glob("*.blob"), key=lambda blob: blob.stat().st_mtime, reverse=True)
    for blob in newest_first[KEPT:]:
        with suppress(OSError):  # Windows keeps a file that another process has mapped.
            blob.unlink()


@contextmanager
def cache(model_folder: Path, network: str) -> Iterator[Path | None]:
    """The folder in which to compile one network. A read-only model has what was compiled before, or nothing."""
    entries = model_folder / "compiled" / network / version("openvino")
    with suppress(OSError):
        entries.mkdir(parents=True, exist_ok=True)
    if not os.access(entries, os.W_OK):
        yield entries if entries.is_dir() else None
        return
    # No other process may read an entry while it is half written.
    with FileLock(entries.parent.with_name(f"{network}.lock")):
        yield entries
        _prune(entries)
