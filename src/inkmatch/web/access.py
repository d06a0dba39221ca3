"""What routes ask for: the gallery as the signed-in account, given a role; and common parameters."""

from collections.abc import Awaitable, Callable
from pathlib import PureWindowsPath
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Path, Query, Request, UploadFile
from fastapi.security import HTTPBearer

from inkmatch.errors import InputError, UsageError
from inkmatch.gallery.accounts import Role
from inkmatch.gallery.gallery import Gallery
from inkmatch.intake.photo import MAX_BYTES, PhotoFile
from inkmatch.text import tidy

# The guard checks tokens. This only puts the scheme in the API's description.
_bearer = HTTPBearer(auto_error=False, description="A token from `inkmatch token`.")


def _as(role: Role) -> Callable[..., Awaitable[Gallery]]:
    async def gallery(request: Request, _: Annotated[Any, Depends(_bearer)]) -> Gallery:
        if not request.state.account.may(role):
            raise HTTPException(403, f"this needs the role {role}")
        shared: Gallery = request.app.state.gallery
        return shared.as_user(request.state.account.name)

    return gallery


Viewer = Annotated[Gallery, Depends(_as("viewer"))]
Examiner = Annotated[Gallery, Depends(_as("examiner"))]
Administrator = Annotated[Gallery, Depends(_as("administrator"))]
Number = Annotated[int, Path(ge=0, le=2**31 - 1)]
Offset = Annotated[int, Query(ge=0, le=2**31 - 1)]
Limit = Annotated[int, Query(ge=1, le=1000)]


def file_name(upload: UploadFile) -> str:
    """The last part of the name that the client gave, and nothing that could leave a folder."""
    name = PureWindowsPath(tidy(upload.filename or "")).name
    if not name.strip(".") or len(name.encode()) > 240:
        raise UsageError("an uploaded file needs a name of 1 to 240 bytes")
    return name


def photo_of(upload: UploadFile) -> PhotoFile:
    if not 0 < (upload.size or 0) <= MAX_BYTES:
        raise InputError(file_name(upload), f"it is empty, or larger than {MAX_BYTES // 10**6} MB")
    return PhotoFile(file_name(upload), upload.file.read())
