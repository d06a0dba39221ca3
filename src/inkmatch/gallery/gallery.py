"""`Gallery`: the Python API. The command line and the web layer go through it too."""

import getpass
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from inkmatch import plugins
from inkmatch.errors import InkmatchError, InputError, UsageError
from inkmatch.gallery import (
    backups,
    browsing,
    calibration,
    cases,
    crossmatching,
    editing,
    enrolment,
    erasure,
    history,
    integrity,
    passes,
    workers,
)
from inkmatch.gallery.accounts import Accounts
from inkmatch.gallery.context import Context
from inkmatch.gallery.recording import Enrolment
from inkmatch.intake import sources
from inkmatch.intake.entry import MAX_NAME, limited
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.probes import Image, Probe
from inkmatch.models.threads import small_matrices
from inkmatch.records import Box, Filter, Progress, Subject, Tattoo, no_progress
from inkmatch.search import corpus, engine
from inkmatch.search.results import SearchResult
from inkmatch.store import audit, database, uploads
from inkmatch.store.store import Location, Store
from inkmatch.text import tidy

MAX_TOP, MAX_PROBE_TATTOOS = 10_000, 30


def _filter(collection: str | None, where: Mapping[str, str] | None, exclude: Iterable[str] = ()) -> Filter:
    columns = tuple((tidy(name), tidy(value)) for name, value in (where or {}).items())
    return Filter(tidy(collection) if collection else None, columns, tuple(map(tidy, exclude)))


def _top(top: int) -> int:
    if not 1 <= top <= MAX_TOP:
        raise UsageError(f"top must be from 1 to {MAX_TOP:,}")
    return top


