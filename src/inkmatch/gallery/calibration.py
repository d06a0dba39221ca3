"""Refits the strength thresholds on a gallery whose subjects are labelled."""

from dataclasses import dataclass

import numpy as np

from inkmatch.errors import UsageError
from inkmatch.gallery.context import Context
from inkmatch.models.threads import small_matrices
from inkmatch.records import Filter, Progress, Tattoo
from inkmatch.search import corpus, engine, extractors
from inkmatch.search.corpus import Corpus
from inkmatch.search.photo import PhotoChannel, stored
from inkmatch.search.results import Candidate
from inkmatch.search.strength import STRONG_RATE, Thresholds
from inkmatch.store import catalogue, database

FEWEST_SUBJECTS, MOST_SEARCHES = 50, 2000


@dataclass(frozen=True)
class Calibration:
    thresholds: Thresholds
    tattoos: int
    wrong: list[float]
    """The best score of each search with its whole subject left out."""
    right: list[float]
    """The subject's own score, for each search with only its photo left out, where it has another."""
    suspects: list[tuple[str, str]]
    """Different subjects that match strongly: one person enrolled twice, or one design on two people."""


def _best(context: Context, tattoo: Tattoo, wanted: Filter) -> Candidate | None:
    view = Corpus(context.store, wanted, context.memory)
    probe = stored(view, tattoo)
    found = engine.search(view, [engine.Query([probe], [PhotoChannel([probe])])], 1).candidates if probe else ()
    return found[0] if found else None


def _own_score(context: Context, tattoo: Tattoo) -> float | None:
    view = Corpus(context.store, Filter(), context.memory)
    others = [each for each in view.with_siblings([tattoo.id]).values() if each.photo != tattoo.photo]
    probe, mates = (
        stored(view, tattoo),
        filter(None, (stored(view, t) for t in others)),
    )
    pairings = [probe.against(mate.sample, float(probe.whitened @ mate.whitened)) for mate in mates if probe]
    return max((pairing.verification.score for pairing in pairings), default=None)


def calibrate(context: Context, apply: bool, progress: Progress) -> Calibration:
    db = context.store.db
    corpus.require_current(context.store)
    ids = catalogue.ids_where(db, catalogue.BOXED)
    probes = list(
        catalogue.by_id(db, np.random.default_rng(0).permutation(np.sort(ids))[:MOST_SEARCHES].tolist()).values()
    )
    if len({tattoo.subject_id for tattoo in probes}) < FEWEST_SUBJECTS:
        raise UsageError(f"calibration needs photographed tattoos of at least {FEWEST_SUBJECTS} subjects")
    wrong, right, suspects = [], [], set()
    with small_matrices():
        for done, tattoo in enumerate(probes, 1):
            if best := _best(context, tattoo, Filter(without_subjects=(tattoo.subject,))):
                wrong.append(best.score)
                if best.strength == "strong":
                    suspects.add((min(tattoo.subject, best.subject), max(tattoo.subject, best.subject)))
            if (own := _own_score(context, tattoo)) is not None:
                right.append(own)
            progress("Searching with enrolled tattoos", done, len(probes))
    # Twice the shipped threshold is far past chance. Such pairs share a design, and would inflate the tail.
    scores = np.array(wrong)
    by_chance = scores < 2 * Thresholds.shipped().at(STRONG_RATE, len(ids))
    thresholds = Thresholds.fit(scores[by_chance] if by_chance.mean() > 0.9 else scores, len(ids))
    with db.writing() as connection:
        tail = [thresholds.offset, thresholds.slope]
        if apply:
            database.set_setting(connection, "thresholds", {"tail": tail, "origin": extractors.core().made_by})
        context.log(connection, "calibrate", tail=tail, applied=apply, searches=len(wrong))
    return Calibration(thresholds, len(ids), wrong, right, sorted(suspects))
