"""Runs experiments, each with its methods, and gathers their figures."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from inkmatch.errors import ModelError, UsageError
from inkmatch.gallery.gallery import Gallery
from inkmatch.records import Progress
from inkmatch.report import output
from inkmatch.research import failures, scoring, trials
from inkmatch.research.failures import Tile
from inkmatch.research.figures import Figures
from inkmatch.research.trials import Experiment, Found, Outcome
from inkmatch.store.files import private_folder

Runs = dict[str, dict[str, list[Outcome]]]
"""By experiment and method."""


def chosen(names: Sequence[str], patterns: Sequence[str]) -> list[str]:
    if unknown := [pattern for pattern in patterns if not any(fnmatch(name, pattern) for name in names)]:
        raise UsageError(f"there is no experiment {unknown[0]!r}; there are {', '.join(names)}")
    return [name for name in names if any(fnmatch(name, pattern) for pattern in patterns)]


def _load(path: Path) -> tuple[list[Outcome], list[list[Tile]]]:
    kept = json.loads(path.read_bytes())
    outcomes = [
        Outcome(**each | {side: each[side] and Found(**each[side]) for side in ("mate", "other")})
        for each in kept["outcomes"]
    ]
    return outcomes, [[Tile(**tile) for tile in row] for row in kept["pictures"]]


class Suite:
    """Keeps each run's outcomes under `out`. With `resume`, those that are there are not run again."""

    def __init__(self, out: Path, progress: Progress, resume: bool = False) -> None:
        self.figures, self.runs = Figures(), Runs()
        self._out, self._progress, self._resume = out, progress, resume
        private_folder(out / "outcomes")

    def run(self, experiments: Iterable[Experiment]) -> None:
        for experiment in experiments:
            self._run(experiment)

    def _run(self, experiment: Experiment) -> None:
        name, figures = experiment.name, self.figures
        runs, pictures = self.runs.setdefault(name, {}), figures.pictures.setdefault(name, {})
        with ExitStack() as closing:

            @cache
            def opened() -> Gallery:
                return closing.enter_context(experiment.gallery()).keeping_probes(self._out / "probes")

            for method in experiment.methods:
                path = self._out / "outcomes" / f"{hashlib.sha256(f'{name} {method}'.encode()).hexdigest()[:16]}.json"
                if not (self._resume and path.exists()) and not self._try(opened(), experiment, method, path):
                    continue
                runs[method], pictures[method] = _load(path)
                figures.rankings += scoring.rankings(name, method, runs[method])
        figures.rates += scoring.false_alarms(name, runs.get("default", ()))
        figures.differences += scoring.differences(name, runs)

    def _try(self, gallery: Gallery, experiment: Experiment, method: str, path: Path) -> bool:
        try:
            outcomes = trials.run(gallery, experiment, method, self._progress)
        except (UsageError, ModelError) as error:
            lines = self.figures.notes if isinstance(error, UsageError) else self.figures.refused
            lines.append(f"{experiment.name} was not run with {method}: {error}")
            return False
        pictures = [list(map(asdict, row)) for row in failures.worst(gallery, experiment.trials, outcomes)]
        kept = {"experiment": experiment.name, "method": method, "outcomes": list(map(asdict, outcomes))}
        with output.replacing(path) as file:
            file.write(json.dumps({**kept, "pictures": pictures}).encode())
        return True

    def finish(self) -> Figures:
        self.figures.write(self._out)
        return self.figures
