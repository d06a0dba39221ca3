"""Runs experiments and writes their figures: JSON, a Markdown table and a CMC plot."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, field
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

from inkmatch.errors import UsageError
from inkmatch.evaluation import detection, locations, query_protocols, scoring, trials
from inkmatch.evaluation.photo_protocols import PhotoProtocols
from inkmatch.evaluation.scoring import Ranking, Rate
from inkmatch.evaluation.trials import Experiment
from inkmatch.records import Progress
from inkmatch.report import plots


@dataclass
class Figures:
    rankings: list[Ranking] = field(default_factory=list)
    rates: list[Rate] = field(default_factory=list)

    def markdown(self) -> str:
        lines = []
        if self.rankings:
            lines += [
                "| Experiment | Probes | Rank-1 (95% interval) | Rank-5 | Rank-10 | Rank-20 | MRR | Mate strong |"
            ]
            lines += ["|---|--:|---|--:|--:|--:|--:|--:|"]
        for row in self.rankings:
            name = ", ".join(part for part in (row.experiment, row.method, row.group) if part not in ("default", "all"))
            first = "{:.3f} ({:.2f} to {:.2f})".format(row.cmc[0], *row.rank_1_interval)
            rest = (row.cmc[4], row.cmc[9], row.cmc[19], row.mean_reciprocal_rank, row.mate_strong)
            lines.append(f"| {name} | {row.probes} | {first} | {' | '.join(f'{value:.3f}' for value in rest)} |")
        if self.rates:
            lines += ["", "| Rate | Count | Share (95% interval) |", "|---|--:|---|"]
        for rate in self.rates:
            share = "{:.1%} ({:.1%} to {:.1%})".format(rate.events / rate.trials, *rate.interval)
            lines.append(f"| {rate.name} | {rate.events} of {rate.trials} | {share} |")
        return "\n".join(lines).strip()

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "figures.json").write_text(json.dumps(asdict(self), indent=1))
        (folder / "figures.md").write_text(self.markdown() + "\n")
        if curves := {f"{row.experiment}, {row.method}": row.cmc for row in self.rankings if row.group == "all"}:
            plots.cmc(curves, folder / "cmc.png")


def _run(
    experiments: Iterable[Experiment],
    measures: dict[str, Callable[[], Iterable[Rate]]],
    only: Sequence[str],
    methods: Sequence[str],
    out: Path,
    progress: Progress,
) -> Figures:
    by_name, figures = {experiment.name: experiment for experiment in experiments}, Figures()
    names = [*by_name, *measures]
    if unknown := [pattern for pattern in only if not any(fnmatch(name, pattern) for name in names)]:
        raise UsageError(f"there is no experiment {unknown[0]!r}; there are {', '.join(names)}")
    for name in (name for name in names if any(fnmatch(name, pattern) for pattern in only)):
        figures.rates += measures[name]() if name in measures else ()
        for method in methods if name in by_name else ():
            outcomes = trials.run(by_name[name], method, progress)
            figures.rankings += scoring.rankings(name, method, outcomes)
            figures.rates += scoring.false_alarms(name, outcomes) if method == "default" else ()
        figures.write(out)
    return figures


def bivtatt(folder: Path, only: Sequence[str], methods: Sequence[str], out: Path, progress: Progress) -> Figures:
    """The photo experiments whose names match a pattern. Galleries are kept under `out` and reused."""
    experiments = PhotoProtocols(folder, out / "galleries", progress).experiments()
    return _run(experiments, {"detection": partial(detection.rates, folder)}, only, methods, out, progress)


def queries(data: Path, only: Sequence[str], methods: Sequence[str], out: Path, progress: Progress) -> Figures:
    """The same for words, sketches, faces and locations."""
    experiments = query_protocols.experiments(data, out / "galleries", progress)
    return _run(experiments, {"locations": partial(locations.rates, data / "bivtatt")}, only, methods, out, progress)
