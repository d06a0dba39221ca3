"""Verifying, backing up, restoring and copying a gallery."""

import getpass
from collections.abc import Collection
from contextlib import AbstractContextManager
from pathlib import Path

from inkmatch.gallery import backups, filling, integrity, restoring
from inkmatch.gallery.access import Caller, needs
from inkmatch.gallery.context import Part
from inkmatch.records import Progress, no_progress
from inkmatch.store import uploads
from inkmatch.store.store import Location


class Custody(Part):
    @needs("administer", whole_gallery=True)
    def verify(self, *, repair: bool = False, progress: Progress = no_progress) -> list[str]:
        """The faults that remain; none if records, files, index and audit log agree."""
        return integrity.verify(self._context, repair, progress)

    @needs("administer", whole_gallery=True)
    def backup(self, file: Location, progress: Progress = no_progress) -> None:
        """Raises `IncompleteError` if anything is damaged, once all that is sound has been saved."""
        backups.backup(self._context, Path(file), progress)

    @staticmethod
    def restore(
        file: Location,
        location: Location,
        progress: Progress = no_progress,
        *,
        drop_later: bool | Collection[str] = False,
    ) -> int:
        """Restore a backup, and give the number of subjects that this dropped.

        Raises `LaterRecordsError` rather than drop what the backup lacks, unless `drop_later` is True or the error's
        `later`. Raises `IncompleteError` if anything is damaged, once all that is sound has been restored.
        """
        return restoring.restore(Path(file), location, Caller(getpass.getuser()), drop_later, progress)

    @needs("administer", whole_gallery=True)
    def restore_photos(self, file: Location, progress: Progress = no_progress) -> int:
        """Mend the damaged photos from a backup, and give their number. No record changes."""
        return restoring.restore_photos(self._context, Path(file), progress)

    @needs("administer", whole_gallery=True)
    def copy(self, location: Location, progress: Progress = no_progress) -> None:
        """Copy all of the gallery to a new folder or an empty database. From then on the two are separate."""
        filling.copy(self._context, location, progress)

    @needs("examine")
    def scratch(self) -> AbstractContextManager[Path]:
        """A private folder for uploads. It is emptied afterwards, even after a crash."""
        return uploads.scratch(self._context.store.folder)

    @needs("administer", whole_gallery=True)
    def temporary_files(self) -> AbstractContextManager[None]:
        """Meanwhile this process's temporary files, such as a server's large uploads, lie inside the gallery."""
        return uploads.as_temporary_folder(self._context.store.folder)
