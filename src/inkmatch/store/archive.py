"""The file of a backup: a tar of `gallery.sqlite` and `photos/`.

A photo is checked by its name, which is its hash. The records' own hash, and the head of their audit log, stand in
their tar header; backups of format 0001 have neither.
"""

import hashlib
import io
import re
import tarfile
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import IO, BinaryIO

from inkmatch.errors import InputError
from inkmatch.messages import Message
from inkmatch.store.files import Files, photo_name, private_file

RECORDS = "gallery.sqlite"
_MEMBER = re.compile(rf"{re.escape(RECORDS)}|photos/[0-9a-f]{{2}}/[0-9a-f]{{64}}")
_CUT_SHORT = (tarfile.TarError, EOFError)


def _member(name: str, size: int) -> tarfile.TarInfo:
    member = tarfile.TarInfo(name)
    member.size, member.mode = size, 0o600
    return member


def write(file: BinaryIO, records: Path, audit_head: str, photos: Iterable[tuple[str, bytes]]) -> None:
    """`photos` gives each hash with its bytes."""
    with tarfile.open(fileobj=file, mode="w") as archive, records.open("rb") as data:
        member = _member(RECORDS, records.stat().st_size)
        # Every tar program passes over a comment without a warning.
        member.pax_headers = {"comment": f"{hashlib.file_digest(data, 'sha256').hexdigest()} {audit_head}"}
        data.seek(0)
        archive.addfile(member, data)
        for sha256, photo in photos:
            archive.addfile(_member(photo_name(sha256), len(photo)), io.BytesIO(photo))


class Archive(Files):
    """A backup, read in place like a gallery's files. What lies past damage, or before a cut, is still found."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._tar = tarfile.open(path, ignore_zeros=True)  # noqa: SIM115
        except (*_CUT_SHORT, FileNotFoundError, IsADirectoryError) as error:
            raise self._refusal(str(error).splitlines()[0].rstrip(":")) from error
        self._members: dict[str, tarfile.TarInfo] = {}
        with suppress(*_CUT_SHORT):
            for member in self._tar:
                self._members[member.name] = member
        strangers = [name for name, each in self._members.items() if not (_MEMBER.fullmatch(name) and each.isfile())]
        if strangers or RECORDS not in self._members:
            self.close()
            raise self._refusal(
                Message("custody-holds", name=strangers[0]) if strangers else Message("custody-no-records")
            )
        self._records_hash, _, self.audit_head = self._members[RECORDS].pax_headers.get("comment", "").partition(" ")

    def _refusal(self, cause: str) -> InputError:
        return InputError(str(self.path), Message("custody-not-a-backup", cause=cause))

    def _open(self, name: str) -> IO[bytes]:
        if name not in self._members or not (data := self._tar.extractfile(self._members[name])):
            raise FileNotFoundError(name)
        return data

    def check_records(self, copy_to: Path | None = None) -> None:
        digest = hashlib.sha256()
        try:
            with self._open(RECORDS) as data, private_file(copy_to, "wb") if copy_to else nullcontext() as copy:
                while block := data.read(2**20):
                    digest.update(block)
                    if copy:
                        copy.write(block)
        except _CUT_SHORT as error:
            raise self._refusal(str(error)) from error
        if self._records_hash not in ("", digest.hexdigest()):
            raise self.damage_to_records()

    def damage_to_records(self) -> InputError:
        return InputError(str(self.path), Message("custody-backup-damaged"))

    def read(self, name: str) -> bytes:
        try:
            return self._open(name).read()
        except _CUT_SHORT as error:
            raise OSError(str(error)) from error

    def hashes(self) -> set[str]:
        return {name.rpartition("/")[2] for name in self._members if name != RECORDS}

    def mark(self, name: str) -> None:
        """Nothing is added to a backup or removed from it, so there is nothing to settle."""

    def close(self) -> None:
        self._tar.close()
