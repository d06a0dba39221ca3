"""Paper C's experiment: how far down the order by location alone the mate lies. Ties count against it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from inkmatch.body import names, regions
from inkmatch.records import Array
from inkmatch.research.datasets import places
from inkmatch.research.papers.location import as_published
from inkmatch.research.scoring import Rate
from inkmatch.search import location

SIZES, TOP_SHARE, ROUNDS = (250, 500, 750, 1012), 0.3, 5
MISSING, EXTRA = 93 / 1661, 140 / 1661
"""The paper's wrong labels, as shares of its labels."""


def _near_top(probes: Array, gallery: Array, mates: Array, scorer: location.Scorer) -> list[bool]:
    members = regions.membership(gallery)
    scores = (scorer(int(probe), members) for probe in probes)
    return [
        bool((s >= s[mate] - 1e-6).sum() <= TOP_SHARE * len(gallery)) for s, mate in zip(scores, mates, strict=True)
    ]


def noisy(rng: np.random.Generator, masks: Array) -> Array:
    """Labels dropped and added anywhere by chance. A probe keeps at least one label, or it would be no probe."""
    members = regions.membership(masks) > 0
    labels = int(members.sum())
    for _ in range(round(EXTRA * labels)):
        members[tuple(rng.choice(np.argwhere(~members)))] = True
    true = members & (regions.membership(masks) > 0)
    for _ in range(round(MISSING * labels)):
        members[tuple(rng.choice(np.argwhere(true & members & (members.sum(axis=1, keepdims=True) > 1))))] = False
    noisy_masks: Array = members @ (1 << np.arange(members.shape[1]))
    return noisy_masks


def rates(folder: Path) -> Iterator[Rate]:
    """For the locations beside BIVTatt's `folder`."""
    rows = list(places(folder).values())
    enrolled, reported = (np.array([names.parse(row[column]) for row in rows]) for column in ("enrolled", "reported"))
    for name, scorer in (("default", location.soft), ("location", as_published)):
        for records, noise in (*((size, False) for size in SIZES), (SIZES[-1], True)):
            rng, found = np.random.default_rng(0), []
            for _ in range(ROUNDS):
                gallery = rng.choice(enrolled, records)
                found += _near_top(noisy(rng, gallery) if noise else gallery, gallery, np.arange(records), scorer)
            yield Rate.of(f"Mate in the top 30% of {records} with {'noisy' if noise else 'true'} labels, {name}", found)
        twice = np.flatnonzero(reported)
        yield Rate.of(
            f"Mate in the top 30% with two labellings, {name}",
            _near_top(reported[twice], enrolled, twice, scorer),
        )
