"""The quick half of enrolment: prepared entries become subjects, photos and statements, a batch in a transaction."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.errors import InputError
from inkmatch.gallery import identities, integrity
from inkmatch.gallery.admission import Admission
from inkmatch.gallery.context import Context
from inkmatch.gallery.ledger import Ledger, Source
from inkmatch.gallery.outcome import Clash, Enrolled, EnrolledTattoo, Enrolment
from inkmatch.gallery.preparation import Page, Prepared, meant_boxes
from inkmatch.gallery.registers import Listed, Registers
from inkmatch.gallery.rows import Row
from inkmatch.intake.entry import Entry
from inkmatch.messages import Message
from inkmatch.records import Refusal
from inkmatch.search import extractors
from inkmatch.store import database
from inkmatch.store.keys import name_key
from inkmatch.store.schema import boxes, photos, subjects


@dataclass
class _Group:
    """One register's rows for one subject, gathered until the last has come."""

    rows: list[Row] = field(default_factory=list)
    unreported: list[Enrolled] = field(default_factory=list)
    """Those that brought no new photo, and so are unchanged unless the words are."""
    whole: bool = True


class Recorder:
    """Whatever is there already is left as it is, so a rerun changes nothing."""

    def __init__(
        self, context: Context, entries: Sequence[Entry], report: Enrolment, registers: Registers, readmit: bool
    ) -> None:
        self._context, self._report, self._registers, self._readmit = context, report, registers, readmit
        self._awaited = Counter((entry.subject, registers.key(entry)) for entry in entries if entry.subject)
        self._groups: dict[tuple[str, str], _Group] = defaultdict(_Group)
        self._with_refusals = {name_key(each.subject) for each in report.refused if each.subject}
        self._made: set[str] = set()
        self.changed: dict[int, None] = {}
        """The ids of the subjects that changed, in order."""

    def _own_name(self, connection: Connection, page: Page) -> str:
        names = (page.name if number == 1 else f"{page.name}~{number}" for number in count(1))
        return next(
            name for name in names if not connection.scalar(sql.select(subjects.c.id).filter_by(key=name_key(name)))
        )

    def _add_photo(self, ledger: Ledger, record: Any, item: Prepared, page: Page) -> int:
        assert item.file
        connection, sha256 = ledger.connection, item.file.sha256
        same = photos.c.sha256 == sha256, photos.c.page == page.number, photos.c.removed.is_(None)
        for other in connection.execute(
            identities.RECORDS.join(photos, photos.c.subject_id == subjects.c.id).where(*same)
        ).all():
            if other.owner != record.owner and self._context.caller.sees(other.owner_collection):
                self._report.clashes.append(Clash(record.name, page.name, other.name))
                break
        self._context.store.keep(connection, sha256, item.file.data)
        columns = {"name": page.name, "sha256": sha256, "page": page.number, "face": page.face}
        return database.insert(
            connection, photos, subject_id=record.id, width=page.size[0], height=page.size[1], **columns
        )

    def _photo(self, ledger: Ledger, record: Any, item: Prepared, page: Page) -> tuple[list[int], bool]:
        """The tattoos that the entry describes, and whether any is new."""
        assert item.file
        connection, source = ledger.connection, Source(item.entry.sender or page.name)
        if integrity.mend(self._context, connection, item.file.sha256, item.file.data):
            self._report.warnings.append(Refusal(item.entry.source, Message("custody-mended"), record.name))
        wanted = {"subject_id": record.id, "sha256": item.file.sha256, "page": page.number, "face": page.face}
        held = connection.execute(sql.select(photos).filter_by(**wanted)).first()
        if held and held.removed and not self._readmit:
            self._report.warnings.append(Refusal(item.entry.source, Message("enrol-photo-removed"), record.name))
            return [], False
        if held and not held.removed and (meant := meant_boxes(connection, held.id, page.box)):
            return meant, False
        if not (held or self._readmit):
            anywhere, here = (identities.of_photo(item.file.sha256, each) for each in (None, record.id))
            if erased := identities.among_erased(connection, [anywhere, here]):
                code = "enrol-photo-removed" if here in erased else "enrol-photo-once-erased"
                self._report.warnings.append(Refusal(item.entry.source, Message(code), record.name))
                if here in erased:
                    return [], False
        if page.known:
            raise InputError(item.entry.source, Message("enrol-changed-meanwhile"))
        photo = held.id if held else self._add_photo(ledger, record, item, page)
        if held and held.removed:
            connection.execute(photos.update().filter_by(id=photo).values(removed=None))
        if not held or held.removed:
            ledger.event(record.id, "photo", "added", source, about_id=photo)
        stand_in = sql.select(boxes.c.tattoo).filter_by(photo_id=photo, box_source="none", ended=None)
        if held and (tattoo := connection.scalar(stand_in)):
            ledger.set_box(record.id, photo, tattoo, page.tattoos[0], source, page.face)
            return [tattoo], True
        return [ledger.add_box(record.id, photo, found, source, page.face) for found in page.tattoos], True

    def _record(self, ledger: Ledger, admission: Admission, item: Prepared, page: Page | None) -> str | None:
        """Give the name of the subject that it went to."""
        entry, connection = item.entry, ledger.connection
        name = entry.subject
        if not name:
            assert item.file and page
            name = identities.holder_of(connection, item.file.sha256, page.name, page.number, page.face)
            if (
                not name
                and not self._readmit
                and identities.among_erased(connection, [identities.of_photo(item.file.sha256)])
            ):
                self._report.warnings.append(Refusal(entry.source, Message("enrol-erased")))
                return None
            name = name or self._own_name(connection, page)
        if page and page.known and not admission.has(name):
            raise InputError(entry.source, Message("enrol-changed-meanwhile"))
        record, made = admission.record(name, entry)
        if made:
            self._made.add(name)
            self._report.added.append(name)
        tattoos, new = self._photo(ledger, record, item, page) if page else ([], made)
        found = tuple(EnrolledTattoo(t.box, t.source, t.quality) for t in page.tattoos) if page else ()
        enrolled, group = (
            Enrolled(name, page.name if page else None, found),
            self._groups[name, self._registers.key(entry)],
        )
        group.rows.append(Row(entry, tuple(tattoos)))
        (self._report.enrolled if new else group.unreported).append(enrolled)
        return name

    def _complete(
        self, ledger: Ledger, admission: Admission, entry: Entry, item: Prepared | Refusal
    ) -> list[tuple[str, str]]:
        """Record one entry, and give the groups that it completes."""
        key, names, refusals = self._registers.key(entry), [], [item] if isinstance(item, Refusal) else []
        for page in () if isinstance(item, Refusal) else item.pages or (None,):
            try:
                assert isinstance(item, Prepared)
                names.append(self._record(ledger, admission, item, page))
            except InputError as error:
                refusals.append(Refusal(error.source, error.cause))
        for each in refusals:
            self._report.refuse(entry, each.source, each.cause)
        if not entry.subject:
            return [(name, key) for name in names if name]
        self._groups[entry.subject, key].whole &= not refusals
        self._awaited[entry.subject, key] -= 1
        return [] if self._awaited[entry.subject, key] else [(entry.subject, key)]

    def _send(self, ledger: Ledger, admission: Admission, complete: Iterable[tuple[str, str]]) -> None:
        groups, batch = [], []
        for name, key in dict.fromkeys(complete):
            group = self._groups.pop((name, key))
            if group.rows and admission.has(name):
                whole = group.whole and name_key(name) not in self._with_refusals
                groups.append(group)
                batch.append(Listed(admission.held(name), group.rows, new=name in self._made, whole=whole))
        for group, changed in zip(groups, self._registers.send(ledger.connection, batch, ledger), strict=True):
            if changed:
                self._report.enrolled += group.unreported
            else:
                self._report.unchanged += len(group.unreported)

    def record(self, batch: Sequence[tuple[Entry, Prepared | Refusal]]) -> None:
        with self._context.store.changing() as connection:
            ledger = Ledger(self._context, connection)
            entries = [entry for entry, _ in batch]
            admission = Admission(self._context, connection, entries, self._report, ledger, self._readmit)
            complete = [key for entry, item in batch for key in self._complete(ledger, admission, entry, item)]
            self._send(ledger, admission, complete)
            if changed := ledger.finish():
                self._context.log(connection, "enrol", changed, models=extractors.core().made_by)
        self.changed |= dict.fromkeys(changed)
