"""The errors that inkmatch raises. Each message names the thing, the cause and the remedy."""

from inkmatch.messages import Message


class InkmatchError(Exception):
    """Base of every error that a user can act on."""

    @property
    def message(self) -> str:
        """What went wrong, as a `Message` that can be worded in either language."""
        return self.args[0] if self.args else ""


class UsageError(InkmatchError, ValueError):
    """The request itself is wrong, whatever the files hold."""


class InputError(InkmatchError):
    """A file or table row cannot be used."""

    def __init__(self, source: str, cause: str) -> None:
        super().__init__(source, cause)
        self.source = source
        self.cause = cause

    @property
    def message(self) -> str:
        return Message("gallery-input", source=self.source, cause=self.cause)

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


class GalleryError(InkmatchError):
    """The gallery cannot be opened, read or written."""


class _ListingError(GalleryError):
    def __init__(self, message: str, lines: list[str]) -> None:
        super().__init__(message, lines)

    def __str__(self) -> str:
        return "\n  ".join([self.message, *self.args[1]])


class IncompleteError(_ListingError):
    """All that is sound was saved, restored or copied."""

    @property
    def faults(self) -> list[str]:
        return list(self.args[1])


class LaterRecordsError(_ListingError):
    """Nothing was restored, as that would drop records that the backup lacks."""

    @property
    def later(self) -> list[str]:
        return list(self.args[1])


class ModelError(InkmatchError):
    """A model cannot be fetched, converted or run."""


class NotFoundError(InkmatchError):
    """The gallery has no such subject, tattoo, case or search."""


class ForbiddenError(InkmatchError):
    """The caller's role does not allow it."""


class ConflictError(InkmatchError):
    """The record was changed by someone else since the caller read it."""
