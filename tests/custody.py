"""What the tests of backups share: what a gallery holds, and ways to damage it."""

from hashlib import sha256

from support import probe

from inkmatch import Gallery
from inkmatch.store.files import photo_name


def give_history(gallery):
    """A saved search with its own file, an opinion, a decision and a token. Gives the token."""
    search = gallery.search(probe("fish"), text="a quokka", case="CASE-77").search
    gallery.review(search, 1, "inconclusive", "faint")
    gallery.decide("fish", "skull", "excluded", "teeth differ")
    return gallery.accounts.token("viewer")


def contents(location):
    """All that a user could miss. The gallery must verify."""
    with Gallery.open(location, user="tester") as gallery:
        assert gallery.verify() == []
        return {
            "subjects": [(each.name, each.fields, each.tattoos) for each in gallery.subjects()],
            "searches": [gallery.saved_search(each["id"]) for each in gallery.searches()],
            "decisions": gallery.lead("fish", "skull").decisions,
        }


def entries(location):
    with Gallery.open(location, user="reader") as gallery:
        return {(each.time, each.actor, each.action) for each in gallery.audit()}


def stored(location, original):
    """Where a gallery keeps that file."""
    return next(location.glob(photo_name(sha256(original.read_bytes()).hexdigest())))


def flip(path, at=None):
    data = bytearray(path.read_bytes())
    data[len(data) // 2 if at is None else at] ^= 0xFF
    path.write_bytes(data)


def cut(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


DAMAGES = {
    "flipped": flip,
    "cut": cut,
    "emptied": lambda path: path.write_bytes(b""),
    "deleted": lambda path: path.unlink(),
}
