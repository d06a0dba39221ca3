"""A probe's features for the papers' slow methods, computed only if no one has them yet."""

import hashlib
from pathlib import Path

from inkmatch.search.corpus import Corpus
from inkmatch.search.extractors import Extractor, Source
from inkmatch.store import catalogue
from inkmatch.store.files import Files
from inkmatch.store.schema import photos


def _enrolled(corpus: Corpus, extractor: Extractor, source: Source) -> tuple[bytes, ...] | None:
    """Those of the same box in the same file, as when a gallery's photos are its probes in turn."""
    assert source.file
    for row in corpus.store.db.rows(catalogue.TATTOOS.where(photos.c.sha256 == source.file.sha256)):
        held = catalogue.tattoo_from(row)
        if (held.box, row.page, row.face, held.box_source == "detected") == (
            source.area,
            source.file.pages()[0],
            source.face,
            source.detected,
        ):
            found = [data for kind in extractor.kinds for data in corpus.features(extractor, [held.id], kind).values()]
            if len(found) == len(extractor.kinds):
                return tuple(found)
    return None


def _cached(folder: Path, key: object, extractor: Extractor, source: Source) -> tuple[bytes, ...]:
    files, name = Files(folder), hashlib.sha256(repr(key).encode()).hexdigest()
    parts = [f"{name}.{number}" for number in range(len(extractor.kinds))]
    if not (folder / name).exists():
        for part, data in zip([*parts, name], [*extractor.compute(source), b""], strict=True):
            files.write(part, data)  # The last, empty one says that the others are whole.
    return tuple(map(files.read, parts))


def of(corpus: Corpus, extractor: Extractor, source: Source, cache: Path | None) -> tuple[bytes, ...]:
    """One feature of each of the extractor's kinds. `cache` is a folder that keeps them between runs."""
    assert source.file
    key = extractor.kinds, extractor.made_by, source.file.sha256, source.box, source.detected, source.face

    def compute() -> tuple[bytes, ...]:
        return _cached(cache, key, extractor, source) if cache else extractor.compute(source)

    return corpus.recalled(key, lambda: _enrolled(corpus, extractor, source) or compute())
