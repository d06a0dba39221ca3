"""Verifying, backing up, restoring and copying a gallery."""

import getpass
from contextlib import AbstractContextManager, closing
from pathlib import Path

from inkmatch.gallery import backups, integrity
from inkmatch.gallery.access import Caller, needs
from inkmatch.gallery.context import Context, Part
from inkmatch.records import Progress, no_progress
from inkmatch.store import uploads
from inkmatch.store.store import Location, Store


class Custody(Part):
    @needs("administer", whole_gallery=True)
    def verify(self, *, repair: bool = False, progress: Progress = no_progress) -> list[str]:
        """The faults that remain; none if records, files, index and audit log agree."""
        return integrity.verify(self._context, repair, progress)

    @needs("administer", whole_gallery=True)
    def backup(self, file: Location, progress: Progress = no_progress) -> None:
        backups.backup(self._context, Path(file), progress)

    @staticmethod
    def restore(file: Location, location: Location, progress: Progress = no_progress) -> int:
        """Restore a backup, and give the number of subjects, enrolled after it, that this removed."""
        with backups.unpacked(Path(file), location) as source, closing(Store.open(location, create=True)) as target:
            return backups.fill(Context(target, Caller(getpass.getuser())), source, progress)

    @needs("administer", whole_gallery=True)
    def copy(self, location: Location, progress: Progress = no_progress) -> None:
        """Copy all of the gallery to a new folder or an empty database. From then on the two are separate."""
        with closing(Store.open(location, create=True)) as target:
            backups.copy(self._context, Context(target, self.caller), progress)

    @needs("examine")
    def scratch(self) -> AbstractContextManager[Path]:
        """A private folder for uploads. It is emptied afterwards, even after a crash."""
        return uploads.scratch(self._context.store.folder)
