"""Long work as rows of the gallery: each has an owner, and its outcome outlives the process that ran it."""

import socket
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Literal

import sqlalchemy as sql
from filelock import FileLock, Timeout
from sqlalchemy import Connection

from inkmatch.errors import NotFoundError
from inkmatch.gallery import identities
from inkmatch.gallery.access import covers, needs, scope_from, stored_scope
from inkmatch.gallery.context import ERASED, Context, Part
from inkmatch.messages import Message
from inkmatch.store import catalogue, database
from inkmatch.store.catalogue import rows_where
from inkmatch.store.files import private_folder
from inkmatch.store.keys import name_key
from inkmatch.store.schema import job_lines, job_subjects, jobs, subjects
from inkmatch.text import tidy

State = Literal["queued", "running", "done", "cancelled", "failed", "interrupted"]
ACTIVE = ("queued", "running")
KEPT = 100
"""The finished jobs that are kept for each owner."""
SILENCE = timedelta(minutes=10)
"""After this, another machine's job is taken to have been interrupted."""
_BRIEF = sql.select(
    *(column for column in jobs.c if column.name != "workbook"), jobs.c.workbook.is_not(None).label("workbook")
)


@dataclass(frozen=True)
class Job:
    id: str
    kind: str
    owner: str
    time: str
    state: State
    task: str
    done: int
    total: int
    counts: dict[str, int]
    error: str
    workbook: bool
    withdrawn: bool
    """Its workbook was deleted, because it named someone who has been erased."""
    lines: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    """By kind, such as `refused`."""


def _lock(context: Context, ref: str) -> FileLock:
    """Held for as long as a job's process has it in hand."""
    return FileLock(private_folder(context.store.folder / "jobs") / f"{ref}.lock", mode=0o600, thread_local=False)


