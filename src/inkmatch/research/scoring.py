"""Outcomes to figures."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from inkmatch.records import Array
from inkmatch.report import plots
from inkmatch.research import metrics
from inkmatch.research.papers.methods import Method
from inkmatch.research.trials import DEPTH, Outcome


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
    reciprocal_rank_interval: tuple[float, float]
    mate_strong: float
    misses: list[tuple[float, float]]
    """The shares of false alarms and of missed mates, as a threshold on the score falls."""
    failures: list[str]


@dataclass(frozen=True)
class Difference:
    """A method less another, on the same probes."""

    experiment: str
    method: str
    against: str
    metric: str
    difference: float
    interval: tuple[float, float]
    p: float
    adjusted_p: float = 1
    """By Benjamini-Hochberg, among the experiment's differences in this metric."""


def _groups(outcomes: Sequence[Outcome]) -> Iterator[tuple[str, list[Outcome]]]:
    for group in ("all", *sorted({group for each in outcomes for group in each.groups})) if outcomes else ():
        yield group, [each for each in outcomes if group in ("all", *each.groups)]


def ranks_of(outcomes: Sequence[Outcome]) -> Array:
    return np.array([each.rank for each in outcomes if each.mated], float)


def _subjects(outcomes: Sequence[Outcome]) -> Array:
    return np.array([each.subject for each in outcomes if each.mated])


def rankings(experiment: str, method: str, outcomes: Sequence[Outcome]) -> Iterator[Ranking]:
    for group, some in _groups(outcomes):
        if not (mated := [each for each in some if each.mated]):
            continue
        ranks, subjects = ranks_of(some), _subjects(some)
        right, wrong = [each.mate for each in mated], [each.other for each in some]
        worst = sorted((each for each in mated if each.rank > 1 and group == "all"), key=lambda each: -each.rank)
        yield Ranking(
            experiment,
            method,
            group,
            len(mated),
            [float(metrics.hits(ranks, k).mean()) for k in range(1, DEPTH + 1)],
            metrics.interval(metrics.hits(ranks, 1), subjects),
            float(metrics.reciprocal(ranks).mean()),
            metrics.interval(metrics.reciprocal(ranks), subjects),
            float(np.mean([bool(each and each.strong) for each in right])),
            plots.misses(*([each.score if each else -math.inf for each in side] for side in (right, wrong))),
            [f"{o.id}: {o.refusal or f'rank {o.rank:g}, first {o.other and o.other.subject}'}" for o in worst],
        )


def false_alarms(experiment: str, outcomes: Sequence[Outcome]) -> Iterator[Rate]:
    for group, alone in _groups([each for each in outcomes if not each.mated]):
        name = f"Searches without a mate that show a strong candidate, {experiment}, {group}".removesuffix(", all")
        yield Rate.of(name, [bool(each.other and each.other.strong) for each in alone])


def _simpler(method: str) -> str:
    """What a method adds to: a fusion or a sketchification to its visual feature alone, pruning to none."""
    parsed = Method.parse(method)
    if parsed.name in ("product", "combined", "adaptive", "pencil", "marker"):
        return str(Method("global", parsed.visual))
    return str(replace(parsed, keep=1.0, encoder=Method.encoder))


def differences(experiment: str, runs: Mapping[str, Sequence[Outcome]]) -> Iterator[Difference]:
    """Each method against the first, and against the simpler one that it adds to."""
    pairs = [
        (method, other)
        for method in list(runs)[1:]
        for other in dict.fromkeys([next(iter(runs)), _simpler(method)])
        if other in runs and other != method and len(ranks_of(runs[method]))
    ]
    for metric, measure in (("Rank-1", lambda ranks: metrics.hits(ranks, 1)), ("MRR", metrics.reciprocal)):
        found = []
        for method, other in pairs:
            gains, subjects = measure(ranks_of(runs[method])) - measure(ranks_of(runs[other])), _subjects(runs[method])
            spread, p = metrics.interval(gains, subjects), metrics.paired_p(gains, subjects)
            found.append(Difference(experiment, method, other, metric, float(gains.mean()), spread, p))
        for each, adjusted in zip(found, metrics.benjamini_hochberg([each.p for each in found]), strict=True):
            yield replace(each, adjusted_p=adjusted)
