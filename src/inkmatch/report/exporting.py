"""What the kinds of export share: the folder, the photos, and the account of what was written."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from inkmatch.errors import InkmatchError, InputError, UsageError
from inkmatch.ink import rendering
from inkmatch.intake import particulars
from inkmatch.intake.files import MAX_BYTES
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Message
from inkmatch.records import Refusal, Subject, Tattoo
from inkmatch.store.files import DamagedPhotoError, private_folder

Originals = Callable[[int], tuple[Tattoo, PhotoFile]]


@dataclass
class Export:
    subjects: int = 0
    refused: list[Refusal] = field(default_factory=list)
    """What was left out, and why."""
    warnings: list[Refusal] = field(default_factory=list)

    def note(self, path: Path, code: str, **parameters: int) -> None:
        self.warnings.append(Refusal(str(path), Message(code, **parameters)))


def empty_folder(folder: Path) -> Path:
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise UsageError(Message("export-folder-taken", folder=str(folder)))
        return private_folder(folder)
    except OSError as error:
        raise InkmatchError(Message("export-unwritable", path=str(folder), detail=str(error.strerror))) from error


def box_of(tattoo: Tattoo) -> str:
    return "" if tattoo.box_source in (None, "none") else str(tattoo.box)


def fields_of(subject: Subject) -> dict[str, str]:
    """Its own fields, with a `status` wherever they would otherwise be read back as another."""
    if particulars.read(subject.fields).closed == (subject.status == "closed"):
        return subject.fields
    return {**subject.fields, "status": subject.status}


class Photos:
    """Gives tattoos' photos as files. `is_fit` says which originals can go as they are; the others become PNG."""

    def __init__(self, originals: Originals, report: Export, is_fit: Callable[[PhotoFile], bool] | None = None) -> None:
        self._originals, self._report, self._is_fit = originals, report, is_fit
        self._last: tuple[int, PhotoFile | None] | None = None
        self.original: PhotoFile | None = None
        """Of the photo that was given last."""

    def of(self, tattoo: Tattoo) -> PhotoFile | None:
        """None if it has none, or if it cannot be passed on, which the report then says."""
        if not tattoo.photo:
            return None
        if not self._last or self._last[0] != tattoo.photo.id:
            self._last = tattoo.photo.id, None
            try:
                self._last = tattoo.photo.id, self._file(tattoo, tattoo.photo.page)
            except (DamagedPhotoError, InputError) as error:
                cause = Message("export-photo-left-out", cause=error.message)
                self._report.refused.append(Refusal(f"{tattoo.subject}: {tattoo.photo.name}", cause, tattoo.subject))
        return self._last[1]

    def _file(self, tattoo: Tattoo, page: int) -> PhotoFile:
        self.original = file = self._originals(tattoo.id)[1]
        if len(file.pages()) > 1 or (self._is_fit and not self._is_fit(file)):
            picture = file.picture(page)
            file = PhotoFile(
                file.name, rendering.encoded(rendering.fitted(picture, picture.frame, max(picture.frame)), "PNG")
            )
        if len(file.data) > MAX_BYTES:
            raise InputError(file.name, Message("export-too-large", megabytes=MAX_BYTES // 10**6))
        return file
