"""Refits the thresholds of `possible` for words, on a gallery's own records."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import sqlalchemy as sql

from inkmatch.gallery.context import Context
from inkmatch.messages import Message
from inkmatch.records import Filter, Progress
from inkmatch.search import candidates
from inkmatch.search.corpus import Corpus
from inkmatch.search.crossing import Crossing
from inkmatch.search.linkage.weights import shipped
from inkmatch.search.strength import POSSIBLE_RATE, Thresholds
from inkmatch.store import catalogue
from inkmatch.store.schema import subjects

FEWEST_SEARCHES, MOST_SEARCHES = 25, 2000
DEPTH = 10
SAME_PERSON = 8.0
"""So many points past the shipped threshold, a pair is one person on record twice, and would inflate the fit."""


@dataclass(frozen=True)
class WordCalibration:
    thresholds: Thresholds
    searches: int
    tattoos: int
    """In the whole gallery, written or photographed."""


def calibrate(context: Context, progress: Progress) -> dict[str, WordCalibration]:
    """By kind of evidence, for those kinds that enough records have.

    Up to half of a collection is searched for in the rest of it. Another collection would hold the same people.
    """
    db, written = context.store.db, Corpus(context.store, Filter(), context.memory).written
    described = set(written.table.subject_ids.tolist())
    members = defaultdict(list)
    for row in db.rows(
        sql.select(*subjects.c["id", "name", "collection"]).where(catalogue.UNMERGED).order_by(subjects.c.id)
    ):
        if row.id in described:
            members[row.collection].append(row)
    share, rng = min(0.5, MOST_SEARCHES / max(1, len(described))), np.random.default_rng(0)
    # The best wrong score of each search, as it would be in a gallery of one tattoo.
    wrong: dict[str, list[float]] = defaultdict(list)
    for done, (collection, rows) in enumerate(members.items(), 1):
        probes = [rows[at] for at in sorted(rng.permutation(len(rows))[: int(share * len(rows))])]
        rest = Corpus(
            context.store, Filter(collection, without_subjects=tuple(row.name for row in probes)), context.memory
        )
        for _, found in Crossing(rest).ranked([row.id for row in probes], DEPTH, lambda *_: True):
            best = {
                candidates.kind_of(each): each.lead.written or 0
                for each in sorted(found, key=lambda e: e.lead.written or 0)
            }
            for kind, score in best.items():
                if kind and score < Thresholds(*shipped()["tails"][kind]).at(POSSIBLE_RATE, rest.size) + SAME_PERSON:
                    wrong[kind].append(score - math.log(rest.size))
        progress(Message("search-calibrating-words"), done, len(members))
    return {
        kind: WordCalibration(Thresholds.of_odds(np.array(scores), 1), len(scores), catalogue.state(db)[1])
        for kind, scores in wrong.items()
        if len(scores) >= FEWEST_SEARCHES
    }
