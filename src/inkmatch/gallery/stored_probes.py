"""Enrolled tattoos as probes, from their stored features: no model runs again."""

from collections.abc import Iterable

from inkmatch.records import Tattoo
from inkmatch.search import engine, extractors, lettering
from inkmatch.search.corpus import Corpus
from inkmatch.search.engine import Query
from inkmatch.search.photo import stored

LEAST_READ = 4
"""OCR's reading is searched for only if it has this many characters; shorter ones are mostly figures."""


def queries(corpus: Corpus, tattoos: Iterable[Tattoo]) -> list[tuple[Tattoo, Query]]:
    """Each tattoo of one subject that has evidence. A row that gives only a place speaks for the others."""
    tattoos, found = list(tattoos), []
    general = 0
    for tattoo in tattoos:
        general |= 0 if tattoo.photo else tattoo.notes.regions
    for tattoo in tattoos:
        query, notes = Query(), tattoo.notes
        if tattoo.box_source != "none" and (photo := stored(corpus, tattoo)):
            query.add_photos([photo])
        for data in corpus.features(extractors.descriptions(), [tattoo.id]).values():
            query.add_words(extractors.unpacked(data)[None])
        read = corpus.features(extractors.read_lettering(), [tattoo.id]).get(tattoo.id, b"").decode()
        if notes.lettering:
            query.add_lettering(notes.lettering)
        elif suggested := lettering.mentioned(notes.description) or (read if len(read) >= LEAST_READ else ""):
            query.add_lettering(suggested, engine.MENTIONED_WEIGHT)
        if query.channels:
            if regions := notes.regions or (general if tattoo.photo else 0):
                query.add_location(regions)
            found.append((tattoo, query))
    if not found and general:
        found.append((tattoos[0], Query()))
        found[0][1].add_location(general)
    return found
