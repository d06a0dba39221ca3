"""Fits what the comparison of words ships with: usual shares, weights, the threshold, and each motif's vector."""

import csv
import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from inkmatch import fitted
from inkmatch.cells import reading, terms
from inkmatch.cells.lexicon import lexicon
from inkmatch.records import Array, Progress
from inkmatch.research.fitting import word_weights
from inkmatch.research.fitting.data import FittingData
from inkmatch.research.fitting.word_weights import Task
from inkmatch.search import looks
from inkmatch.search.linkage import placing, relations, weights
from inkmatch.search.linkage.scoring import Weighted
from inkmatch.search.linkage.weights import Weights
from inkmatch.search.strength import Thresholds

AXES, ADJECTIVES = 64, 0.4
FEWEST = 3
"""A motif that is seen less often gets the share of the rest."""


def column(path: Path, name: str) -> list[str]:
    with path.open(encoding="utf-8", newline="") as file:
        return [row[name] for row in csv.DictReader(file)]


def tasks(folder: Path) -> dict[str, Task]:
    """Real pairs in both directions, and the two observers, each among the real bodies of its language."""
    bodies = {
        language: column(folder / f"registers/{language}-bodies.csv", "cell") for language in ("english", "spanish")
    }
    first, second = (column(folder / "registers/same-person.csv", name) for name in ("charley", "namus"))
    found = {
        "real pairs": Task.of(first, second + bodies["english"], 0.6),
        "real pairs, reversed": Task.of(second, first + bodies["english"], 0.6),
    }
    for language, others in bodies.items():
        ours, theirs = (folder / f"observers/{language}-{side}.csv" for side in ("missing", "bodies"))
        by_number = dict(
            zip((each[1:] for each in column(theirs, "subject")), column(theirs, "description"), strict=True)
        )
        own = [by_number[each[1:]] for each in column(ours, "subject")]
        found[f"observers, {language}"] = Task.of(column(ours, "description"), own + others)
    # Two witnesses who agree in little, one in each language.
    said = (column(folder / "queries/descriptions.csv", language) for language in ("spanish", "english"))
    return found | {"witnesses, across languages": Task.of(next(said), next(said), 0.4)}


def update(**values: Any) -> None:
    shipped = weights.shipped()
    tails = shipped.get("tails", {}) | values.pop("tails", {})
    weights.FILE.write_text(json.dumps({**shipped, **values, "tails": tails}, indent=1) + "\n", "utf-8")
    for cached in (weights.shipped, weights.fitted_weights, relations.tree):
        cached.cache_clear()


def _usual(cells: Sequence[str]) -> dict[str, Any]:
    tattoos = [terms.terms_of(notes) for cell in cells for notes in reading.read(cell)]
    counts = Counter(terms.key(term) for tattoo in tattoos for term in tattoo.terms)
    seen = {motif.name: counts[terms.key_of(motif)] for motif in lexicon().motifs.values()}
    parts = placing.parts(np.array([3 * tattoo.regions for tattoo in tattoos if tattoo.regions]))
    shares = (parts / parts.sum(axis=1, keepdims=True)).mean(axis=0).tolist()
    return {
        "motifs": {name: round((count + FEWEST) / len(tattoos), 4) for name, count in seen.items() if count >= FEWEST},
        "other motifs": round((FEWEST + 1) / len(tattoos), 4),
        "parts": {part: round(share, 4) for part, share in zip(placing.PARTS, shares, strict=True)},
    }


def _best_wrong(task: Task, found: Weights, mated: bool) -> Array:
    """Of each probe, among the pairs that could be leads: those of which one gives only places cannot."""
    scores = task.scores(found) - 1e3 * mated * np.eye(*task.shape)
    ours, theirs = (
        np.unique(table.subjects[Weighted(table, found).described]) for table in (task.probes, task.records)
    )
    best = np.full(len(scores), word_weights.UNSCORED)
    best[ours] = scores[np.ix_(ours, theirs)].max(axis=1)
    return best


def _motif_vectors() -> None:
    """Each less the mean of its kind. They are kept whole for photos, and on their main axes for other words."""
    motifs = [motif for motif in lexicon().motifs.values() if motif.name[0] != "*" and motif.name != "writing"]
    kinds = np.array([terms.key_of(motif)[0] for motif in motifs])
    shown = kinds == terms.MOTIF
    texts = (f"a tattoo of a {m.name}" if noun else f"a {m.name} tattoo" for m, noun in zip(motifs, shown, strict=True))
    vectors = np.stack([looks.text_vector(text) for text in texts])
    for kind in set(kinds):
        vectors[kinds == kind] -= vectors[kinds == kind].mean(axis=0)
    vectors[~shown] *= ADJECTIVES
    reduced = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][:AXES].T
    reduced /= np.linalg.norm(reduced[shown], axis=1).mean()
    whole = np.round(127 * vectors / np.abs(vectors).max()).astype(np.int8)
    fitted.save("motifs", {"vectors": whole, "meanings": reduced.astype(np.float16)})
    update(**{"with vectors": [terms.key_of(motif) for motif in motifs]})


def fit(data: FittingData, progress: Progress) -> None:
    folder = data.folder
    reports = {
        name: column(folder / f"registers/{name}.csv", "cell")
        for name in ("english-prose", "english-missing", "spanish-missing")
    }
    update(**_usual([cell for cells in reports.values() for cell in cells]))
    progress("Fitting the weights", 0, 1)
    _motif_vectors()
    mated = tasks(folder)
    for name, scores in zip(mated, word_weights.cross_validated(list(mated.values())), strict=True):
        ranks = (scores >= scores.diagonal()[:, None] - 1e-3).sum(axis=1)
        progress(f"Cross-validated, {name}: rank-1 {np.mean(ranks == 1):.3f}, rank-5 {np.mean(ranks <= 5):.3f}", 1, 1)
    found = word_weights.fit(list(mated.values()))
    bodies = column(folder / "registers/english-bodies.csv", "cell")
    # The threshold is fitted on real cells only.
    unrelated = [(Task.of(reports["english-prose"], bodies), False), (Task.of(bodies, reports["english-prose"]), False)]
    offsets = [
        Thresholds.of_odds(_best_wrong(task, found, has_mates), len(task.records)).offset
        for task, has_mates in (*unrelated, *((task, True) for name, task in mated.items() if name.startswith("real")))
    ]
    update(weights=asdict(found), tails={"words": [round(math.fsum(offsets) / len(offsets), 3), 1.0]})
