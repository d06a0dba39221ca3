"""Lists the files under a source, in its folders and in its zips."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from inkmatch.errors import InputError
from inkmatch.intake import archives, documents, filenames, kinds
from inkmatch.intake.files import File, Shelf
from inkmatch.messages import Message
from inkmatch.records import Refusal
from inkmatch.text import tidy


@dataclass(frozen=True, slots=True)
class Found:
    file: File
    steps: tuple[str, ...]
    """The folders and zips on the way from the source, and last its own name."""
    folder: str | None = None
    """The first of those that is a folder, which may name its subject."""
    kind: str | None = None
    """As `kinds.of` gives it, or "document" for a Word file or its like."""
    zip_steps: int = 0
    """How many of the steps lead to the zip that holds it."""

    @property
    def name(self) -> str:
        return "/".join(self.steps)

    @property
    def is_packed(self) -> bool:
        """Whether it is in a zip."""
        return bool(self.file.parts)

    @property
    def suffix(self) -> str:
        return Path(self.steps[-1]).suffix.lower()


class Lister:
    """`skipped` is a folder to leave out: the gallery's own. `encoding` is for names that do not state theirs.

    Messages call the files of an `upload` by their names within that folder, as its user knows no other.
    """

    def __init__(self, encoding: str | None = None, skipped: Path | None = None, upload: Path | None = None) -> None:
        self._upload = upload
        self.shelf = Shelf()
        self._encoding = encoding
        self._skipped = {os.path.realpath(skipped)} if skipped else set()

    def file(self, path: Path) -> File:
        is_uploaded = self._upload in path.parents
        name = path.relative_to(self._upload) if self._upload and is_uploaded else path
        return File(path, filenames.shown(name, self._encoding), self.shelf)

    def under(self, source: Path) -> list[Found | Refusal]:
        is_folder = os.path.isdir(source)  # noqa: PTH112
        if not is_folder and filenames.is_clutter(source.name):
            return []
        found: list[Found | Refusal] = []
        for path in self._walk(source) if is_folder else [source]:
            names = path.relative_to(source).parts if is_folder else ()
            steps = tuple(filenames.shown(name, self._encoding) for name in names or [path.name])
            found += self._unpacked(Found(self.file(path), steps, folder=steps[0] if steps[1:] else None))
        return found or [Refusal(self.file(source).source, Message("intake-no-files"))]

    def _walk(self, root: Path) -> Iterator[Path]:
        """Links are followed last, so that a folder which is also there by its own name is found under that."""
        seen, folders = set(self._skipped), [root]
        for folder in folders:
            yield from self._below(folder, seen, links=folders)

    def _below(self, folder: Path, seen: set[str], links: list[Path]) -> Iterator[Path]:
        if (real := os.path.realpath(folder)) in seen:
            return
        seen.add(real)
        try:
            children = sorted(folder.iterdir(), key=lambda path: filenames.natural(path.name))
        except OSError:
            yield folder  # Reading it gives the refusal.
            return
        folders = set(filter(os.path.isdir, children))
        sidecars = filenames.sidecars([path.name for path in children if path not in folders])
        for path in children:
            if filenames.is_clutter(path.name) or path.name in sidecars:
                continue
            if path not in folders:
                yield path
            elif path.is_symlink():
                links.append(path)
            else:
                yield from self._below(path, seen, links)

    def _unpacked(self, outer: Found, allowance: archives.Allowance | None = None) -> list[Found | Refusal]:
        """The file itself or, for a zip, those in it."""
        file, kind = outer.file, kinds.of(outer.file.start())
        try:
            if kind == "zip":
                kind = documents.kind_of_zip(file)
            if kind != "zip":
                return [replace(outer, kind=kind)]
            allowance = allowance or archives.Allowance(file.size())
            members = _without_clutter(archives.members(file, allowance, self._encoding))
        except InputError as error:
            # A damaged workbook is still a table, whose photos must wait for it.
            is_workbook = outer.suffix in documents.WORKBOOK_SUFFIXES
            return [replace(outer, kind="workbook") if is_workbook else Refusal(file.source, error.cause)]
        wrapping = _wrapping([names for names, _ in members])
        found: list[Found | Refusal] = []
        for names, member in members:
            inner = tuple(map(tidy, names))
            first = inner[wrapping] if inner[wrapping + 1 :] else None
            found += self._unpacked(
                Found(member, outer.steps + inner, outer.folder or first, zip_steps=len(outer.steps)), allowance
            )
        return found or [Refusal(file.source, Message("intake-no-files"))]


def _without_clutter(members: list[tuple[tuple[str, ...], File]]) -> list[tuple[tuple[str, ...], File]]:
    folders: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for steps, _ in members:
        folders[steps[:-1]].append(steps[-1])
    sidecars = {(*folder, name) for folder, names in folders.items() for name in filenames.sidecars(names)}
    kept = (each for each in members if each[0] not in sidecars and not any(map(filenames.is_clutter, each[0])))
    return sorted(kept, key=lambda each: list(map(filenames.natural, each[0])))


def _wrapping(members: list[tuple[str, ...]]) -> int:
    """How many folders only wrap the rest. Zipping a folder of people's folders adds one, and it is no person."""
    levels = zip(*(steps[:-1] for steps in members), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    below = {steps[shared] for steps in members if steps[shared + 1 :]}
    return shared if len(below) > 1 else max(0, shared - 1)
