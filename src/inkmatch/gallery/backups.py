"""Backups, restoring them, and copying a gallery to another store."""

import io
import re
import shutil
import tarfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import GalleryError, InputError
from inkmatch.gallery import erasure, integrity, passes
from inkmatch.gallery.context import Context
from inkmatch.records import Progress
from inkmatch.store import audit, database, schema, transfer
from inkmatch.store.files import flush, photo_name, private_file, private_folder
from inkmatch.store.schema import cases, subjects
from inkmatch.store.store import DATABASE, HELD, Location, Store, on_server

TRIES = 5
_MEMBER = re.compile(rf"{re.escape(DATABASE)}|photos/[0-9a-f]{{2}}/[0-9a-f]{{64}}")


def _until_steady(work: Callable[[], None]) -> None:
    for _ in range(TRIES):
        try:
            return work()
        except transfer.ChangedMeanwhile:
            continue
    raise GalleryError("records kept being erased or corrected during the copy; try again when it is quieter")


def _originals(source: Store, hashes: list[str], progress: Progress) -> Iterator[tuple[str, bytes]]:
    for done, sha256 in enumerate(hashes, 1):
        try:
            yield sha256, source.files.get(sha256)
        except GalleryError:
            if sha256 in source.db.column(HELD):
                raise
            raise transfer.ChangedMeanwhile from None
        progress("Copying photos", done, len(hashes))


def backup(context: Context, path: Path, progress: Progress) -> None:
    """A tar file of the records and the photos. An earlier file is replaced only by a complete one."""

    def write() -> None:
        with TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as scratch:
            with (
                closing(Store.open(Path(scratch, "gallery"), create=True)) as copy,
                copy.db.writing() as connection,
            ):
                transfer.copy_rows(context.store.db, connection)
                hashes = list(connection.scalars(HELD))
            with private_file(Path(scratch, "backup"), "wb") as file:
                with tarfile.open(fileobj=file, mode="w") as archive:
                    archive.add(Path(scratch, "gallery", DATABASE), DATABASE)
                    for sha256, data in _originals(context.store, hashes, progress):
                        member = tarfile.TarInfo(photo_name(sha256))
                        member.size, member.mode = len(data), 0o600
                        archive.addfile(member, io.BytesIO(data))
                flush(file)
            Path(scratch, "backup").replace(path)

    context.note("backup")
    _until_steady(write)


@contextmanager
def unpacked(path: Path, target: Location) -> Iterator[Store]:
    """A backup as a store, checked whole before anything is done with it."""
    beside = next(p for p in Path(path if on_server(target) else target).absolute().parents if p.is_dir())
    with TemporaryDirectory(prefix=".inkmatch-restore.", dir=beside) as scratch:
        try:
            with tarfile.open(path) as archive:
                for member in archive:
                    if not (
                        _MEMBER.fullmatch(member.name) and member.isfile() and (data := archive.extractfile(member))
                    ):
                        raise tarfile.TarError(f"it holds {member.name}")
                    private_folder(Path(scratch, member.name).parent)
                    with private_file(Path(scratch, member.name), "wb") as file:
                        shutil.copyfileobj(data, file)
            if not Path(scratch, DATABASE).exists():
                raise tarfile.TarError("it holds no records")
        except (tarfile.TarError, EOFError, FileNotFoundError) as error:
            cause = str(error).splitlines()[0]
            raise InputError(str(path), f"it is not a whole inkmatch backup ({cause})") from error
        with closing(Store.open(scratch)) as store:
            if faults := [*store.db.faults(), *integrity.file_faults(store)]:
                raise InputError(str(path), f"the backup is damaged: {faults[0]}")
            yield store


def _erase_again(context: Context, connection: Connection, erasures: list[audit.Entry]) -> None:
    for entry in erasures:
        for case in connection.scalars(sql.select(cases.c.id).filter_by(ref=entry.details.get("case"))).all():
            erasure.remove_case(context, connection, case)
        for ref in entry.details.get("subjects", ()):
            if subject := connection.scalar(sql.select(subjects.c.id).filter_by(ref=ref)):
                erasure.remove_subject(context, connection, subject)


def fill(context: Context, source: Store, progress: Progress, action: str = "restore") -> int:
    """Replace a gallery's records by a source's, and give the number of its subjects that the source lacked.

    A gallery with a history keeps its audit log and its accounts, and its erasures are applied again.
    """
    store, first = context.store, sql.select(schema.audit.c.hash).filter_by(number=1)
    ours, dropped = store.db.value(first), set[str]()
    if ours and ours != source.db.value(first):
        raise GalleryError(f"{store.db.name} is another gallery than the one given; name a new folder")

    def replace() -> None:
        with store.changing() as connection:
            erasures = list(audit.entries(store.db, schema.audit.c.action == "erase"))
            head, revision = audit.head(connection), database.setting(connection, "state", (0, 0))[0]
            ahead = bool(ours) and head[0] >= source.db.setting("audit_head", audit.START)[0]
            dropped.update(connection.scalars(sql.select(subjects.c.ref)))
            present = store.files.hashes()
            transfer.copy_rows(source.db, connection, ("audit", "accounts", "credentials") if ahead else ())
            store.db.pass_copied_ids(connection)
            if ahead:
                database.set_setting(connection, "audit_head", head)
            restored, count = database.setting(connection, "state", (0, 0))
            database.set_setting(connection, "state", (max(revision, restored) + 1, count))
            _erase_again(context, connection, erasures)
            dropped.difference_update(connection.scalars(sql.select(subjects.c.ref)))
            held = set(connection.scalars(HELD))
            for sha256 in present - held:
                store.files.mark(f"file-{sha256}")
            wanted = [each for each in sorted(held) if each not in present or integrity.file_state(store, each)]
            for sha256, data in _originals(source, wanted, progress):
                store.files.put(sha256, data)
            store.files.mark("index")
            context.log(connection, action, dropped=len(dropped))

    _until_steady(replace)
    return len(dropped)


def copy(source: Context, target: Context, progress: Progress) -> None:
    """Everything, with the audit log and the accounts, into a gallery that has no history yet."""
    if target.store.db.setting("audit_head"):
        raise GalleryError(f"{target.store.db.name} is a gallery already; name a new folder or an empty database")
    source.note("export", what="copy of the gallery")
    fill(target, source.store, progress, "copy")
    progress("Indexing", 0, 1)
    passes.update_index(target)
