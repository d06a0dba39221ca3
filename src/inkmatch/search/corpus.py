"""The part of a gallery that one search may see."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, TypeVar

import numpy as np
import sqlalchemy as sql

from inkmatch.records import Array, Filter, Tattoo
from inkmatch.search import extractors, origins
from inkmatch.search.extractors import Extractor
from inkmatch.search.linkage.stored import Records
from inkmatch.store import catalogue, features, filters
from inkmatch.store.catalogue import Selection
from inkmatch.store.index import Space
from inkmatch.store.schema import subjects, tattoos
from inkmatch.store.store import Store

T = TypeVar("T")
FILTERS_KEPT = 4


def require_current(store: Store) -> None:
    """Refuse a gallery whose features were made by other models than the ones in place."""
    origins.require_current(store.db)


def space(store: Store, name: str) -> Space | None:
    """None while no tattoo has the feature."""
    make, project = extractors.SPACES[name]
    extractor = make()
    origin = features.origin_id(store.db, extractor.kinds[0], extractor.made_by)
    return Space(name, origin, project, blurred=name != "appearance") if origin else None


def spaces(store: Store) -> list[Space]:
    return [found for name in extractors.SPACES if (found := space(store, name))]


class Corpus:
    """`memory` outlives the search, and holds what is worked out from the whole gallery until that changes."""

    def __init__(self, store: Store, wanted: Filter, memory: dict[object, Any], open_only: bool = False) -> None:
        self.store, self._memory = store, memory
        self._revision, total = catalogue.state(store.db)
        self.wanted, self._filter = wanted, (wanted, open_only)
        self._held_version = self._version()
        self.selection = self.for_filter("selection", lambda: filters.passing(store.db, wanted, open_only))
        self.size = self.selection.size(total)
        self._records: dict[int, Tattoo] = {}
        self._by_subject: dict[int, list[Tattoo]] = {}
        self._rows: dict[tuple[str, int], Array] = {}
        self._origins: dict[tuple[str, str], int | None] = {}
        self._features: dict[tuple[int | None, int], bytes | None] = {}

    def fresh(self) -> "Corpus":
        """The same selection, without the records and features that were read through this one."""
        other = copy(self)
        other._records, other._by_subject, other._features, other._rows = {}, {}, {}, {}
        return other

    def remembered(self, key: object, work: Callable[[], T]) -> T:
        held = self._memory.get(key)
        if held is None or held[0] != self._revision:
            held = self._memory[key] = self._revision, work()
        value: T = held[1]
        return value

    def _version(self) -> object:
        """Changes with the selection's records. One collection's stays as it is while another is being added to."""
        name = self.wanted.collection
        if name is None or self.wanted != Filter(name, collections=self.wanted.collections):
            return self._revision
        versions = self.remembered("versions", dict[str, object])
        if name not in versions:
            query = sql.select(sql.func.count(), sql.func.max(subjects.c.revision)).where(subjects.c.collection == name)
            count, latest = self.store.db.rows(query)[0]
            # A name that is spelt otherwise than the gallery's finds nothing here.
            versions[name] = (count, latest) if count else self._revision
        return versions[name]

    def for_filter(self, key: str, work: Callable[[], T]) -> T:
        """As `remembered`, for work on the selection. People search one collection many times running."""
        held: dict[object, tuple[object, dict[str, Any]]] = self._memory.setdefault("filters", {})
        entry = held.get(self._filter)
        if entry is None or entry[0] != self._held_version:
            if len(held) >= FILTERS_KEPT:
                held.clear()
            entry = held[self._filter] = self._held_version, {}
        if key not in entry[1]:
            entry[1][key] = work()
        value: T = entry[1][key]
        return value

    @property
    def written(self) -> Records:
        """The words and particulars of the whole gallery, whatever the filter."""
        held: Records | None = self._memory.get("written")
        if held is None or held.revision < self._revision:
            earlier, held = held, Records.read(self.store.db, held)
            self._memory["written"] = held
            if earlier and not held.only_added:
                # What was worked out for any filter holds the vocabulary, with the words of an erased record.
                self._memory.pop("filters", None)
        return held

    def recalled(self, key: object, work: Callable[[], T]) -> T:
        """For the papers' slow methods: work that an evaluation would otherwise repeat for every method."""
        recent = self.remembered("recent", dict[object, Any])
        if len(recent) > 10_000:
            recent.clear()
        value: T = recent[key] if key in recent else recent.setdefault(key, work())
        return value

    @property
    def undetected(self) -> Array:
        """The photos in which no tattoo was found, and none is described."""
        conditions = catalogue.UNDETECTED, tattoos.c.description == "", tattoos.c.lettering == ""
        return self.remembered("undetected", lambda: catalogue.ids_where(self.store.db, *conditions))

    @property
    def unpictured(self) -> Array:
        """The tattoos on record without a photo."""
        return self.remembered("unpictured", lambda: catalogue.ids_where(self.store.db, tattoos.c.photo_id.is_(None)))

    @property
    def has_pictures(self) -> bool:
        """Whether any of the tattoos searched has a photo."""
        return self.for_filter("has pictures", lambda: bool(self.selection.holds(self._pictured).any()))

    @property
    def _pictured(self) -> Array:
        query = sql.select(tattoos.c.id).where(tattoos.c.photo_id.is_not(None))
        return self.remembered("pictured", lambda: catalogue.integers(self.store.db, query))

    def records(self, ids: Iterable[int]) -> list[Tattoo]:
        """In the order given, less any erased meanwhile."""
        ids = list(ids)
        self._records |= catalogue.by_id(self.store.db, [each for each in ids if each not in self._records])
        return [self._records[each] for each in ids if each in self._records]

    def with_siblings(self, ids: Iterable[int]) -> dict[int, Tattoo]:
        """These tattoos, and the others of their subjects."""
        wanted = sorted({record.subject_id for record in self.records(ids)})
        unread: dict[int, list[Tattoo]] = {each: [] for each in wanted if each not in self._by_subject}
        for record in catalogue.of_subjects(self.store.db, unread).values():
            unread[record.subject_id].append(record)
        self._by_subject |= unread
        found = dict(sorted((record.id, record) for each in wanted for record in self._by_subject[each]))
        self._records |= found
        kept = self.selection.holds(np.array(list(found), np.int64))
        return {record.id: record for record, keep in zip(found.values(), kept, strict=True) if keep}

    def of_first_subjects(self, ordered: Callable[[int], list[int]], subjects: int) -> list[int]:
        """The start of an ordering, up to where it has passed that many subjects. `ordered(n)` gives n ids."""
        count = 3 * subjects
        while True:
            ids, seen = ordered(count), set()
            taken: list[int] = []
            for record in self.records(ids):
                seen.add(record.subject_id)
                if len(seen) > subjects:
                    return taken
                taken.append(record.id)
            if len(ids) < count:
                return taken
            count *= 4

    def nearest(self, name: str, query: Array, subjects: int, among: Selection | None = None) -> list[int]:
        if not (found := space(self.store, name)):
            return []
        index, among = self.store.index, among or self.selection
        return self.of_first_subjects(lambda count: index.nearest(found, query, count, among), subjects)

    def origin(self, extractor: Extractor, kind: str | None = None) -> int | None:
        kind = kind or extractor.kinds[0]
        key = kind, extractor.origin_of(kind)
        if key not in self._origins:
            self._origins[key] = features.origin_id(self.store.db, *key)
        return self._origins[key]

    def features(self, extractor: Extractor, ids: Iterable[int], kind: str | None = None) -> dict[int, bytes]:
        """Of those tattoos that have one, in the order given."""
        origin, ids = self.origin(extractor, kind), list(ids)
        wanted = [each for each in ids if (origin, each) not in self._features]
        found = features.read(self.store.db, origin, wanted) if origin else {}
        self._features |= {(origin, each): found.get(each) for each in wanted}
        return {each: data for each in ids if (data := self._features[origin, each]) is not None}

    def vectors(self, name: str, ids: Iterable[int]) -> tuple[list[int], Array]:
        """The tattoos that have a row in a space, and those rows."""
        make, project = extractors.SPACES[name]
        found = self.features(make(), ids)
        if new := {(name, each): data for each, data in found.items() if (name, each) not in self._rows}:
            rows = extractors.unpacked(b"".join(new.values())).reshape(len(new), -1)
            self._rows |= dict(zip(new, project(rows), strict=True))
        return list(found), np.stack([self._rows[name, each] for each in found]) if found else np.zeros((0, 0))

    def lacking(self, extractor: Extractor) -> int:
        """How many tattoos a pass has still to reach."""

        def count() -> int:
            changed = catalogue.changed_since(self.store.db.setting(extractor.finished, 0))
            known = sql.select(subjects.c.id).where(catalogue.within(self.wanted.collections))
            conditions = [changed] if self.wanted.collections is None else [changed, tattoos.c.subject_id.in_(known)]
            query = features.lacking(self.origin(extractor), extractor.applies, *conditions).order_by(None).subquery()
            return int(self.store.db.value(sql.select(sql.func.count()).select_from(query)))

        return self.remembered((extractor.kinds, extractor.made_by, self.wanted.collections), count)
