"""Finds the files that a table's cells name."""

import bisect
import difflib
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from inkmatch.errors import UsageError
from inkmatch.intake import filenames
from inkmatch.intake.files import File
from inkmatch.intake.folders import Found, Lister
from inkmatch.messages import Message
from inkmatch.records import Refusal

Steps = tuple[str, ...]
_DEEPEST = 30


def _steps(name: str) -> Steps:
    return tuple(filenames.key(step) for step in name.split("/") if step not in ("", "."))


def _missing(name: str, listing: list[str]) -> UsageError:
    """`listing` has the names of the files that were looked through, sorted without regard to case."""
    last = name.rpartition("/")[2]
    at = bisect.bisect_left(listing, last.casefold(), key=str.casefold)
    if nearest := difflib.get_close_matches(last[:200], listing[max(0, at - 3) : at + 3], 1, 0.3):
        return UsageError(Message("intake-photo-missing-nearest", name=name[:500], nearest=nearest[0]))
    return UsageError(Message("intake-photo-missing", name=name[:500]))


class Delivery:
    """The files that came in one upload or in zips. They may have lost folders on the way, or gained some."""

    def __init__(self, found: Iterable[Found | Refusal]) -> None:
        self._by_ending: dict[Steps, list[Found]] = defaultdict(list)
        self._claims: dict[File, set[Steps]] = defaultdict(set)
        self._whole: dict[Steps, list[Found]] = defaultdict(list)
        self._by_own_path: dict[Steps, list[Found]] = defaultdict(list)
        names = set()
        for each in found:
            if isinstance(each, Found):
                steps = _steps(each.name)
                self._whole[steps].append(each)
                self._by_own_path[steps[each.zip_steps :]].append(each)
                for start in range(max(0, len(steps) - _DEEPEST), len(steps)):
                    self._by_ending[steps[start:]].append(each)
                names.add(each.steps[-1])
        self.names = sorted(names, key=str.casefold)

    def _candidates(self, name: str, beside: Steps) -> list[Found]:
        """Files at that path beside the table; else whose path ends so; else that are its end, as `1.jpg` is."""
        steps = _steps(name)
        if found := self._whole.get(_steps("/".join(beside)) + steps) or self._by_ending.get(steps):
            return [each for each in found if each.name.endswith(name)] or found
        endings = (steps[start:] for start in range(max(1, len(steps) - _DEEPEST), len(steps)))
        return next(filter(None, map(self._by_own_path.get, endings)), [])

    def expect(self, name: str, beside: Steps) -> None:
        """To be called for every name before any is looked for, so that two names for one file are noticed."""
        if len(found := self._candidates(name, beside)) == 1:
            self._claims[found[0].file].add(_steps(name))

    def find(self, name: str, beside: Steps) -> File | None:
        if len(found := self._candidates(name, beside)) != 1:
            if found:
                raise UsageError(Message("intake-photo-several", name=name, first=found[0].name, second=found[1].name))
            return None
        own, steps = _steps(found[0].name), _steps(name)
        # Unless the file's folders bear the name out, nothing says that it is this photo and not its namesake.
        is_borne_out = len(steps) > 1 and own[-len(steps) :] == steps
        if (rivals := self._claims[found[0].file] - {steps}) and not is_borne_out:
            raise UsageError(Message("intake-photo-shared", name=name, other="/".join(min(rivals))))
        return found[0].file


class Finder:
    """Resolves the names in one table: on disk from `folder`, if there is one, and then in the delivery."""

    def __init__(self, lister: Lister, folder: Path | None, delivery: Delivery, beside: Steps = ()) -> None:
        self._lister, self._folder, self._delivery, self._beside = lister, folder, delivery, beside
        self._listings: dict[Path, dict[str, list[str]]] = {}
        self._sorted: dict[Path, list[str]] = {}

    def names(self, cell: str) -> list[str]:
        """Several are joined with `;`, or stand on lines of their own."""
        cell = cell.replace("\\", "/")
        if ";" in cell and (self._on_disk(cell) or cell.rpartition("/")[2] in self._delivery.names):
            return [cell]
        names = (name.strip().strip('"') for name in cell.replace("\n", ";").split(";"))
        return [unquote(name[7:]) if name.startswith("file:///") else name for name in names if name]

    def expect(self, cell: str) -> None:
        for name in self.names(cell) if self._delivery.names else ():
            if not self._on_disk(name):
                self._delivery.expect(name, self._beside)

    def find(self, name: str) -> File:
        if path := self._on_disk(name):
            return self._lister.file(path)
        if file := self._delivery.find(name, self._beside):
            return file
        if self._on_disk(name, is_folder=True):
            raise UsageError(Message("intake-photo-is-folder", name=name[:500]))
        folder = self._on_disk(name.rpartition("/")[0], is_folder=True)
        if folder and folder not in self._sorted:
            listed = (filenames.shown(each) for same in self._listing(folder).values() for each in same)
            self._sorted[folder] = sorted(listed, key=str.casefold)
        raise _missing(name, self._sorted[folder] if folder else self._delivery.names)

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            self._listings[folder] = defaultdict(list)
            _, folders, files = next(os.walk(folder), ("", [], []))
            for name in folders + files:
                self._listings[folder][filenames.key(name)].append(name)
        return self._listings[folder]

    def _on_disk(self, name: str, is_folder: bool = False) -> Path | None:
        """Each step is taken as it is written or else, as on Windows, in the one other spelling that is there."""
        if not (path := self._folder) or len(name) > 4000 or "\0" in name:
            return None
        for step in PurePosixPath(name).parts:
            if path not in self._listings and not os.path.isdir(path):  # noqa: PTH112
                return None
            same = self._listing(path).get(filenames.key(step), [])
            path /= same[0] if len(same) == 1 else step
        return path if (os.path.isdir if is_folder else os.path.isfile)(path) else None
