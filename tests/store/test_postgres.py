"""What is particular to a gallery on a server. Most other tests run on both stores."""

import shutil

import pytest
import servers
from support import all_bytes, probe, run, subjects

from inkmatch import Gallery, GalleryError


def test_a_copy_there_and_back_keeps_everything(gallery, folder, tmp_path):
    gallery.search(probe("fish"), text="a quokka", case="C1")
    token, log = gallery.accounts.token("viewer"), list(gallery.audit())
    with servers.database(tmp_path / "shared") as url:
        assert run("copy", folder, url).returncode == run("copy", url, tmp_path / "back").returncode == 0
        assert "is a gallery already" in run("copy", folder, url).stderr
        for location in (url, tmp_path / "back"):
            with Gallery.open(location, user="tester") as copy:
                assert list(copy.audit())[: len(log)] == log and copy.accounts.holder(token, "token")
                assert copy.saved_search(1) == gallery.saved_search(1) and copy.verify() == []
                assert copy.search(probe("dragon")) == gallery.search(probe("dragon"))


def test_photos_in_an_object_store(enrolled, tmp_path):
    import fsspec

    with servers.database(None, f"memory://{tmp_path.name}") as url, Gallery.open(url, create=True) as gallery:
        gallery.enroll(enrolled / "fish.jpg")
        assert gallery.photo(1)[1].data == (enrolled / "fish.jpg").read_bytes() and gallery.verify() == []
        gallery.erase("fish.jpg")
        assert fsspec.filesystem("memory").find(tmp_path.name) == [f"/{tmp_path.name}/gallery"]


def test_a_machine_without_the_photos_is_refused(enrolled, tmp_path):
    with servers.database(tmp_path / "shared") as url:
        assert run("enroll", url, enrolled / "fish.jpg").returncode == 0
        shutil.move(tmp_path / "shared", tmp_path / "mounted")
        with pytest.raises(GalleryError, match="mount them"):
            Gallery.open(url.plain)
        with Gallery.open(url.replace("shared", "mounted")) as gallery:
            assert subjects(gallery.search(probe("fish"))) == ["fish.jpg"] and gallery.verify() == []


def test_other_tables_and_other_photos_are_left_alone(folder, tmp_path):
    before = all_bytes(folder)
    with servers.database(folder) as url, pytest.raises(GalleryError, match="another gallery's photos"):
        Gallery.open(url, create=True)
    with servers.database(tmp_path / "shared") as url:
        url.execute("CREATE TABLE payroll (id integer)")
        with pytest.raises(GalleryError, match="holds other tables"):
            Gallery.open(url, create=True)
    assert all_bytes(folder) == before


def test_a_password_is_not_shown(tmp_path):
    done = run("info", f"postgresql://ana:hunter2@/x?host={tmp_path}&password=hunter2")
    assert done.returncode == 1 and "cannot be read" in done.stderr and "hunter2" not in done.stderr
