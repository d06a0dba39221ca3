import os
import signal
import tempfile
from hashlib import sha256

import fsspec
import pytest
from fsspec.implementations.memory import MemoryFileSystem

from inkmatch import GalleryError
from inkmatch.store import uploads
from inkmatch.store.files import DamagedPhotoError, Files, photo_name
from inkmatch.store.shared_files import ObjectFiles

PHOTO = sha256(b"a photo").hexdigest()


def test_an_altered_or_missing_file_is_handed_to_no_one(tmp_path):
    files = Files(tmp_path)
    files.put(PHOTO, b"a photo")
    assert files.get(PHOTO) == b"a photo"
    (tmp_path / photo_name(PHOTO)).write_bytes(b"a phot0")
    with pytest.raises(DamagedPhotoError, match="was changed"):
        files.get(PHOTO)
    files.remove(PHOTO)
    assert files.damage(PHOTO) == "missing"


class Buckets(MemoryFileSystem):
    """As with S3, a file needs its bucket, and `makedirs` creates one."""

    protocol = "buckets"

    @classmethod
    def _strip_protocol(cls, path):
        return super()._strip_protocol(path.removeprefix("buckets://"))

    def pipe_file(self, path, value, **options):
        if not self.exists(path.split("/")[1]):
            raise FileNotFoundError(path)
        super().pipe_file(path, value, **options)


def test_a_typing_error_creates_no_bucket():
    fsspec.register_implementation("buckets", Buckets, clobber=True)
    Buckets().mkdir("ink")
    ObjectFiles("buckets://ink/tattoos").write("gallery", b"1")
    with pytest.raises(GalleryError, match="imk does not exist"):
        ObjectFiles("buckets://imk/tattoos").write("gallery", b"1")
    assert Buckets().cat_file("ink/tattoos/gallery") == b"1" and not Buckets().exists("imk")


def test_a_store_out_of_reach_is_not_taken_for_damage(monkeypatch):
    def cut(*_):
        raise TimeoutError("no answer")

    monkeypatch.setattr(MemoryFileSystem, "cat_file", cut)
    with pytest.raises(GalleryError, match="cannot be reached: no answer"):
        ObjectFiles("memory://ink").damage(PHOTO)


def test_temporary_files_stay_in_the_gallery(tmp_path):
    before = tempfile.gettempdir()
    with uploads.as_temporary_folder(tmp_path), tempfile.NamedTemporaryFile() as spooled:
        uploads.sweep(tmp_path)
        assert spooled.name.startswith(str(tmp_path / "uploads")) and os.stat(spooled.name)  # noqa: PTH116
    assert tempfile.gettempdir() == before and not list(tmp_path.glob("uploads/*"))


def test_a_folder_outside_is_swept_once_its_process_is_gone(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if not (child := os.fork()):
        with uploads.scratch_in(disk, tmp_path / "gallery") as folder:
            (folder / "records").write_text("private")
            os.kill(os.getpid(), signal.SIGSTOP)
    os.waitpid(child, os.WUNTRACED)
    uploads.sweep(tmp_path / "gallery")
    in_use = list(disk.glob("*/records"))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    uploads.sweep(tmp_path / "gallery")
    assert len(in_use) == 1 and not list(disk.iterdir()) and not list(tmp_path.glob("gallery/uploads/*"))