class Gallery:
    """An open gallery. Threads may share it, and several processes may open the same one."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.accounts = Accounts(context)

    @classmethod
    def open(cls, location: Location, create: bool = False, user: str | None = None) -> Self:
        """`location` is a folder or a `postgresql://` URL. `user` names the caller in the audit log."""
        return cls(Context(Store.open(location, create), tidy(user or getpass.getuser()), {}))

    def as_user(self, user: str) -> Self:
        """The same open gallery, with actions logged under another name."""
        return type(self)(replace(self._context, actor=tidy(user)))

    def keeping_probes(self, folder: Path) -> Self:
        """The same open gallery, with the papers' methods caching probes' features in a folder that erasure ignores."""
        return type(self)(replace(self._context, probe_cache=folder))

    def close(self) -> None:
        self._context.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def enroll(
        self,
        *source: Location | Iterable[Location],
        subject_from_folder: bool = False,
        subject: str | None = None,
        collection: str | None = None,
        cropped: bool = False,
        faces: bool = False,
        lettering: bool = True,
        subject_field: str | None = None,
        map: Mapping[str, str] | None = None,
        confined: bool = False,
        ray: str | None = None,
        progress: Progress = no_progress,
    ) -> Enrolment:
        """Enrol folders, photos, manifests and transactions. A bad one is reported, and the rest are kept."""
        options = sources.Options(subject_from_folder, collection, faces, subject_field, map or {}, confined, subject)
        reading = sources.read(_paths(source), options, self._context.store.folder)
        return enrolment.enrol(replace(self._context, ray=ray), reading, cropped, lettering, progress)

    @staticmethod
    def plan(location: Location, *source: Location | Iterable[Location], **options: Any) -> enrolment.Plan:
        """How `enroll` would read and group the sources. Nothing is written, and no gallery is made."""
        reading = sources.read(_paths(source), sources.Options(**options), Path(location))
        if not Store.exists(location):
            return enrolment.plan(reading, None)
        with closing(Store.open(location)) as store:
            return enrolment.plan(reading, store)

    def search(
        self,
        photo: Image | Sequence[Image] = (),
        *,
        box: str | Sequence[int] | None = None,
        cropped: bool = False,
        sketch: Image | None = None,
        text: str | None = None,
        lettering: str | None = None,
        face_sketch: Image | None = None,
        location: str | Sequence[str] = (),
        tattoos: Sequence[Probe] = (),
        collection: str | None = None,
        where: Mapping[str, str] | None = None,
        exclude: Sequence[str] = (),
        exclude_tattoos: Sequence[int] = (),
        case: str | None = None,
        method: str = "default",
        keep: float | None = None,
        top: int = 20,
    ) -> SearchResult:
        """Search with any mix of evidence for one tattoo, and with further `tattoos` of the same person.

        `where`, `exclude` (subject ids) and `exclude_tattoos` filter before the shortlist. With a `case`, it is saved.
        """
        first = Probe(photo, box, cropped, sketch, text, lettering, face_sketch, location)
        probes = [*([first] if not (tattoos and first.empty) else []), *tattoos]
        other = plugins.method(method if keep is None else f"{method}:keep={keep}")
        if len(probes) > (1 if other else MAX_PROBE_TATTOOS):
            raise UsageError(f"a probe may have {MAX_PROBE_TATTOOS} tattoos, and one with a paper's method")
        case, wanted, top = (
            limited("case", case or "", MAX_NAME),
            replace(_filter(collection, where, exclude), without_tattoos=tuple(set(exclude_tattoos))),
            _top(top),
        )
        evidence = [probe.read() for probe in probes]
        corpus.require_current(self._context.store)
        with small_matrices():
            view = corpus.Corpus(self._context.store, wanted, self._context.memory)
            if other is None:
                result = engine.search(view, [engine.Query.of(each) for each in evidence], top)
            else:
                result = other.search(view, evidence[0], top, self._context.probe_cache)
        return cases.record(self._context, evidence, wanted, case, result)

    def batch(
        self,
        probes: Sequence[tuple[str, Probe | InputError]],
        progress: Progress = no_progress,
        **options: Any,
    ) -> Iterator[tuple[str, SearchResult | InkmatchError]]:
        """Search with each probe, with `search`'s options. One that cannot be used gives its error."""
        plugins.method(method := options.get("method", "default"))
        corpus.Corpus(self._context.store, _filter(options.get("collection"), options.get("where")), {})

        def one(item: tuple[str, Probe | InputError]) -> tuple[str, SearchResult | InkmatchError]:
            try:
                return item[0], item[1] if isinstance(item[1], InputError) else self.search(
                    tattoos=[item[1]], **options
                )
            except (InputError, UsageError) as error:
                return item[0], error

        for done, outcome in enumerate(workers.spread(one, probes, len(probes), self.threads_for(method)), 1):
            yield outcome
            progress("Searching", done, len(probes))

    def threads_for(self, method: str) -> int | None:
        """How many searches by a method are best run at once, if not as many as keep the cores busy."""
        needed = other.passes(self._context.store) if (other := plugins.method(method)) else []
        return next((each.threads for each in needed if each.threads), None)

    def crossmatch(
        self,
        probes: str,
        against: str,
        *,
        new: bool = False,
        top: int = 5,
        deliver: Callable[[list[crossmatching.Pair]], None] = lambda _: None,
        progress: Progress = no_progress,
    ) -> list[crossmatching.Pair]:
        """Each subject of one collection against another. If `deliver` fails, `new` offers the pairs again."""
        return crossmatching.crossmatch(self._context, tidy(probes), tidy(against), new, _top(top), deliver, progress)

    def inbox(self, limit: int = 200) -> list[dict[str, Any]]:
        return crossmatching.inbox(self._context, limit)

    def set_aside(self, lead: int) -> None:
        crossmatching.set_aside(self._context, lead)

    def info(self) -> browsing.Info:
        return browsing.info(self._context)

    def subjects(
        self,
        *,
        collection: str | None = None,
        where: Mapping[str, str] | None = None,
        name: str = "",
        only: Sequence[str] = (),
        undetected: bool = False,
        limit: int | None = None,
        offset: int = 0,
        export: bool = False,
    ) -> Iterator[Subject]:
        """The subjects in order of id: those whose id holds `name`, or `only` those listed.

        With `export` they are logged as exported, not as viewed.
        """
        query = (
            browsing.matching(self._context, _filter(collection, where), name, only, undetected)
            .limit(limit)
            .offset(offset)
        )
        return browsing.listing(self._context, query, "export" if export else "view")

    def subject(self, name: str) -> Subject:
        return browsing.one(self._context, name)

    def photo(self, tattoo: int) -> tuple[Tattoo, PhotoFile]:
        """A tattoo's record and the original file that shows it."""
        return browsing.photo(self._context, tattoo)

    def correct(self, tattoo: int, *, box: str | Sequence[int] | None = None, **texts: str) -> None:
        """Replace a tattoo's `box`, `location`, `description` or `lettering`."""
        editing.correct(self._context, tattoo, Box.parse(box) if box else None, texts)

    def correct_caption(self, tattoo: int, text: str, prompt: int = 2) -> None:
        editing.correct_caption(self._context, tattoo, prompt, text)

    def add_box(self, beside: int, box: str | Sequence[int]) -> int:
        """Mark another tattoo in the photo of the tattoo `beside`, and give its id."""
        return editing.add_box(self._context, beside, Box.parse(box))

    def remove_box(self, tattoo: int) -> None:
        editing.remove_box(self._context, tattoo)

    def correct_subject(
        self,
        name: str,
        *,
        collection: str | None = None,
        retain_until: str | None = None,
        fields: Mapping[str, str] | None = None,
    ) -> None:
        editing.correct_subject(self._context, name, collection, retain_until, fields or {})

    def retain_case(self, case: str, until: str) -> None:
        editing.retain_case(self._context, case, until)

    def searches(self, case: str | None = None, limit: int | None = 100, offset: int = 0) -> list[dict[str, Any]]:
        return cases.listing(self._context, case, limit, offset)

    def saved_search(self, search: int, export: bool = False) -> cases.SavedSearch:
        return cases.saved(self._context, search, "export" if export else "view")

    def probe_file(self, search: int, sha256: str) -> PhotoFile:
        return cases.probe_file(self._context, search, sha256)

    def review(self, search: int, rank: int, verdict: str, note: str = "") -> None:
        cases.review(self._context, search, rank, verdict, note)

    def prepare(self, method: str, *, ray: str | None = None, progress: Progress = no_progress) -> int:
        """Compute what a paper's method needs, and give the number of features that were missing."""
        needed = other.passes(self._context.store) if (other := plugins.method(method)) else []
        self._context.note("prepare", method=method, models={each.kinds[0]: each.made_by for each in needed})
        return sum(passes.run(replace(self._context, ray=ray), extractor, progress) for extractor in needed)

    def use_captioner(self, server: str | None, model: str = "") -> None:
        """Caption with a model on an OpenAI-compatible server or, with None, the local one."""
        served = {"server": server, "model": model} if server else {}
        with self._context.store.db.writing() as connection:
            database.set_setting(connection, "captioner", served)
            self._context.log(connection, "change", what=["captioner"], server=server)

    def reindex(self, *, lettering: bool = True, ray: str | None = None, progress: Progress = no_progress) -> int:
        """Bring all features up to the models in place, and give the number of tattoos described anew."""
        return passes.reindex(replace(self._context, ray=ray), lettering, progress)

    def calibrate(self, *, apply: bool = True, progress: Progress = no_progress) -> calibration.Calibration:
        return calibration.calibrate(self._context, apply, progress)

    def due(self) -> erasure.Due:
        return erasure.due(self._context)

    def erase(self, subject: str | Sequence[str] = (), *, case: str | Sequence[str] = ()) -> None:
        """Erase subjects and cases for good."""
        names, case_names = ([each] if isinstance(each, str) else each for each in (subject, case))
        erasure.erase(self._context, names, case_names)

    def audit(self, *, newest_first: bool = False, beyond: int = 0, **wanted: str | None) -> Iterator[history.Event]:
        """The log past the entry `beyond`, filtered by `actor`, `action`, `subject`, `case`, `since` or `until`."""
        return history.events(self._context, wanted, beyond, newest_first)

    def log_export(self, what: str) -> None:
        """Log that something made from earlier results leaves the gallery."""
        self._context.note("export", what=what)

    def audit_head(self) -> tuple[int, str]:
        with self._context.store.db.reading() as connection:
            return audit.head(connection)

    def verify(self, *, repair: bool = False, progress: Progress = no_progress) -> list[str]:
        """The faults that remain; none if records, files, index and audit log agree."""
        return integrity.verify(self._context, repair, progress)

    def backup(self, file: Location, progress: Progress = no_progress) -> None:
        backups.backup(self._context, Path(file), progress)

    @classmethod
    def restore(cls, file: Location, location: Location, progress: Progress = no_progress) -> int:
        """Restore a backup, and give the number of subjects, enrolled after it, that this removed."""
        with backups.unpacked(Path(file), location) as source, cls.open(location, create=True) as target:
            return backups.fill(target._context, source, progress)

    def copy(self, location: Location, progress: Progress = no_progress) -> None:
        """Copy all of the gallery to a new folder or an empty database. From then on the two are separate."""
        with self.open(location, create=True, user=self._context.actor) as target:
            backups.copy(self._context, target._context, progress)

    def scratch(self) -> AbstractContextManager[Path]:
        """A private folder for uploads. It is emptied afterwards, even after a crash."""
        return uploads.scratch(self._context.store.folder)


def _paths(sources: Iterable[Location | Iterable[Location]]) -> list[Path]:
    nested = ([each] if isinstance(each, str | os.PathLike) else each for each in sources)
    return [Path(path) for paths in nested for path in paths]
