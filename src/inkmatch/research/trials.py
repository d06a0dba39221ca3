"""Probes whose right answer is known, run through a real gallery."""

import csv
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from inkmatch.errors import InkmatchError, InputError
from inkmatch.gallery import workers
from inkmatch.gallery.gallery import Gallery
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.probes import Probe
from inkmatch.records import Pixels, Progress

DEPTH = 20
"""As in a default search. A mate further down counts as not found."""


@dataclass(frozen=True)
class Trial:
    id: str
    subject: str
    """Whose tattoo it is. Intervals resample these."""
    probe: Callable[[], Probe]
    mates: frozenset[str]
    """The gallery subjects that are right; none for a search without a mate."""
    exclude: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    """The parts of the results that it is also counted in, such as `even`."""
    exclude_tattoos: tuple[int, ...] = ()


@dataclass(frozen=True)
class Found:
    subject: str
    tattoo: int
    score: float
    strong: bool


@dataclass(frozen=True)
class Outcome:
    id: str
    subject: str
    groups: Sequence[str]
    mated: bool
    rank: float = math.inf
    """Of the first mate. A tie counts against it."""
    mate: Found | None = None
    other: Found | None = None
    """The best wrong candidate, which a search without the mate would put first. It is strong if any is."""
    refusal: str = ""

    @property
    def best_score(self) -> float:
        return max((each.score for each in (self.mate, self.other) if each), default=-math.inf)


@dataclass(frozen=True)
class Experiment:
    name: str
    gallery: Callable[[], Gallery]
    trials: Sequence[Trial]
    methods: Sequence[str] = ("default",)
    """The others are compared with the first."""
    depth: int = DEPTH


def _outcome(gallery: Gallery, trial: Trial, method: str, depth: int) -> Outcome:
    missed = Outcome(trial.id, trial.subject, trial.groups, bool(trial.mates))
    try:
        found = gallery.search(
            tattoos=[trial.probe()],
            exclude=trial.exclude,
            exclude_tattoos=trial.exclude_tattoos,
            method=method,
            top=depth,
        ).candidates
    except InputError as error:  # A probe that the product cannot use is a miss.
        return replace(missed, refusal=error.cause)
    mates, others = ([each for each in found if (each.subject in trial.mates) == right] for right in (True, False))
    rank = 1 + sum(other.score >= mates[0].score for other in others) if mates else math.inf
    if mates and len(found) == depth and others and others[-1].score == mates[0].score == found[-1].score:
        rank = math.inf  # The tie may go on past the end of the list.
    mate, other = (
        Found(side[0].subject, side[0].tattoo, side[0].score, any(each.strength == "strong" for each in side))
        if side
        else None
        for side in (mates, others)
    )
    return replace(missed, rank=rank, mate=mate, other=other)


def run(gallery: Gallery, experiment: Experiment, method: str, progress: Progress) -> list[Outcome]:
    gallery.prepare(method, progress=progress)
    outcomes, count = [], len(experiment.trials)
    for outcome in workers.spread(
        lambda trial: _outcome(gallery, trial, method, experiment.depth),
        experiment.trials,
        count,
        gallery.threads_for(method),
    ):
        outcomes.append(outcome)
        progress(f"{experiment.name}, {method}", len(outcomes), count)
    return outcomes


def enrolled(
    folder: Path,
    rows: Iterable[Mapping[str, object]],
    progress: Progress,
    *further: Path,
    cropped: bool = False,
    faces: bool = False,
    lettering: bool = False,
) -> Gallery:
    """The gallery of these manifest rows and further sources. One made before is reused, which caches its features."""
    folder.mkdir(parents=True, exist_ok=True)
    rows = list(rows)
    with (folder / "manifest.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    gallery = Gallery.open(folder / "gallery", create=True)
    gallery.reindex(lettering=False, progress=progress)
    report = gallery.enroll(
        folder / "manifest.csv", further, cropped=cropped, faces=faces, lettering=lettering, progress=progress
    )
    if report.refused and not faces:
        raise InkmatchError(f"{report.refused[0].source}: {report.refused[0].cause}")
    return gallery


def saved(path: Path, make: Callable[[], Pixels]) -> Path:
    """A picture that an experiment makes, written once."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part")
        partial.write_bytes(PhotoFile.of(make()).data)
        partial.replace(path)
    return path.resolve()
