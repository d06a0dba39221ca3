"""Probes whose right answer is known, run through a real gallery."""

import csv
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from inkmatch.errors import InkmatchError, InputError
from inkmatch.gallery.gallery import Gallery
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.probes import Probe
from inkmatch.models.runtime import in_parallel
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


@dataclass(frozen=True)
class Outcome:
    trial: Trial
    rank: float
    """Of the first mate. A tie counts against it."""
    mate_strong: bool = False
    other_strong: bool = False
    first: str | None = None


@dataclass(frozen=True)
class Experiment:
    name: str
    gallery: Callable[[], Gallery]
    trials: Sequence[Trial]


def _outcome(gallery: Gallery, trial: Trial, method: str) -> Outcome:
    try:
        found = gallery.search(tattoos=[trial.probe()], exclude=trial.exclude, method=method, top=DEPTH).candidates
    except InputError:  # A probe that the product cannot use is a miss.
        return Outcome(trial, math.inf)
    mates, others = ([each for each in found if (each.subject in trial.mates) == right] for right in (True, False))
    rank = 1 + sum(other.score >= mates[0].score for other in others) if mates else math.inf
    if mates and len(found) == DEPTH and others and others[-1].score == mates[0].score == found[-1].score:
        rank = math.inf  # The tie may go on past the end of the list.
    mate_strong, other_strong = (any(each.strength == "strong" for each in side) for side in (mates, others))
    return Outcome(trial, rank, mate_strong, other_strong, found[0].subject if found else None)


def run(experiment: Experiment, method: str, progress: Progress) -> list[Outcome]:
    outcomes = []
    with experiment.gallery() as gallery:
        gallery.prepare(method, progress=progress)
        uses_torch = method.startswith(("caption", "product", "pencil", "marker"))
        for outcome in (map if uses_torch else in_parallel)(
            lambda trial: _outcome(gallery, trial, method), experiment.trials
        ):
            outcomes.append(outcome)
            progress(f"{experiment.name}, {method}", len(outcomes), len(experiment.trials))
    return outcomes


def enrolled(folder: Path, rows: Iterable[Mapping[str, object]], progress: Progress, **options: bool) -> Gallery:
    """The gallery of these manifest rows. One made before is reused, which caches its features."""
    folder.mkdir(parents=True, exist_ok=True)
    rows = list(rows)
    with (folder / "manifest.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    gallery = Gallery.open(folder / "gallery", create=True)
    flags = {"cropped": False, "faces": False, "lettering": False} | options
    gallery.reindex(lettering=False, progress=progress)
    report = gallery.enroll(
        folder / "manifest.csv",
        cropped=flags["cropped"],
        faces=flags["faces"],
        lettering=flags["lettering"],
        progress=progress,
    )
    if report.refused and not flags["faces"]:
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
