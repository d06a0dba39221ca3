"""Where a server's gallery keeps its originals: a folder that its machines share, or an object store."""

import logging
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from inkmatch.errors import GalleryError
from inkmatch.messages import Message
from inkmatch.store import database
from inkmatch.store.files import Files
from inkmatch.store.postgres import Postgres
from inkmatch.store.schema import PHOTOS

log = logging.getLogger(__name__)


class ObjectFiles(Files):
    """The same layout behind any fsspec URL."""

    def __init__(self, url: str) -> None:
        import fsspec

        self._scheme = url.partition("://")[0]
        with self._reaching():
            self._system, root = fsspec.url_to_fs(url, use_listings_cache=False, skip_instance_cache=True)
        self._root = root.rstrip("/")

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        """A store that is out of reach has not lost its files. Each driver raises errors of its own for that."""
        try:
            yield
        except (FileNotFoundError, GalleryError):
            raise
        except Exception as error:
            raise GalleryError(Message("custody-store-unreachable", scheme=self._scheme, cause=str(error))) from error

    def write(self, name: str, data: bytes) -> None:
        path = f"{self._root}/{name}"
        with self._reaching():
            try:
                self._system.pipe_file(path, data)
            except FileNotFoundError:
                # An object store's `makedirs` would create the bucket, so a typing error would send photos there.
                bucket = re.split(r"(?<=[^/])/", path)[0]
                if not self._system.exists(bucket):
                    raise GalleryError(Message("custody-no-bucket", place=f"{self._scheme}://{bucket}")) from None
                self._system.makedirs(path.rpartition("/")[0], exist_ok=True)
                self._system.pipe_file(path, data)

    def read(self, name: str) -> bytes:
        with self._reaching():
            return bytes(self._system.cat_file(f"{self._root}/{name}"))

    def delete(self, name: str) -> None:
        with self._reaching():
            if self._system.exists(f"{self._root}/{name}"):
                self._system.rm_file(f"{self._root}/{name}")

    def names(self, pattern: str) -> list[str]:
        with self._reaching(), suppress(FileNotFoundError):
            return [path.rpartition("/")[2] for path in self._system.glob(f"{self._root}/{pattern}")]
        return []


def _at(place: str) -> Files:
    return ObjectFiles(place) if "://" in place else Files(Path(place))


def attach(db: Postgres) -> tuple[Files, Path]:
    """The gallery's files, and a folder of this machine's own for uploads.

    A mark among the files names their gallery. Without it, a machine that lacks the shared folder would
    enrol photos that the others cannot see, and erase none of theirs.
    """
    home = user_data_path("inkmatch") / "galleries"
    given = db.photos if "://" in db.photos or not db.photos else str(Path(db.photos).expanduser().absolute())
    if not db.setting(PHOTOS):
        with db.writing() as connection:
            if not database.setting(connection, PHOTOS):
                name = secrets.token_hex(8)
                files = _at(place := given or str(home / name))
                if files.names("photos/*") or files.names("gallery.sqlite"):
                    raise GalleryError(Message("custody-place-taken", place=place))
                files.write("gallery", name.encode())
                database.set_setting(connection, PHOTOS, {"place": place, "gallery": name})
                log.info(Message("custody-place-chosen", gallery=db.name, place=place))
    recorded = db.setting(PHOTOS)
    files = _at(place := given or recorded["place"])
    if not files.names("gallery") or files.read("gallery").decode() != recorded["gallery"]:
        raise GalleryError(Message("custody-place-absent", gallery=db.name, place=place))
    return files, home / recorded["gallery"]
