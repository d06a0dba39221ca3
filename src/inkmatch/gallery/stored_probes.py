"""Enrolled tattoos as probes, from their stored features."""

from collections.abc import Iterable

from inkmatch.cells import terms
from inkmatch.records import Tattoo
from inkmatch.search import extractors
from inkmatch.search.corpus import Corpus
from inkmatch.search.engine import Query
from inkmatch.search.lettering import LetteringChannel
from inkmatch.search.photo import stored

LEAST_READ = 4
"""OCR's reading is searched for only if it has this many characters; shorter ones are mostly figures."""
READ_WEIGHT = 0.6


def _pictured(corpus: Corpus, tattoo: Tattoo) -> Query:
    query = Query()
    if tattoo.photo and tattoo.box_source != "none" and (probe := stored(corpus, tattoo)):
        query.add_photos([probe])
        read = corpus.features(extractors.read_lettering(), [tattoo.id]).get(tattoo.id, b"").decode()
        if len(read) >= LEAST_READ and not tattoo.notes.lettering:
            query.channels.append(LetteringChannel(read, READ_WEIGHT))
    return query


def queries(corpus: Corpus, tattoos: Iterable[Tattoo]) -> list[tuple[Tattoo, Query]]:
    """Each tattoo of one subject that has evidence."""
    own = [(tattoo, terms.completed(tattoo.notes), _pictured(corpus, tattoo)) for tattoo in tattoos]
    # Where a record has photos and only places in words, the places are those of the photos.
    only_places = any(query.tattoos for *_, query in own) and not any(terms.is_described(notes) for _, notes, _ in own)
    general = 0
    for tattoo, notes, _ in own if only_places else ():
        general |= 0 if tattoo.photo else notes.regions
    found = []
    for tattoo, notes, query in own:
        if terms.is_described(notes) or (notes.regions and not only_places):
            query.add_written([notes], 0)
        elif query.tattoos:
            query.add_written([], notes.regions or general)
        if query.channels or query.written:
            found.append((tattoo, query))
    if found:
        found[0][1].person = corpus.written.people([found[0][0].subject_id])
    return found
