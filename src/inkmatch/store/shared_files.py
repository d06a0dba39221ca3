"""Where a server's gallery keeps its originals: a folder that its machines share, or an object store."""

import logging
import secrets
from pathlib import Path

from platformdirs import user_data_path

from inkmatch.errors import GalleryError
from inkmatch.store import database
from inkmatch.store.files import Files
from inkmatch.store.postgres import Postgres
from inkmatch.store.schema import PHOTOS

log = logging.getLogger(__name__)


class ObjectFiles(Files):
    """The same layout behind any fsspec URL."""

    def __init__(self, url: str) -> None:
        import fsspec

        try:
            self._system, root = fsspec.url_to_fs(url, use_listings_cache=False, skip_instance_cache=True)
        except (ImportError, ValueError) as error:
            raise GalleryError(f"the photos cannot be kept at {url.partition('://')[0]}://: {error}") from error
        self._root = root.rstrip("/")

    def write(self, name: str, data: bytes) -> None:
        self._system.makedirs(f"{self._root}/{name}".rpartition("/")[0], exist_ok=True)
        self._system.pipe_file(f"{self._root}/{name}", data)

    def read(self, name: str) -> bytes:
        return bytes(self._system.cat_file(f"{self._root}/{name}"))

    def delete(self, name: str) -> None:
        if self._system.exists(f"{self._root}/{name}"):
            self._system.rm_file(f"{self._root}/{name}")

    def names(self, pattern: str) -> list[str]:
        return [path.rpartition("/")[2] for path in self._system.glob(f"{self._root}/{pattern}")]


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
                    raise GalleryError(f"{place} holds another gallery's photos; name a new folder with ?photos=")
                files.write("gallery", name.encode())
                database.set_setting(connection, PHOTOS, {"place": place, "gallery": name})
                log.info("The photos of %s are kept in %s; back that up with the database", db.name, place)
    recorded = db.setting(PHOTOS)
    files = _at(place := given or recorded["place"])
    if not files.names("gallery") or files.read("gallery").decode() != recorded["gallery"]:
        raise GalleryError(f"the photos of {db.name} are not at {place}; mount them, or add ?photos=FOLDER to the URL")
    return files, home / recorded["gallery"]
