"""Long work in the background, one job at a time. Jobs and their results live in memory only."""

import logging
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from fastapi import HTTPException

from inkmatch.errors import InkmatchError, NotFoundError
from inkmatch.gallery.gallery import Gallery
from inkmatch.records import Refusal
from inkmatch.store.database import now

MOST_QUEUED, MOST_KEPT = 8, 30


class _CancelledError(Exception):
    pass


@dataclass
class Job:
    kind: str
    owner: str
    audit_entry: int
    """The audit log's length when it was started."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    time: str = field(default_factory=now)
    state: str = "queued"
    task: str = ""
    done: int = 0
    total: int = 0
    counts: dict[str, int] = field(default_factory=dict)
    refused: list[Refusal] = field(default_factory=list)
    error: str = ""
    workbook: bytes | None = None
    withdrawn: bool = False
    """Its results were dropped, because someone has been erased since it started."""
    cancel: threading.Event = field(default_factory=threading.Event)

    def progress(self, task: str, done: int, total: int) -> None:
        self.task, self.done, self.total = task, done, total
        if self.cancel.is_set():
            raise _CancelledError

    def shown(self) -> dict[str, Any]:
        plain = {name: value for name, value in vars(self).items() if name not in ("cancel", "audit_entry")}
        return {
            **plain,
            "refused": [vars(each) for each in self.refused],
            "workbook": self.workbook is not None,
        }


class Jobs:
    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "inkmatch-job")
        self._jobs: list[Job] = []
        self._lock = threading.Lock()

    def start(self, job: Job, work: Callable[[Job], None], held: ExitStack) -> Job:
        """`held` is closed when the job ends, however it ends."""

        def run() -> None:
            try:
                with held:
                    job.progress("", 0, 0)
                    job.state = "running"
                    work(job)
                job.state = "done"
            except _CancelledError:
                job.state = "cancelled"
            except Exception as error:
                if not isinstance(error, InkmatchError):
                    logging.getLogger(__name__).exception("A job failed")
                job.state, job.error = "failed", str(error)

        with self._lock:
            active = [each for each in self._jobs if each.state in ("queued", "running")]
            if len(active) >= MOST_QUEUED:
                held.close()
                raise HTTPException(
                    429, "too many jobs are waiting; try again when one has finished", {"Retry-After": "30"}
                )
            self._jobs = [
                job,
                *(each for place, each in enumerate(self._jobs) if place < MOST_KEPT or each in active),
            ]
        self._worker.submit(run)
        return job

    def all(self, gallery: Gallery) -> list[Job]:
        erased = next(gallery.audit(newest_first=True, action="erase"), None) if self._jobs else None
        for job in self._jobs:
            if erased and erased.number > job.audit_entry and (job.workbook or job.refused):
                job.workbook, job.refused, job.withdrawn = None, [], True
        return self._jobs

    def one(self, gallery: Gallery, name: str) -> Job:
        for job in self.all(gallery):
            if job.id == name:
                return job
        raise NotFoundError("there is no such job; jobs are forgotten when the server stops")

    def close(self) -> None:
        for job in self._jobs:
            job.cancel.set()
        self._worker.shutdown()
