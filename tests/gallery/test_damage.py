"""Each kind of stored file is damaged in turn, and `backup`, `restore` and `copy` are killed at many moments.

INKMATCH_TEST_TRIALS sets how many moments, and how many pages of the database, are tried.
"""

import os
import shutil
import signal
import sys
from contextlib import suppress

import apsw
import numpy as np
import pytest
import sqlalchemy as sql
from custody import DAMAGES, contents, entries, flip, give_history
from support import all_bytes, probe, subjects, table

from inkmatch import Gallery, GalleryError, IncompleteError, LaterRecordsError

TRIALS = int(os.environ.get("INKMATCH_TEST_TRIALS", "3"))
PAGE = 16384


@pytest.fixture(scope="module")
def sound(enrolled, tmp_path_factory):
    """A folder with a gallery that has a history, its backup, and then an erasure."""
    home = tmp_path_factory.mktemp("sound")
    with Gallery.open(shutil.copytree(enrolled / "gallery", home / "gallery"), user="tester") as gallery:
        give_history(gallery)
        gallery.thumbnail(1)
        gallery.backup(home / "nightly.tar")
        gallery.erase("guitar")
    return home


@pytest.fixture(scope="module")
def whole(sound):
    return contents(sound / "gallery")


@pytest.fixture
def own(sound, tmp_path):
    shutil.copy(sound / "nightly.tar", tmp_path)
    return shutil.copytree(sound / "gallery", tmp_path / "gallery")


def leftovers(home):
    return [*home.glob(".*"), *home.glob("*/uploads/*"), *home.glob("*/pending/*")]


@pytest.mark.parametrize("damage", DAMAGES)
def test_each_damaged_photo_is_named_and_mended(own, whole, tmp_path, damage):
    files = list(own.glob("photos/*/*"))
    with Gallery.open(own) as gallery:
        for file in files:
            DAMAGES[damage](file)
            (fault,) = gallery.verify()
            assert file.name in fault and gallery.restore_photos(tmp_path / "nightly.tar") == 1
    assert len(files) == 6 and contents(own) == whole


@pytest.mark.parametrize("damage", DAMAGES)
def test_each_damaged_index_file_is_rebuilt(own, tmp_path, damage):
    with Gallery.open(own) as gallery:
        for kind in ("keys", "bits", "rows"):
            DAMAGES[damage](next(own.glob(f"index/*appearance*.{kind}")))
            if kind == "rows":
                gallery.backup(tmp_path / "nightly.tar")
            assert gallery.verify(repair=True) == []
        assert subjects(gallery.search(probe("fish"), top=1)) == ["fish"]


def restore_in_place(own, sound, whole, tmp_path):
    """A backup is tried first, as a nightly job would."""
    with suppress(GalleryError), Gallery.open(own) as gallery:
        gallery.verify()
        gallery.backup(tmp_path / "nightly.tar")
    Gallery.restore(tmp_path / "nightly.tar", own, drop_later=True)
    assert contents(own) == whole and not leftovers(tmp_path)
    with Gallery.open(own) as gallery:
        gallery.erase("spider")
    assert not any(name in all_bytes(own) for name in (b"guitar", b"spider"))


@pytest.mark.parametrize("damage", ["cut", "emptied", "deleted", "header"])
def test_a_lost_database_is_restored_in_place(own, sound, whole, tmp_path, damage):
    DAMAGES.get(damage, lambda path: flip(path, 3))(own / "gallery.sqlite")
    with pytest.raises(GalleryError), Gallery.open(own, create=True) as gallery:
        gallery.backup(tmp_path / "nightly.tar")
    restore_in_place(own, sound, whole, tmp_path)


def pages_of(folder, condition):
    with apsw.Connection(str(folder / "gallery.sqlite")) as connection:
        return [page for (page,) in connection.execute(f"SELECT rootpage FROM sqlite_schema WHERE {condition}")]


def wipe_page(folder, page):
    with (folder / "gallery.sqlite").open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)


def test_a_database_with_any_table_or_index_damaged_is_restored_in_place(sound, whole, tmp_path):
    pages = pages_of(sound / "gallery", "rootpage > 0")
    for page in np.random.default_rng(0).permutation(pages)[:TRIALS]:
        home = shutil.copytree(sound, tmp_path / str(page))
        wipe_page(home / "gallery", page)
        restore_in_place(home / "gallery", sound, whole, home)


