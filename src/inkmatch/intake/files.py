"""A file on disk, or a part of one: a member of a zip, a photo in a PDF. Nothing is ever unpacked to disk."""

import io
import os
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, BinaryIO, Protocol

from inkmatch.errors import InputError, UsageError
from inkmatch.messages import Message

MAX_BYTES = 200_000_000
START_BYTES = 2048
"""Enough to tell every kind of file by."""
_KEPT_OPEN = 3


def too_large() -> Message:
    return Message("intake-file-too-large", megabytes=MAX_BYTES // 10**6)


@contextmanager
def refusing(source: str, code: str = "intake-file-damaged") -> Iterator[None]:
    """Turns whatever reading a file raises into its refusal. Libraries raise nearly any type on damaged data."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except UsageError as error:
        raise InputError(source, error.message) from error
    except MemoryError:
        raise InputError(source, Message("intake-no-memory")) from None
    except BaseException as error:  # A panic in a Rust reader is no Exception.
        raise InputError(source, Message(code, detail=str(error)[:200] or type(error).__name__)) from error


class Part(Hashable, Protocol):
    """Says where something lies in the file that holds it."""

    @staticmethod
    def open(holder: BinaryIO) -> Any:
        """The holding file, in the form that `read` takes."""

    def read(self, opened: Any, most: int) -> bytes:
        """The part's content. The reader may stop after `most` bytes."""


Identity = tuple[str, tuple[Part, ...]]


class Shelf:
    """Keeps the zips and documents that were read last open, so that each photo does not open them anew."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._opened: dict[Hashable, Any] = {}

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return Shelf, ()  # Entries travel to worker processes; open files do not.

    def get(self, key: Hashable, opener: Callable[[], Any]) -> Any:
        opened = self._opened.pop(key) if key in self._opened else opener()
        self._opened[key] = opened
        if len(self._opened) > _KEPT_OPEN:
            del self._opened[next(iter(self._opened))]
        return opened

    def clear(self) -> None:
        with self.lock:
            self._opened.clear()


class _HolderOnDisk(io.BufferedReader):
    """Closed when its last reader lets go of it."""

    def read(self, size: int | None = -1) -> bytes:
        # A zip may be of any size, and `zipfile` takes its whole list of members in one read.
        if size is not None and size > MAX_BYTES:
            raise UsageError(too_large())
        return super().read(size)

    def __del__(self) -> None:
        self.close()


@dataclass(frozen=True, slots=True)
class File:
    path: Path
    """The file on disk that is, or holds, this one."""
    source: str
    """What messages call it."""
    shelf: Shelf = field(default_factory=Shelf, compare=False, repr=False)
    parts: tuple[Part, ...] = ()
    """The way in from `path`, outermost first."""
    content: bytes | None = field(default=None, repr=False)
    """Stands in for the file at `path`, for one that was uploaded and is nowhere on disk."""

    def inside(self, part: Part, source: str) -> "File":
        return replace(self, source=source, parts=(*self.parts, part))

    def identity(self) -> Identity:
        """The same for every path that leads to this file."""
        return os.path.realpath(self.path), self.parts

    def size(self) -> int:
        """Of the file on disk, unless it is missing or empty."""
        if self.content is not None:
            return len(self.content)
        with self._reading():
            if not (size := self.path.stat().st_size) and self.path.is_file():
                raise InputError(self.source, Message("intake-file-empty"))
            if not self.path.is_file():
                raise InputError(self.source, Message("intake-not-a-file"))
            return size

    def read(self) -> bytes:
        """The content, unless it is missing, empty or past the limit."""
        if not self.parts and self.size() > MAX_BYTES:
            raise InputError(self.source, too_large())
        if not (data := self._read(MAX_BYTES)):
            raise InputError(self.source, Message("intake-file-empty"))
        if len(data) > MAX_BYTES:
            raise InputError(self.source, too_large())
        if len(data) > MAX_BYTES // 4:  # There is no room to decode it beside the zips that it was nested in.
            self.shelf.clear()
        return data

    def start(self) -> bytes:
        """The first bytes; none of a file that cannot be read, as `read` will say why."""
        try:
            return self._read(START_BYTES)[:START_BYTES]
        except InputError:
            return b""

    @contextmanager
    def opened(self, kind: type[Part]) -> Iterator[Any]:
        """This file as the holder of parts of a kind."""
        with self.shelf.lock, refusing(self.source):
            yield self.shelf.get((self.path, self.parts, kind.__name__), lambda: kind.open(self._stream()))

    def _stream(self) -> BinaryIO:
        if self.parts or self.content is not None:
            return io.BytesIO(self.read())
        self.size()
        with self._reading():
            return _HolderOnDisk(io.FileIO(self.path))

    def _read(self, most: int) -> bytes:
        if self.parts:
            with replace(self, parts=self.parts[:-1]).opened(type(self.parts[-1])) as holder:
                return self.parts[-1].read(holder, most + 1)
        if self.content is not None:
            return self.content[:most]
        size = self.size()
        with self._reading(), self.path.open("rb") as stream:
            return stream.read(min(size, most))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            raise InputError(self.source, Message("intake-no-file")) from None
        except (OSError, ValueError) as error:
            detail = str(getattr(error, "strerror", error))
            raise InputError(self.source, Message("intake-file-unreadable", detail=detail)) from error


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of a file's bytes."""

    start: int
    end: int

    @staticmethod
    def open(holder: BinaryIO) -> BinaryIO:
        return holder

    def read(self, opened: BinaryIO, most: int) -> bytes:
        opened.seek(self.start)
        return opened.read(min(most, self.end - self.start))