def _without_the_erased(connection: Connection, lines: Sequence[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """A register goes on listing a subject that was erased. That is said, and nothing of the row is kept."""
    erased = identities.among_erased(connection, {line["subject"] for line in lines if line.get("subject")})
    readmitted = {
        row.key for row in rows_where(connection, sql.select(subjects.c.key), subjects.c.key, map(name_key, erased))
    }
    notice, kept = Message("enrol-erased"), []
    for line in lines:
        gone = line.get("subject") in erased and name_key(line["subject"]) not in readmitted
        if not gone and line.get("cause") != notice:
            kept.append(line)
        elif "cause" in line:
            kept.append({"source": ERASED, "cause": notice})
    return kept


class Running:
    """The handle of the process that does a job."""

    def __init__(self, context: Context, kind: str) -> None:
        self._context, self.id = context, catalogue.new_ref()
        self._lock = _lock(context, self.id)
        self._lock.acquire()
        self._progress: dict[str, Any] = {"task": "", "done": 0, "total": 0, "counts": {}, "error": ""}
        self._written: dict[str, int] = {}
        caller = context.caller
        with context.store.db.writing() as connection:
            finished = sql.select(jobs.c.id).where(jobs.c.person == caller.person, jobs.c.state.not_in(ACTIVE))
            old = connection.scalars(finished.order_by(jobs.c.id.desc()).offset(KEPT)).all()
            connection.execute(jobs.delete().where(jobs.c.id.in_(old)))
            self._number = database.insert(
                connection,
                jobs,
                ref=self.id,
                kind=kind,
                owner=caller.name,
                person=caller.person,
                scope=stored_scope(caller.collections),
                time=database.now(),
                state="queued",
                runner=socket.gethostname(),
                beat=database.now(),
                progress=self._progress,
                cancel=False,
                withdrawn=False,
            )
            context.log(connection, "job", job=self.id, what=f"{kind} started")

    def update(
        self, state: State = "running", lines: Mapping[str, Sequence[Mapping[str, Any]]] | None = None, **progress: Any
    ) -> bool:
        """Record `task`, `done`, `total`, `counts` and `error`, and say whether the job should stop.

        `lines` are lists that only grow. A line is erased with the subject that it names, anywhere in it.
        """
        self._progress |= progress
        with self._context.store.db.writing() as connection:
            for kind, found in (lines or {}).items():
                new = [
                    {
                        "job_id": self._number,
                        "kind": kind,
                        "key": name_key(line.get("subject") or ""),
                        "line": dict(line),
                    }
                    for line in _without_the_erased(connection, found[self._written.get(kind, 0) :])
                ]
                self._written[kind] = len(found)
                if new:
                    connection.execute(job_lines.insert(), new)
            waiting = jobs.c.runner == socket.gethostname(), jobs.c.state.in_(ACTIVE)
            connection.execute(jobs.update().where(*waiting).values(beat=database.now()))
            own = jobs.update().filter_by(id=self._number).values(state=state, progress=self._progress)
            cancelled = connection.scalar(own.returning(jobs.c.cancel))
        if state not in ACTIVE:
            self._lock.release(force=True)
            Path(self._lock.lock_file).unlink(missing_ok=True)
        return cancelled is not False

    def keep_workbook(self, data: bytes, naming: Iterable[str]) -> None:
        """`naming` are the ids of the subjects in it. It is not kept if one has been erased meanwhile."""
        names = set(naming)
        with self._context.store.db.writing() as connection:
            rows = rows_where(connection, sql.select(subjects.c.id), subjects.c.name, names)
            whole = len(rows) == len(names)
            kept = {"workbook": data if whole else None, "withdrawn": not whole}
            connection.execute(jobs.update().filter_by(id=self._number).values(kept))
            if rows and whole:
                connection.execute(
                    job_subjects.insert(), [{"job_id": self._number, "subject_id": row.id} for row in rows]
                )


class Jobs(Part):
    """A job is known to its owner and to administrators."""

    def _known(self, row: Any) -> bool:
        whose = row.person == self.caller.person or self.caller.may("administer")
        return whose and covers(self.caller.collections, scope_from(row.scope))

    def _row(self, connection: Connection, ref: str) -> Any:
        if not (row := connection.execute(_BRIEF.where(jobs.c.ref == tidy(ref))).first()) or not self._known(row):
            raise NotFoundError(Message("gallery-no-job"))
        return row

    def _abandoned(self, row: Any) -> bool:
        if row.runner != socket.gethostname():
            return datetime.now(UTC) - datetime.fromisoformat(row.beat) > SILENCE
        lock = _lock(self._context, row.ref)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            return False
        lock.release()
        Path(lock.lock_file).unlink(missing_ok=True)
        return True

    def _mark_interrupted(self) -> None:
        db = self._context.store.db
        active = jobs.c.state.in_(ACTIVE)
        if abandoned := [row.id for row in db.rows(_BRIEF.where(active)) if self._abandoned(row)]:
            with db.writing() as connection:
                connection.execute(jobs.update().where(jobs.c.id.in_(abandoned), active).values(state="interrupted"))

    def _jobs(self, connection: Connection, rows: Sequence[Any], lines: bool) -> list[Job]:
        found: dict[int, dict[str, list[dict[str, Any]]]] = {row.id: {} for row in rows}
        query = sql.select(job_lines).order_by(job_lines.c.id)
        for line in rows_where(connection, query, job_lines.c.job_id, found) if lines else ():
            found[line.job_id].setdefault(line.kind, []).append(line.line)
        shown = ("kind", "owner", "time", "state", "workbook", "withdrawn")
        return [
            Job(id=row.ref, lines=found[row.id], **{name: getattr(row, name) for name in shown}, **row.progress)
            for row in rows
        ]

    @needs("examine")
    def start(self, kind: str) -> Running:
        return Running(self._context, kind)

    @needs("examine")
    def listing(self, limit: int = 30, lines: bool = True) -> list[Job]:
        """The newest first."""
        self._mark_interrupted()
        query = _BRIEF if self.caller.may("administer") else _BRIEF.where(jobs.c.person == self.caller.person)
        with self._context.store.db.reading() as connection:
            rows = list(filter(self._known, connection.execute(query.order_by(jobs.c.id.desc()))))
            return self._jobs(connection, rows[:limit], lines)

    @needs("examine")
    def one(self, job: str) -> Job:
        self._mark_interrupted()
        with self._context.store.db.reading() as connection:
            return self._jobs(connection, [self._row(connection, job)], lines=True)[0]

    @needs("examine")
    def cancel(self, job: str) -> None:
        """What the job has finished is kept."""
        with self._context.store.db.writing() as connection:
            row = self._row(connection, job)
            connection.execute(jobs.update().filter_by(id=row.id).values(cancel=True))
            self._context.log(connection, "job", job=row.ref, what=f"{row.kind} cancelled", account=row.owner)

    @needs("examine")
    def workbook(self, job: str) -> bytes:
        with self._context.store.db.writing() as connection:
            row = self._row(connection, job)
            named = (
                sql.select(subjects.c.id, subjects.c.collection)
                .join(job_subjects)
                .where(job_subjects.c.job_id == row.id)
            )
            about = connection.execute(named).all()
            if not row.workbook or not all(self.caller.sees(each.collection) for each in about):
                raise NotFoundError(Message("gallery-no-workbook"))
            self._context.log(
                connection, "export", [each.id for each in about], what=f"{row.kind} workbook", job=row.ref
            )
            return bytes(connection.execute(sql.select(jobs.c.workbook).filter_by(id=row.id)).scalar_one())
