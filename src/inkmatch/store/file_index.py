"""The embedded vector index: for each space, files of rows, of their signs and of their keys."""

import bisect
import io
import os
import threading
import weakref
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from filelock import FileLock

from inkmatch.messages import Message
from inkmatch.records import Array
from inkmatch.store import features, signs
from inkmatch.store.catalogue import Selection
from inkmatch.store.database import Database
from inkmatch.store.files import flush, private_file, private_folder, private_opener
from inkmatch.store.index import TOLERANCE, Space

KEY = np.dtype([("feature", "<i8"), ("tattoo", "<i8")])
"""A wiped row keeps its feature id, which orders the rows, and has tattoo 0."""
ROW, ROW_UNIT = np.dtype("<i2"), 32767
"""Rows are fixed-point: finer than float16, and much quicker to convert."""
SAMPLE = 4000
"""The rows that a translation is fitted to. A space too wide for them goes without."""


def best(scores: Array, count: int) -> Array:
    """Positions of the highest scores, highest first; the earlier wins a tie."""
    if len(scores) > count:
        reached = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
        return reached[np.argsort(-scores[reached], kind="stable")[:count]]
    return np.argsort(-scores, kind="stable")


def _codes(rows: Array) -> Array:
    codes: Array = (rows.clip(-1, 1) * ROW_UNIT).round().astype(ROW)
    return codes


def _mapped(path: Path, kind: np.dtype[np.generic]) -> Array:
    count = path.stat().st_size // kind.itemsize if path.exists() else 0
    return np.asarray(np.memmap(path, kind, "r", shape=count)) if count else np.zeros(0, kind)


class _Part:
    """The three files of one space, in the order of the features. The keys are written last."""

    def __init__(self, path: Path) -> None:
        self.width = int(path.stem.rpartition("-")[2])
        kinds = {
            ".rows": np.dtype((ROW, self.width)),
            ".bits": np.dtype(("u1", signs.size(self.width))),
            ".keys": KEY,
        }
        self.files = {path.with_suffix(suffix): kind for suffix, kind in kinds.items()}
        rows, bits, keys = (_mapped(*file) for file in self.files.items())
        count = min(len(rows), len(bits), len(keys))
        self.bits, self.keys = bits[:count], keys[:count]
        # Held open like the mappings, so that a search reads on while the index is dropped and rebuilt.
        self._rows, self._reading = io.FileIO(path.with_suffix(".rows"), opener=private_opener), threading.Lock()
        weakref.finalize(self, self._rows.close)

    def rows(self, places: Array) -> Array:
        """Read, not mapped: a mapping would bring in, and keep, the pages around each row."""
        found, size = np.empty((len(places), self.width), ROW), self.width * ROW.itemsize
        starts = np.flatnonzero(np.diff(places, prepend=-2) != 1).tolist()
        with self._reading:
            if hasattr(os, "posix_fadvise"):  # The disk then fetches many at once.
                for place in places[starts].tolist():
                    os.posix_fadvise(self._rows.fileno(), place * size, size, os.POSIX_FADV_WILLNEED)
            for start, stop in zip(starts, [*starts[1:], len(places)], strict=True):
                self._rows.seek(int(places[start]) * size)
                self._rows.readinto(found[start:stop].view(np.uint8).data)
        return found

    def write(self, at: int, rows: Array, keys: Array, last: bool) -> None:
        for (path, kind), values in zip(self.files.items(), (rows, signs.packed(rows), keys), strict=True):
            with private_file(path, "r+b") as file:
                file.seek(at * kind.itemsize)
                file.write(values.tobytes())
                if last:
                    file.truncate()
                flush(file)


