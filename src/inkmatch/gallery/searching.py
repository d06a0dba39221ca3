"""Searching the gallery, with evidence that is given or with a subject's own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sql

from inkmatch import plugins
from inkmatch.errors import ForbiddenError, InkmatchError, InputError, UsageError
from inkmatch.gallery import calibration, crossmatching, matching, saving, stored_probes, workers
from inkmatch.gallery.access import needs
from inkmatch.gallery.browsing import filter_of
from inkmatch.gallery.context import Part
from inkmatch.intake.entry import MAX_NAME, limited
from inkmatch.intake.probes import Image, Probe
from inkmatch.messages import Message
from inkmatch.models.threads import small_matrices
from inkmatch.records import Progress, Strength, no_progress
from inkmatch.search import corpus, engine
from inkmatch.search.linkage.conflicts import People
from inkmatch.search.results import SearchResult
from inkmatch.store import catalogue
from inkmatch.store.schema import subjects

MAX_PROBE_TATTOOS = 30
PARTICULARS = ("sex", "age", "last_seen", "found")
MOST_FOR_A_PARTNER = 20
_NOT_FOR_A_PARTNER = ("where", "exclude", "exclude_tattoos", "subject", "keep")
"""Each would let a partner test what a record holds."""


@dataclass(frozen=True)
class Hint:
    reference: str
    """The laboratory finds the subject by it, wherever an id is asked for."""
    strength: Strength


@dataclass(frozen=True)
class PartnerResult:
    candidates: tuple[Hint, ...]
    notes: tuple[str, ...]


class Searching(Part):
    @needs("examine")
    def search(self, photo: Image | Sequence[Image] = (), **options: Any) -> SearchResult:
        """Search with any mix of evidence for one tattoo, and with further `tattoos` of the same person.

        The evidence is that of a `Probe`. `collection`, `where`, `exclude` (subject ids) and `exclude_tattoos` filter
        before the shortlist. With a `case`, the search is saved. With a `subject`, it is made for that subject, with
        its own tattoos if there is no other evidence, and its strong and possible candidates become leads.
        """
        return self._search(photo, **options)

    def _search(
        self,
        photo: Image | Sequence[Image] = (),
        *,
        tattoos: Sequence[Probe] = (),
        subject: str | None = None,
        collection: str | None = None,
        where: Mapping[str, str] | None = None,
        exclude: Sequence[str] = (),
        exclude_tattoos: Sequence[int] = (),
        case: str | None = None,
        method: str = "default",
        keep: float | None = None,
        top: int = 20,
        **evidence_of_first: Any,
    ) -> SearchResult:
        context, first = self._context, Probe(photo, **evidence_of_first)
        probes = list(tattoos) if first.empty and (tattoos or subject) else [first, *tattoos]
        other = plugins.method(method if keep is None else f"{method}:keep={keep}")
        if len(probes) > MAX_PROBE_TATTOOS or (other and len(probes) != 1):
            raise UsageError(Message("lead-too-many-tattoos", most=MAX_PROBE_TATTOOS))
        case, top, owner = limited("case", case or "", MAX_NAME), crossmatching.checked_top(top), None
        if subject:
            with context.store.db.reading() as connection:
                owner = context.subject(connection, subject)
        wanted = filter_of(context, collection, where, [*exclude, owner.name] if owner else exclude)
        wanted = replace(wanted, without_tattoos=tuple(set(exclude_tattoos)))
        evidence, own = [probe.read() for probe in probes], []
        corpus.require_current(context.store)
        revision = catalogue.state(context.store.db)[0]
        stated = {name: str(value) for name in PARTICULARS if (value := getattr(first, name)) not in (None, "")}
        # They are read through a probe, which names any that cannot be understood.
        given = People.of([replace(first, text="tattoo").read().particulars]) if stated and first.empty else None
        passed_over = matching.ruled_out(context, [owner.id])[owner.id] if owner else set()
        with small_matrices():
            view = corpus.Corpus(context.store, wanted, context.memory)
            if other:
                result = other.search(view, evidence[0], top, context.probe_cache)
            elif evidence or not owner:
                queries = [engine.Query.of(each) for each in evidence]
                if owner and not any(query.person for query in queries):
                    queries[0].person = view.written.people([owner.id])
                result = engine.search(view, queries, top, given, passed_over)
            elif own := stored_probes.queries(view, catalogue.of_subjects(context.store.db, [owner.id]).values()):
                result = engine.search(view, [query for _, query in own], top, given, passed_over)
                for candidate in result.candidates:
                    matching.with_probe_tattoos(candidate, [tattoo.id for tattoo, _ in own])
            else:
                raise UsageError(Message("lead-nothing-to-search-with", name=owner.name))
        asked = saving.Asked(
            evidence=evidence,
            wanted=wanted,
            case=case,
            revision=revision,
            subject=owner.id if owner else None,
            tattoos=[tattoo.id for tattoo, _ in own],
            particulars=stated,
        )
        return saving.record(context, asked, result)

    @needs("search")
    def enquire(self, photo: Image | Sequence[Image] = (), *, top: int = 5, **options: Any) -> PartnerResult:
        """Search as a partner does, who learns only a reference and a strength for each candidate."""
        if any(options.get(name) for name in _NOT_FOR_A_PARTNER) or options.get("method", "default") != "default":
            raise ForbiddenError(Message("account-partner-options"))
        found = self._search(photo, top=min(top, MOST_FOR_A_PARTNER), **options).candidates
        query = sql.select(*subjects.c["name", "ref"]).where(subjects.c.name.in_([each.subject for each in found]))
        refs = {row.name: row.ref for row in self._context.store.db.rows(query)}
        hints = tuple(Hint(refs[each.subject], each.strength) for each in found if each.subject in refs)
        return PartnerResult(hints, (Message("account-partner-note"),))

    @needs("examine")
    def batch(
        self, probes: Sequence[tuple[str, Probe | InputError]], progress: Progress = no_progress, **options: Any
    ) -> Iterator[tuple[str, SearchResult | InkmatchError]]:
        """Search with each probe, with `search`'s options. One that cannot be used gives its error."""
        threads = self.threads_for(options.get("method", "default"))
        corpus.Corpus(
            self._context.store, filter_of(self._context, options.get("collection"), options.get("where")), {}
        )

        def one(item: tuple[str, Probe | InputError]) -> tuple[str, SearchResult | InkmatchError]:
            name, probe = item
            if isinstance(probe, InputError):
                return name, probe
            try:
                return name, self.search(tattoos=[probe], **options)
            except (InputError, UsageError) as error:
                return name, error

        for done, outcome in enumerate(workers.spread(one, probes, len(probes), threads), 1):
            yield outcome
            progress("Searching", done, len(probes))

    @needs("examine")
    def threads_for(self, method: str) -> int | None:
        """How many searches by a method are best run at once, if not as many as keep the cores busy."""
        needed = other.passes(self._context.store) if (other := plugins.method(method)) else []
        return next((each.threads for each in needed if each.threads), None)

    @needs("administer", whole_gallery=True)
    def calibrate(self, *, apply: bool = True, progress: Progress = no_progress) -> calibration.Calibration:
        return calibration.calibrate(self._context, apply, progress)
