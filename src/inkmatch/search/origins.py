"""The three parts of photo search, each with its own origin: the detector, the embedder and the matcher.

A box records its detector. A gallery's settings say which embedder and matcher made the features that are in service.
"""

from sqlalchemy import Connection

from inkmatch.errors import GalleryError
from inkmatch.ink import detect
from inkmatch.messages import Message
from inkmatch.search import extractors
from inkmatch.store import database
from inkmatch.store.database import Database

_SETTINGS = {"vector": "origin", "layout": "origin", "detail": "matcher"}
"""For each kind of feature that no search can do without, the setting that names its origin."""


def in_place() -> dict[str, str]:
    """As a result names them."""
    core = extractors.core()
    return {"photo": core.made_by, "detector": detect.origin(), "matcher": core.origin_of("detail")}


def in_service(db: Database) -> dict[str, str]:
    """By kind, the origin of the features that every photographed tattoo has. Empty before the first photo."""
    return {kind: origin for kind, name in _SETTINGS.items() if (origin := db.setting(name))}


def outdated(connection: Connection) -> tuple[str, str] | None:
    """The origin in service and the one in place, of the first part for which they differ."""
    core = extractors.core()
    for kind in ("vector", "detail"):
        if (stored := database.setting(connection, _SETTINGS[kind], None)) not in (None, core.origin_of(kind)):
            return stored, core.origin_of(kind)
    return None


def require_current(db: Database) -> None:
    """Refuse a gallery whose features were made by other models than the ones in place."""
    with db.reading() as connection:
        if differing := outdated(connection):
            raise GalleryError(
                Message("photo-other-models", stored=differing[0], current=differing[1], gallery=db.name)
            )


def put_in_service(connection: Connection) -> None:
    core = extractors.core()
    for kind in ("vector", "detail"):
        database.set_setting(connection, _SETTINGS[kind], core.origin_of(kind))
