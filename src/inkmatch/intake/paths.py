"""Finds the files that users mean: in a folder tree, or named in a table's cell."""

import bisect
import difflib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from inkmatch.text import tidy

_CLUTTER = frozenset(("thumbs.db", "ehthumbs.db", "desktop.ini", "__macosx", "@eadir", "$recycle.bin"))


def is_clutter(name: str) -> bool:
    """What operating systems and office programs leave in folders."""
    return name.startswith((".", "~$")) or name.casefold() in _CLUTTER


def _natural(path: Path) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name)]


def walk(folder: Path, seen: set[str]) -> Iterator[Path]:
    """Every file below a folder in natural order, and any folder that cannot be listed.

    Folders whose real paths are in `seen` are passed over, and each one entered is added.
    """
    if (real := os.path.realpath(folder)) in seen:
        return
    seen.add(real)
    try:
        children = sorted(folder.iterdir(), key=_natural)
    except OSError:
        yield folder
        return
    for path in children:
        if not is_clutter(path.name):
            yield from walk(path, seen) if os.path.isdir(path) else [path]  # noqa: PTH112


class Finder:
    """Resolves the paths in one table. With `confined`, they must lie in the table's own folder."""

    def __init__(self, folder: Path, confined: bool = False) -> None:
        self._folder = folder
        self._confined = confined
        self._listings: dict[Path, list[tuple[str, str]]] = {}

    def all(self, cell: str) -> dict[str, Path]:
        """The files of a cell, by the name written for each. Raises ValueError for one that is missing."""
        cell = cell.replace("\\", "/")
        whole = ";" not in cell or os.path.isfile(self._folder / cell)  # noqa: PTH113
        names = [cell] if whole else [name.strip() for name in cell.split(";") if name.strip()]
        return {name: self._find(name) for name in names}

    def _find(self, name: str) -> Path:
        # An uploaded table's photos arrive beside it, without their folders.
        path = self._folder / (name.rpartition("/")[2] if self._confined else name)
        if os.path.isfile(path):  # noqa: PTH113
            return path
        if path.parent not in self._listings:
            files = next(os.walk(path.parent), ("", [], []))[2]
            self._listings[path.parent] = sorted((tidy(file).casefold(), file) for file in files)
        listing, wanted = self._listings[path.parent], path.name.casefold()
        at = bisect.bisect_left(listing, (wanted, ""))
        near = listing[max(0, at - 3) : at + 3]
        # Windows and macOS find a file whatever the case of its name or the form of its accents.
        if len(same := [file for key, file in near if key == wanted]) == 1:
            return path.with_name(same[0])
        nearest = difflib.get_close_matches(path.name, [file for _, file in near], 1, 0.3)
        raise ValueError(f"there is no file {name!r}" + (f"; the nearest is {nearest[0]!r}" if nearest else ""))
