"""Refits the strength thresholds on a gallery whose subjects are labelled."""

from dataclasses import dataclass, field, replace

import numpy as np

from inkmatch.errors import UsageError
from inkmatch.gallery import word_calibration
from inkmatch.gallery.context import Context
from inkmatch.gallery.word_calibration import WordCalibration
from inkmatch.messages import Message
from inkmatch.models.threads import small_matrices
from inkmatch.records import Filter, Progress, Tattoo
from inkmatch.search import candidates, corpus, engine, extractors
from inkmatch.search.corpus import Corpus
from inkmatch.search.linkage.weights import shipped
from inkmatch.search.photo import PhotoChannel, stored
from inkmatch.search.results import Candidate
from inkmatch.search.strength import STRONG_RATE, Thresholds
from inkmatch.store import catalogue, database

FEWEST_SUBJECTS, MOST_SEARCHES = 50, 2000


@dataclass(frozen=True)
class Calibration:
    thresholds: Thresholds | None
    """For two photos; None if too few subjects have one."""
    tattoos: int
    wrong: list[float]
    """The best score of each search with its whole subject left out."""
    right: list[float]
    """The subject's own score, for each search with only its photo left out, where it has another."""
    suspects: list[tuple[str, str]]
    """Different subjects that match strongly: one person enrolled twice, or one design on two people."""
    words: dict[str, WordCalibration] = field(default_factory=dict)
    """For words against words, and for a `description` against photos, where enough records have them."""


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


def _of_photos(context: Context, progress: Progress) -> Calibration:
    db = context.store.db
    ids = catalogue.ids_where(db, catalogue.BOXED)
    probes = list(
        catalogue.by_id(db, np.random.default_rng(0).permutation(np.sort(ids))[:MOST_SEARCHES].tolist()).values()
    )
    if len({tattoo.subject_id for tattoo in probes}) < FEWEST_SUBJECTS:
        return Calibration(None, len(ids), [], [], [])
    wrong, right, suspects = [], [], set()
    with small_matrices():
        for done, tattoo in enumerate(probes, 1):
            if best := _best(context, tattoo, Filter(without_subjects=(tattoo.subject,))):
                wrong.append(best.score)
                if best.strength == "strong":
                    suspects.add((min(tattoo.subject, best.subject), max(tattoo.subject, best.subject)))
            if (own := _own_score(context, tattoo)) is not None:
                right.append(own)
            progress(Message("search-calibrating-photos"), done, len(probes))
    # Twice the shipped threshold is far past chance. Such pairs share a design, and would inflate the tail.
    scores = np.array(wrong)
    by_chance = scores < 2 * Thresholds.shipped().at(STRONG_RATE, len(ids))
    thresholds = Thresholds.fit(scores[by_chance] if by_chance.mean() > 0.9 else scores, len(ids))
    return Calibration(thresholds, len(ids), wrong, right, sorted(suspects))


def calibrate(context: Context, apply: bool, progress: Progress) -> Calibration:
    corpus.require_current(context.store)
    found = replace(_of_photos(context, progress), words=word_calibration.calibrate(context, progress))
    if not (found.thresholds or found.words):
        raise UsageError(Message("search-too-few-to-calibrate", fewest=FEWEST_SUBJECTS))
    tail = [found.thresholds.offset, found.thresholds.slope] if found.thresholds else None
    tails = {kind: [each.thresholds.offset, each.thresholds.slope] for kind, each in found.words.items()}
    with context.store.db.writing() as connection:
        if apply and tail:
            database.set_setting(connection, "thresholds", {"tail": tail, "origin": extractors.core().made_by})
        if apply and tails:
            database.set_setting(connection, candidates.CALIBRATED, {"tails": tails, "weights": shipped()["weights"]})
        context.log(connection, "calibrate", tail=tail, word_tails=tails, applied=apply, searches=len(found.wrong))
    return found