class FileIndex:
    def __init__(self, db: Database, folder: Path) -> None:
        self._db = db
        self._folder = folder / "index"
        self._open: dict[Path, tuple[object, _Part]] = {}
        self._translations: dict[tuple[int, str, int], Array] = {}

    def _lock(self) -> FileLock:
        return FileLock(private_folder(self._folder) / "lock", mode=0o600, poll_interval=0.002)

    def _parts(self, pattern: str) -> Iterator[_Part]:
        """Mappings are kept while their files stay as they are, which spares each search their page faults."""
        for path in self._folder.glob(f"{pattern}-*.keys"):
            files = [path.with_suffix(suffix) for suffix in (".keys", ".bits", ".rows")]
            state = [(s.st_ino, s.st_size, s.st_mtime_ns) for s in (f.stat() for f in files if f.exists())]
            if path not in self._open or self._open[path][0] != state:
                self._open[path] = state, _Part(path)
            yield self._open[path][1]

    def update(self, space: Space) -> _Part | None:
        if self._db.read_only:
            return next(self._parts(f"{space.origin}-{space.name}"), None)
        while True:
            # Reading the features under the lock keeps an erasure from slipping between read and append.
            with self._lock():
                part = next(self._parts(f"{space.origin}-{space.name}"), None)
                last = int(part.keys["feature"][-1:].sum()) if part else 0
                if not (page := next(features.pages(self._db, space.origin, last), None)):
                    return part
                rows = _codes(space.rows([row.data for row in page]))
                part = part or _Part(self._folder / f"{space.origin}-{space.name}-{rows.shape[1]}.keys")
                part.write(len(part.keys), rows, np.array([(row.id, row.tattoo_id) for row in page], KEY), True)

    def _translation(self, space: Space, part: _Part) -> Array:
        """Fitted to rows from all over the gallery, and again whenever it has doubled."""
        if (key := (space.origin, space.name, len(part.keys).bit_length())) not in self._translations:
            sample = part.rows(np.unique(np.linspace(0, len(part.keys) - 1, SAMPLE).astype(int)))
            self._translations[key] = signs.translation(sample / np.float32(ROW_UNIT))
        return self._translations[key]

    def nearest(self, space: Space, query: Array, count: int, among: Selection) -> list[int]:
        if not (part := self.update(space)):
            return []
        selected = among.holds(part.keys["tattoo"])
        query, rescored = query.astype(np.float32), space.rescored(count)
        if np.count_nonzero(selected) > rescored:
            translated = space.blurred and 2 * part.width <= SAMPLE
            weights = self._translation(space, part) @ query if translated else query
            places = signs.likeliest(part.bits, selected, weights, rescored)
        else:
            places = np.flatnonzero(selected)
        scores = np.zeros(len(places), np.float32)
        for start in range(0, len(places), 256):
            scores[start : start + 256] = part.rows(places[start : start + 256]).astype(np.float32) @ query
        return [int(tattoo) for tattoo in part.keys["tattoo"][places[best(scores, count)]]]

    def wipe(self, origin: int, feature: int) -> None:
        with self._lock():
            for part in list(self._parts(f"{origin}-*")):
                at, blank = bisect.bisect_left(part.keys["feature"], feature), np.zeros((1, part.width), ROW)
                if at == len(part.keys):
                    # Its row may lie past the last key, from an append that was cut short.
                    part.write(at, blank[:0], np.zeros(0, KEY), True)
                elif part.keys["feature"][at] == feature:
                    part.write(at, blank, np.array([(feature, 0)], KEY), False)
            for path in self._folder.glob(f"{origin}-*"):
                if not path.with_suffix(".keys").exists():
                    path.unlink()

    def drop(self, origin: int | None = None) -> None:
        with self._lock():
            self._open.clear()
            for path in self._folder.glob(f"{origin or '*'}-*"):
                path.unlink()

    def faults(self, space: Space) -> Iterator[str]:
        if not (part := self.update(space)) or not len(part.keys):
            return
        indexed, wrong = np.array(part.keys["feature"]), 0
        accounted = part.keys["tattoo"] == 0
        for page in features.pages(self._db, space.origin):
            if page := [row for row in page if row.id <= indexed[-1]]:
                keys = np.array([(row.id, row.tattoo_id) for row in page], KEY)
                places = np.searchsorted(indexed, keys["feature"]).clip(max=len(indexed) - 1)
                rows = part.rows(places)
                right = (part.keys[places] == keys) & (part.bits[places] == signs.packed(rows)).all(axis=1)
                right &= np.abs(rows / ROW_UNIT - space.rows([row.data for row in page])).max(axis=1) < TOLERANCE
                wrong += features.count(self._db, keys["feature"][~right].tolist())
                accounted[places] = True
        if wrong:
            yield Message("custody-index-wrong", space=space.name, count=wrong)
        with self._db.steady():
            # Under the write lock, an erasure is either finished or still marked.
            marked = {path.name for path in self._folder.with_name("pending").glob("feature-*")}
            left = part.keys[~accounted & (part.keys["tattoo"] != 0)]["feature"].tolist()
        if stale := sum(f"feature-{space.origin}-{feature}" not in marked for feature in left):
            yield Message("custody-index-stale", space=space.name, count=stale)
