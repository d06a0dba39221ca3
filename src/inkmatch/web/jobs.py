"""Runs long work in the background, one job at a time. The gallery keeps each job's progress and outcome."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

from fastapi import HTTPException

from inkmatch.errors import InkmatchError
from inkmatch.gallery.gallery import Gallery
from inkmatch.gallery.jobs import Running, State
from inkmatch.messages import Message
from inkmatch.web.limits import Readers

MOST_QUEUED = 8
RECORD_EVERY = 0.5
"""Seconds between two records of progress, each of which takes the gallery's write lock."""
PAUSE_SHARE = 4
Lines = dict[str, list[dict[str, Any]]]


class _StoppedError(Exception):
    def __init__(self, state: State) -> None:
        self.state = state


class Work:
    """A job in hand."""

    def __init__(self, row: Running, closing: threading.Event, readers: Readers) -> None:
        self._readers, self._resumed = readers, time.monotonic()
        self.row, self._closing, self._recorded = row, closing, 0.0
        self._step: dict[str, Any] = {}
        self.counts: Callable[[], dict[str, int]] = dict
        self.lines: Callable[[], Lines] = dict
        """These two say what has been done so far, so that a job that is cancelled or fails still tells."""

    def progress(self, task: str, done: int, total: int) -> None:
        self._step = {"task": task, "done": done, "total": total}
        if self._closing.is_set():
            raise _StoppedError("interrupted")
        if time.monotonic() - self._recorded >= RECORD_EVERY:
            self._recorded = time.monotonic()
            if self.record("running"):
                raise _StoppedError("cancelled")
        # In proportion to the work since the last pause, so that a busy server slows a job and never stops it.
        self._readers.give_way(PAUSE_SHARE * (time.monotonic() - self._resumed))
        self._resumed = time.monotonic()

    def record(self, state: State, error: str = "") -> bool:
        """Says whether the job was cancelled."""
        return self.row.update(state, self.lines(), counts=self.counts(), error=error, **self._step)


class Runner:
    def __init__(self, readers: Readers) -> None:
        self._readers = readers
        self._worker = ThreadPoolExecutor(1, "inkmatch-job")
        self._places = threading.Semaphore(MOST_QUEUED)
        self._closing = threading.Event()

    def start(self, gallery: Gallery, kind: str, run: Callable[[Work], None], held: ExitStack) -> str:
        """Gives the job's id. What `held` holds passes to the job, and is closed however that ends."""
        if not self._places.acquire(blocking=False):
            raise HTTPException(429, Message("web-too-many-jobs"), {"Retry-After": "30"})
        held.callback(self._places.release)
        work = Work(gallery.jobs.start(kind), self._closing, self._readers)
        self._worker.submit(_run, work, run, held.pop_all())
        return work.row.id

    def close(self) -> None:
        self._closing.set()
        self._worker.shutdown()


def _run(work: Work, run: Callable[[Work], None], held: ExitStack) -> None:
    try:
        with held:
            work.progress("", 0, 0)
            run(work)
        work.record("done")
    except _StoppedError as stop:
        work.record(stop.state)
    except InkmatchError as error:
        work.record("failed", error.message)
    except Exception:
        logging.getLogger(__name__).exception("A job failed")
        work.record("failed", Message("web-job-failed"))
