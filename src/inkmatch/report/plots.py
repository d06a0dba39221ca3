"""Plots of accuracy."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure


def cmc(curves: Mapping[str, Sequence[float]], path: Path) -> None:
    """The share of mates found within each rank."""
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for number, (name, curve) in enumerate(curves.items()):
        axes.plot(range(1, len(curve) + 1), curve, ("-", "--", ":")[number // 10 % 3], marker=".", label=name)
    axes.set(
        xlabel="Rank",
        ylabel="Mates found",
        xticks=[1, 5, 10, 15, 20],
        title="Cumulative match characteristic",
    )
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right upper", fontsize="small", frameon=False)
    figure.savefig(path, dpi=120)


def misses(right: Sequence[float], wrong: Sequence[float], marks: Mapping[str, float], path: Path) -> None:
    """Mates missed against searches without a mate that raise an alarm, as the threshold moves."""

    def point(level: float) -> tuple[float, float]:
        return 100 * float(np.mean(np.array(wrong) >= level)), 100 * float(np.mean(np.array(right) < level))

    figure = Figure(figsize=(6, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.plot(*zip(*map(point, sorted([*right, *wrong])), strict=True), drawstyle="steps-post", clip_on=False)
    for name, level in marks.items():
        axes.plot(*point(level), "o", label=f"{name}: {level:.1f} points", clip_on=False)
    axes.set_xscale("symlog", linthresh=1)
    axes.set(
        xlabel="Searches without a mate that raise an alarm (%)",
        ylabel="Mates missed (%)",
        xlim=(0, 100),
        ylim=(0, 100),
    )
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=120)
