"""Private folders for files on their way in. A lock shows each to be in use, so a crash leaves none behind."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from inkmatch.store.files import private_folder


@contextmanager
def scratch(home: Path) -> Iterator[Path]:
    folder = private_folder(home / "uploads") / secrets.token_hex(8)
    try:
        with FileLock(folder.with_suffix(".lock"), mode=0o600):
            yield private_folder(folder)
    finally:
        sweep(home)


def sweep(home: Path) -> None:
    """Remove the uploads that no running process is using."""
    for folder in home.glob("uploads/" + "[0-9a-f]" * 16):
        with suppress(Timeout):
            with FileLock(folder.with_suffix(".lock"), timeout=0, mode=0o600):
                shutil.rmtree(folder, ignore_errors=True)
            folder.with_suffix(".lock").unlink(missing_ok=True)
