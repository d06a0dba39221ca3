"""Plots of accuracy, as PNG."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from matplotlib.figure import Figure


@dataclass(frozen=True)
class Plot:
    title: str
    across: str
    up: str
    series: Mapping[str, Sequence[tuple[float, float]]]
    kind: Literal["lines", "scatter", "errors"] = "lines"
    """`errors` has shares on both axes, in steps, with the small false-alarm rates spread out."""

    def png(self) -> bytes:
        figure = Figure(figsize=(8.5, max(4, 0.19 * len(self.series))), layout="constrained")
        axes, steps = figure.subplots(), "steps-post" if self.kind == "errors" else "default"
        for number, (name, points) in enumerate(self.series.items()):
            line = "none" if self.kind == "scatter" else ("-", "--", ":")[number // 10 % 3]
            marker = "o" if len(points) == 1 else "" if self.kind == "errors" else "."
            across, up = [x for x, _ in points], [y for _, y in points]
            axes.plot(across, up, linestyle=line, marker=marker, drawstyle=steps, label=name.replace("$", r"\$"))
        if self.kind == "errors":
            axes.set_xscale("symlog", linthresh=0.01)
            axes.set(xlim=(-0.0005, 1), ylim=(-0.01, 1))
        axes.set(xlabel=self.across, ylabel=self.up, title=self.title.replace("$", r"\$"))
        axes.grid(alpha=0.3)
        figure.legend(loc="outside right upper", fontsize="small", frameon=False)
        figure.savefig(file := io.BytesIO(), dpi=100)
        return file.getvalue()


def cmc(title: str, curves: Mapping[str, Sequence[float]]) -> Plot:
    return Plot(title, "Rank", "Mates found", {name: list(enumerate(curve, 1)) for name, curve in curves.items()})


def errors(title: str, curves: Mapping[str, Sequence[tuple[float, float]]]) -> Plot:
    return Plot(title, "Searches without a mate that raise an alarm", "Mates missed", curves, "errors")


def misses(right: Sequence[float], wrong: Sequence[float]) -> list[tuple[float, float]]:
    """The shares of wrong scores that reach a threshold and of right ones that do not, at each right score."""
    ours, theirs = np.sort(right), np.sort(wrong)
    levels = np.unique(ours[np.isfinite(ours)])[::-1]
    alarms, missed = 1 - np.searchsorted(theirs, levels) / len(theirs), np.searchsorted(ours, levels) / len(ours)
    return list({0.0: 1.0, **dict(zip(alarms.round(5).tolist(), missed.round(5).tolist(), strict=True))}.items())
