"""The names of files and folders: how they are decoded, compared and ordered, and which are clutter."""

import os
import re
from collections.abc import Collection
from contextlib import suppress

from inkmatch.text import tidy

_CLUTTER = frozenset(
    (
        *("thumbs.db", "ehthumbs.db", "ehthumbs_vista.db", "desktop.ini", "picasa.ini", "zbthumbnail.info", "icon\r"),
        *("$recycle.bin", "recycler", "recycled", "#recycle", "@recycle", "network trash folder", "temporary items"),
        *("#snapshot", "@recently-snapshot", "~snapshot", "@eadir", "@__thumb", "__macosx"),
        *("system volume information", "lost+found", "found.000"),
    )
)
_SIDECARS = (".xmp", ".aae", ".thm", ".pp3", ".dop", ".md5", ".sha1", ".sha256", "zone.identifier")
_SIDECARS_BESIDE_THEIR_FILE = re.compile(r"(.+?)(\.supplemental-metadata|\.aux)?\.(json|xml|txt)")
_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".tif", ".tiff", ".heic", ".webp", ".avif", ".bmp", ".gif", ".jp2")
# MS-DOS, and so a zip made by Windows, has most accented letters here. Windows-1252 has signs.
_DOS_LETTERS = re.compile(rb"[\x80-\xa7\xb5]")


def decoded_name(name: bytes, encoding: str | None = None) -> str:
    """Never with a replacement character, which would give two people one name."""
    for each in ("utf-8", encoding or "utf-8"):
        with suppress(UnicodeError):
            return name.decode(each)
    return name.decode("cp850" if _DOS_LETTERS.search(name) else "latin-1")


def shown(name: str | os.PathLike[str], encoding: str | None = None) -> str:
    """A path from the operating system, as text that can be stored."""
    try:
        steps = os.fsencode(name).split(b"/")
    except UnicodeError:
        return tidy(os.fspath(name))
    return tidy("/".join(decoded_name(step, encoding) for step in steps))


def key(name: str) -> str:
    """Windows and macOS find a file whatever the case of its name or the form of its accents."""
    return shown(name).casefold()


def stem(name: str) -> str:
    return key(name).rpartition(".")[0] or key(name)


def natural(name: str) -> list[str]:
    """The order in which 2 comes before 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]


def is_clutter(name: str) -> bool:
    """What operating systems, file servers, and photo and office programs leave in folders."""
    plain = name.casefold()
    return name.startswith((".", "~$")) or plain in _CLUTTER or plain.endswith(_SIDECARS)


def sidecars(names: Collection[str]) -> set[str]:
    """Those of one folder's names that are notes on one of its photos, as `1.jpg.json` is."""
    notes = {name: found[1] for name in names if (found := _SIDECARS_BESIDE_THEIR_FILE.fullmatch(key(name)))}
    photos = [name for name in names if name.lower().endswith(_PHOTO_SUFFIXES)] if notes else []
    described = {form(name) for name in photos for form in (key, stem)}
    return {name for name, about in notes.items() if about in described}
