"""All that an evaluation found, and its three files: a page, JSON and Markdown."""

import base64
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import jinja2

from inkmatch import __version__
from inkmatch.ink import describe
from inkmatch.report import output, plots
from inkmatch.report.plots import Plot
from inkmatch.research.failures import Tile
from inkmatch.research.scoring import Difference, Ranking, Rate
from inkmatch.research.trials import DEPTH

PAGE = "report.html"


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        lines = (self.header, ["---"] * len(self.header), *self.rows)
        return "\n".join([f"{self.title}\n", *(f"| {' | '.join(line)} |" for line in lines)])


def _with_interval(value: float, interval: tuple[float, float]) -> str:
    return "{:.3f} ({:.2f} to {:.2f})".format(value, *interval)


def _rankings(title: str, rows: Sequence[Ranking]) -> Table:
    header = ["Method", "Probes", "Rank-1 (95% interval)", "Rank-5", "Rank-10", "Rank-20", "MRR", "Mate strong"]
    cells = [
        [
            f"{row.method}, {row.group}".removesuffix(", all"),
            str(row.probes),
            _with_interval(row.cmc[0], row.rank_1_interval),
            *(f"{value:.3f}" for value in (row.cmc[4], row.cmc[9], row.cmc[19], row.mean_reciprocal_rank)),
            f"{row.mate_strong:.3f}" if row.method == "default" else "",
        ]
        for row in rows
    ]
    return Table(title, header, cells)


def _differences(title: str, rows: Sequence[Difference]) -> Table:
    header = ["Method", "Against", "Metric", "Difference (95% interval)", "Adjusted p", "Significant"]
    cells = [
        [
            r.method,
            r.against,
            r.metric,
            _with_interval(r.difference, r.interval),
            f"{r.adjusted_p:.3f}",
            "yes" if r.adjusted_p < 0.05 else "no",
        ]
        for r in rows
    ]
    return Table(f"{title}: differences", header, cells)


def _rates(rows: Sequence[Rate]) -> Table:
    cells = [
        [
            row.name,
            f"{row.events} of {row.trials}",
            "{:.1%} ({:.1%} to {:.1%})".format(row.events / row.trials, *row.interval),
        ]
        for row in rows
    ]
    return Table("Rates", ["Rate", "Count", "Share (95% interval)"], cells)


@dataclass
class Figures:
    rankings: list[Ranking] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    rates: list[Rate] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Methods that do not take an experiment's kind of probe."""
    refused: list[str] = field(default_factory=list)
    """Files and models that could not be used."""
    pictures: dict[str, dict[str, list[list[Tile]]]] = field(default_factory=dict)
    """By experiment and method, its worst failures."""

    def to_dict(self) -> dict[str, Any]:
        figures = {name: value for name, value in asdict(self).items() if name != "pictures"}
        return {"version": __version__, "features": describe.origin(), **figures}

    def _tables(self, experiment: str) -> Iterator[Table]:
        if rankings := [row for row in self.rankings if row.experiment == experiment]:
            yield _rankings(experiment, rankings)
        if differences := [row for row in self.differences if row.experiment == experiment]:
            yield _differences(experiment, differences)

    def _plots(self, experiment: str) -> Iterator[Plot]:
        if rows := [row for row in self.rankings if (row.experiment, row.group) == (experiment, "all")]:
            yield plots.cmc("Cumulative match characteristic", {row.method: row.cmc for row in rows})
            yield plots.errors(
                "Misses against false alarms", {r.method: [*r.misses, (1, r.misses[-1][1])] for r in rows}
            )

    def _overall(self) -> list[Table]:
        return [*self.tables, *[_rates(self.rates)] * bool(self.rates)]

    def markdown(self) -> str:
        tables = [*(table for name in self.pictures for table in self._tables(name)), *self._overall()]
        return "\n\n".join(table.markdown() for table in tables)

    def _page(self) -> str:
        templates = jinja2.Environment(loader=jinja2.PackageLoader("inkmatch.research", "."), autoescape=True)
        templates.filters["drawn"] = lambda plot: base64.b64encode(plot.png()).decode()
        sections: list[tuple[Any, ...]] = (
            [("Overall", self._overall(), self.plots, {})] if self._overall() or self.plots else []
        )
        sections += [(name, list(self._tables(name)), list(self._plots(name)), p) for name, p in self.pictures.items()]
        facts = {"version": __version__, "origin": describe.origin(), "depth": DEPTH}
        return templates.get_template(PAGE).render(sections=sections, notes=self.refused + self.notes, **facts)

    def write(self, folder: Path) -> None:
        texts = {"figures.json": json.dumps(self.to_dict()), "figures.md": self.markdown() + "\n", PAGE: self._page()}
        for name, text in texts.items():
            with output.replacing(folder / name) as file:
                file.write(text.encode())
