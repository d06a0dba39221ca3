"""Writing a file that holds evidence."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from inkmatch.errors import InkmatchError
from inkmatch.messages import Message
from inkmatch.store.files import private_file


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file for its owner alone, which takes the place of any earlier one only once it is complete."""
    partial = path.with_name(f".{path.name}.part")
    try:
        with private_file(partial, "wb") as file:
            yield file
        partial.replace(path)
    except OSError as error:
        raise InkmatchError(Message("export-unwritable", path=str(path), detail=str(error.strerror))) from error
    finally:
        with suppress(OSError):
            partial.unlink()
