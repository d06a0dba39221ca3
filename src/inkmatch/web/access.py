"""What routes ask for: the gallery as the caller, who has a right; common parameters; and uploaded files."""

import shutil
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, TypeVar

import fastapi
from fastapi import Depends, Form, Query, Request, Response, UploadFile
from fastapi.security import HTTPBearer
from pydantic import TypeAdapter, ValidationError

from inkmatch.errors import InputError, UsageError
from inkmatch.gallery.access import Right
from inkmatch.gallery.gallery import Gallery
from inkmatch.intake.photo import MAX_BYTES, PhotoFile
from inkmatch.messages import Message
from inkmatch.store.files import private_file, private_folder
from inkmatch.text import tidy

T = TypeVar("T")
LONGEST_NAME, DEEPEST_FOLDER = 240, 12
# The guard checks tokens. This only puts the scheme in the API's description.
_bearer = HTTPBearer(auto_error=False, description="A token from `inkmatch token`.")


def _with(right: Right | None) -> Callable[..., Awaitable[Gallery]]:
    """The gallery enforces rights itself. Asking first refuses a caller before their input is looked at."""

    async def gallery(request: Request, _: Annotated[Any, Depends(_bearer)]) -> Gallery:
        if right:
            request.state.caller.require(right)
        shared: Gallery = request.app.state.gallery
        return shared.as_caller(request.state.caller)

    return gallery


Anyone = Annotated[Gallery, Depends(_with(None))]
Searcher = Annotated[Gallery, Depends(_with("search"))]
Viewer = Annotated[Gallery, Depends(_with("view"))]
Examiner = Annotated[Gallery, Depends(_with("examine"))]
Administrator = Annotated[Gallery, Depends(_with("administer"))]
Number = Annotated[int, fastapi.Path(ge=0, le=2**31 - 1)]
Offset = Annotated[int, Query(ge=0, le=2**31 - 1)]
OptionalNumber = Annotated[int | None, Query(ge=0, le=2**31 - 1)]
Limit = Annotated[int, Query(ge=1, le=1000)]
Part = Annotated[str, Query(max_length=500)]
"""Of a name, to look for."""
Corners = tuple[int, int, int, int]
MULTIPART = Form(media_type="multipart/form-data")


def parsed(kind: type[T], field: str, text: str) -> T:
    """A form's field that holds JSON."""
    try:
        return TypeAdapter(kind).validate_json(text)
    except ValidationError:
        raise UsageError(Message("web-bad-json", field=field)) from None


def relative_path(upload: UploadFile) -> Path:
    """The name that the client gave, with its folders, and nothing that could leave a folder."""
    given = PureWindowsPath(tidy(upload.filename or ""))
    parts = [part for part in given.parts[-1 if given.anchor else -DEEPEST_FOLDER :] if part.strip("./\\")]
    if not given.name.strip(".") or any(len(part.encode()) > LONGEST_NAME for part in parts):
        raise UsageError(Message("web-file-name", most=LONGEST_NAME))
    return Path(*parts)


def photo_of(upload: UploadFile) -> PhotoFile:
    name = relative_path(upload).name
    if not 0 < (upload.size or 0) <= MAX_BYTES:
        raise InputError(name, Message("web-file-size", megabytes=MAX_BYTES // 10**6))
    return PhotoFile(name, upload.file.read())


def write_uploads(uploads: Sequence[UploadFile], folder: Path) -> list[Path]:
    paths = [folder / relative_path(upload) for upload in uploads]
    folders = {parent for path in paths for parent in path.parents}
    for upload, path in zip(uploads, paths, strict=True):
        if path in folders or path.exists():
            raise UsageError(Message("web-same-name", name=path.name))
        private_folder(path.parent)
        with private_file(path, "wb") as file:
            shutil.copyfileobj(upload.file, file)
    return paths


def gives(media_type: str) -> dict[str, Any]:
    """The options of a route that answers with a file."""
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


def attachment(data: bytes, media_type: str, name: str) -> Response:
    """`name` is never a user's text."""
    return Response(data, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})