def test_what_is_sound_in_a_damaged_database_is_saved_and_asked_about(own, tmp_path):
    with Gallery.open(own, user="ana") as gallery:
        gallery.enroll(table(tmp_path / "m.csv", {"subject": "UB-9", "description": "a swallow"}))
        token = gallery.accounts.token("viewer")
    log = entries(own)
    wipe_page(own, *pages_of(own, "name = 'decisions'"))
    with Gallery.open(own) as gallery, pytest.raises(IncompleteError, match="table decisions is damaged"):
        gallery.backup(tmp_path / "salvaged.tar")
    Gallery.restore(tmp_path / "salvaged.tar", tmp_path / "new")
    assert "UB-9" in [name for name, *_ in contents(tmp_path / "new")["subjects"]]

    with pytest.raises(LaterRecordsError, match="UB-9"):
        Gallery.restore(tmp_path / "nightly.tar", own)
    Gallery.restore(tmp_path / "nightly.tar", own, drop_later=True)
    with Gallery.open(own) as gallery:
        assert gallery.verify() == [] and gallery.accounts.holder(token, "token") and entries(own) > log


def killed_at(moment, work):
    """Run in a child that is killed before that file operation or SQL statement. With None, count those."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        steps = [0]

        def step(*_):
            steps[0] += 1
            if steps[0] == moment:
                os.kill(os.getpid(), signal.SIGKILL)

        watched = ("open", "os.remove", "os.rename", "os.mkdir")
        sys.addaudithook(lambda event, details: event in watched and ".py" not in str(details[0]) and step())
        for event in ("before_cursor_execute", "commit"):
            sql.event.listen(sql.Engine, event, step)
        try:
            work()
            os.write(writer, str(steps[0]).encode())
        finally:
            os._exit(0)
    os.close(writer)
    os.waitpid(child, 0)
    with os.fdopen(reader) as counted:
        return int(counted.read() or 0)


def moments(steps):
    """Spread over the whole run, and closer together towards its end, where the files change."""
    assert steps > 50
    return sorted(set((steps * np.linspace(0.02, 1, TRIALS) ** 0.4).astype(int).tolist()))


def back_up(folder, file):
    with Gallery.open(folder) as gallery:
        gallery.backup(file)


def copy(folder, target):
    with Gallery.open(folder) as gallery:
        gallery.copy(target)


@pytest.mark.both_stores
def test_a_killed_backup(sound, whole, place, tmp_path):
    copy(sound / "gallery", folder := place("gallery"))
    back_up(folder, file := tmp_path / "nightly.tar")
    for moment in moments(killed_at(None, lambda: back_up(folder, file))):
        killed_at(moment, lambda: back_up(folder, file))
        Gallery.open(folder).close()
        assert not leftovers(tmp_path)
        Gallery.restore(file, tmp_path / str(moment))
        assert contents(tmp_path / str(moment)) == whole
        back_up(folder, file)


@pytest.mark.both_stores
@pytest.mark.parametrize("command", ["restore", "copy"])
def test_a_killed_restore_or_copy_into_a_new_gallery(own, whole, place, tmp_path, command):
    file = tmp_path / "nightly.tar"
    if command == "restore":
        back_up(own, file)
    fill = {"restore": lambda new: Gallery.restore(file, new), "copy": lambda new: copy(own, new)}[command]
    first = place("first")
    for moment in moments(killed_at(None, lambda: fill(first))):
        new = place(f"new{moment}")
        killed_at(moment, lambda new=new: fill(new))
        try:
            finished = contents(new)
        except GalleryError as error:
            assert "has not finished" in str(error) or "no gallery" in str(error)
            fill(new)
            finished = contents(new)
        assert finished == whole and not leftovers(tmp_path)


@pytest.mark.parametrize("state", ["changed", "damaged"])
def test_a_killed_restore_in_place(own, whole, tmp_path, state):
    with Gallery.open(own) as gallery:
        gallery.rename("dragon", "wyvern")
        gallery.search(probe("dove"), case="later")
    before, log = contents(own), entries(own)
    if state == "damaged":
        wipe_page(own, *pages_of(own, "name = 'boxes'"))

    def restore(folder):
        Gallery.restore(tmp_path / "nightly.tar", folder, drop_later=True)

    first = shutil.copytree(own, tmp_path / "first")
    for moment in moments(killed_at(None, lambda: restore(first))):
        folder = shutil.copytree(own, tmp_path / str(moment))
        killed_at(moment, lambda folder=folder: restore(folder))
        assert state == "damaged" or contents(folder) in (before, whole)
        restore(folder)
        assert contents(folder) == whole and entries(folder) > log and not leftovers(tmp_path)
