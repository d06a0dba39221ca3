"""Enrolment: read, detect, describe, store. It commits as it goes, so a rerun carries on."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from inkmatch.gallery import crossmatching, identities, passes, planning, preparation, workers
from inkmatch.gallery.access import Caller, needs
from inkmatch.gallery.context import Context, Part
from inkmatch.gallery.outcome import Enrolment, Plan
from inkmatch.gallery.preparation import Prepared
from inkmatch.gallery.recording import Recorder
from inkmatch.gallery.registers import Registers
from inkmatch.intake import sources
from inkmatch.intake.entry import MAX_NAME, Entry, limited
from inkmatch.intake.sources import Reading
from inkmatch.messages import Message
from inkmatch.records import Progress, Refusal, no_progress
from inkmatch.search import corpus
from inkmatch.store.store import Location, Store

Sources = Location | Iterable[Location]


@dataclass(frozen=True)
class How:
    cropped: bool = False
    lettering: bool = True
    register: str | None = None
    add: bool = False
    readmit: bool = False


def _paths(given: Iterable[Sources]) -> list[Path]:
    nested = ([each] if isinstance(each, str | os.PathLike) else each for each in given)
    return [Path(path) for paths in nested for path in paths]


def _register(name: str | None) -> str | None:
    return limited("register", name or "", MAX_NAME) or None


def _prepared(context: Context, entries: list[Entry], how: How) -> Iterator[Prepared | Refusal]:
    pictured = [entry for entry in entries if entry.pictured]
    opened = (preparation.opened(entry, context.store.db, how.readmit) for entry in pictured)
    described = workers.spread(
        partial(preparation.described, cropped=how.cropped), opened, len(pictured), ray=context.ray
    )
    return (next(described) if entry.pictured else Prepared(entry) for entry in entries)


def _size(pair: tuple[Entry, Prepared | Refusal]) -> int:
    return len(pair[1].file.data) if isinstance(pair[1], Prepared) and pair[1].file else 0


class _Turns:
    """Every page writes a line of the log, so a long register must hold the write lock only briefly at a time."""

    SECONDS, PAUSE = 0.06, 0.004
    rows = 30

    @contextmanager
    def taken(self, rows: int) -> Iterator[None]:
        started = time.monotonic()
        yield
        if rows == self.rows:
            self.rows = min(max(20, round(rows * self.SECONDS / (time.monotonic() - started + 1e-6))), 500)
            time.sleep(self.PAUSE)  # Whoever waits for the lock takes it now.


def enrol(context: Context, reading: Reading, how: How, report: Enrolment, progress: Progress) -> Enrolment:
    corpus.require_current(context.store)
    entries, warnings = identities.resolved(context, reading.entries, how.readmit)
    report.take(reading)
    report.warnings += warnings
    registers, done = Registers(context, report, how.register, how.add), 0
    recorder = Recorder(context, entries, report, registers, how.readmit)
    turns = _Turns()
    progress(Message("enrol-task"), done, len(entries))
    for batch in workers.in_batches(
        zip(entries, _prepared(context, entries, how), strict=True), _size, lambda: turns.rows
    ):
        with turns.taken(len(batch)):
            recorder.record(batch)
        progress(Message("enrol-task"), done := done + len(batch), len(entries))
    with context.store.db.reading() as connection:
        registers.close(connection, (each.subject for each in report.refused if each.subject))
    passes.catch_up(context, how.lettering, progress)
    crossmatching.rematch(context.unlimited(), list(recorder.changed), progress)
    return report


class Enrolling(Part):
    @needs("examine")
    def enroll(
        self,
        *source: Sources,
        cropped: bool = False,
        lettering: bool = True,
        register: str | None = None,
        add: bool = False,
        readmit: bool = False,
        ray: str | None = None,
        progress: Progress = no_progress,
        report: Enrolment | None = None,
        **options: Any,
    ) -> Enrolment:
        """Enrol folders, photos, tables and transactions. A bad one is reported, and the rest are kept.

        `options` are those of `sources.Options`. A `report` is filled as the work goes, so it outlives an interruption.
        """
        how = How(cropped=cropped, lettering=lettering, register=_register(register), add=add, readmit=readmit)
        if readmit:
            self.caller.require("administer")
        reading = sources.read(_paths(source), _options(options), self._context.store.folder)
        return enrol(replace(self._context, ray=ray), reading, how, report or Enrolment(), progress)

    @needs("examine")
    def preview(
        self, *source: Sources, register: str | None = None, add: bool = False, readmit: bool = False, **options: Any
    ) -> Plan:
        """What `enroll` would add and change. Nothing is written but a line in the log."""
        reading = sources.read(_paths(source), _options(options), self._context.store.folder)
        self._context.note("list", what="dry run")
        return planning.plan(self._context, reading, _register(register), add, readmit)

    @staticmethod
    def plan(
        location: Location,
        *source: Sources,
        register: str | None = None,
        add: bool = False,
        readmit: bool = False,
        **options: Any,
    ) -> Plan:
        """The same for a gallery that is not open, or not made yet. Nothing at all is written."""
        reading = sources.read(_paths(source), _options(options), Path(location))
        if not Store.exists(location):
            return planning.plan(None, reading, None, add, readmit)
        with closing(Store.open(location)) as store:
            return planning.plan(Context(store, Caller("")), reading, _register(register), add, readmit)


def _options(given: Mapping[str, Any]) -> sources.Options:
    return sources.Options(**{name: value for name, value in given.items() if value is not None})
