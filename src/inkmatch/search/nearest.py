"""The shortlist of pictures for a text or a sketch."""

from inkmatch.records import Array
from inkmatch.search.corpus import Corpus

POOL = 150
"""The subjects that a cheap channel puts forward, at least."""


def detected_first(corpus: Corpus, query: Array, subjects: int) -> list[int]:
    """The pictures nearest a text or sketch. Photos without a tattoo never crowd out those with one."""
    count = max(subjects, POOL)
    found = corpus.nearest("image", query, count, corpus.selection.less(corpus.undetected))
    if len(found) < count and len(corpus.undetected):
        found += corpus.nearest("image", query, count, corpus.selection.within(corpus.undetected))
    return found
