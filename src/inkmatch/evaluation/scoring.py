"""Outcomes to figures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from inkmatch.evaluation import metrics
from inkmatch.evaluation.trials import DEPTH, Outcome


@dataclass(frozen=True)
class Rate:
    name: str
    events: int
    trials: int
    interval: tuple[float, float]

    @classmethod
    def of(cls, name: str, happened: Sequence[bool]) -> "Rate":
        return cls(name, sum(happened), len(happened), metrics.rate_interval(sum(happened), len(happened)))


@dataclass(frozen=True)
class Ranking:
    """One method on the probes of one experiment, or on one group of them."""

    experiment: str
    method: str
    group: str
    probes: int
    cmc: list[float]
    """Rank@1 to Rank@DEPTH."""
    rank_1_interval: tuple[float, float]
    mean_reciprocal_rank: float
    mate_strong: float
    failures: list[str]


def rankings(experiment: str, method: str, outcomes: Sequence[Outcome]) -> Iterator[Ranking]:
    mated = [outcome for outcome in outcomes if outcome.trial.mates]
    for group in ("all", *sorted({group for outcome in mated for group in outcome.trial.groups})) if mated else ():
        some = [outcome for outcome in mated if group in ("all", *outcome.trial.groups)]
        ranks, subjects = np.array([o.rank for o in some], float), np.array([o.trial.subject for o in some])
        worst = sorted((outcome for outcome in some if outcome.rank > 1), key=lambda outcome: -outcome.rank)
        yield Ranking(
            experiment,
            method,
            group,
            len(some),
            [float(metrics.hits(ranks, k).mean()) for k in range(1, DEPTH + 1)],
            metrics.interval(metrics.hits(ranks, 1), subjects),
            float(metrics.reciprocal(ranks).mean()),
            float(np.mean([outcome.mate_strong for outcome in some])),
            [f"{o.trial.id}: rank {o.rank:g}, first {o.first}" for o in worst] if group == "all" else [],
        )


def false_alarms(experiment: str, outcomes: Sequence[Outcome]) -> Iterator[Rate]:
    if alone := [outcome.other_strong for outcome in outcomes if not outcome.trial.mates]:
        yield Rate.of(f"Searches without a mate that show a strong candidate, {experiment}", alone)
