"""Fits the weights of the comparison of words, on probes whose true record is known."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit, logsumexp, softmax

from inkmatch.cells import reading, terms
from inkmatch.records import Array
from inkmatch.search.linkage.scoring import Linker, Population, Weighted
from inkmatch.search.linkage.table import Table
from inkmatch.search.linkage.weights import Weights

_SHARES = ("elsewhere", "neighbour", "unrecorded", "unreported", "forward")
_NAMES = [name for name in asdict(Weights()) if name not in ("scale", "look", "even_look")]
_START = np.array([(logit if name in _SHARES else np.log)(getattr(Weights(), name)) for name in _NAMES])
RIVALS, STEP, ROUNDS = 30, 0.05, 3
PULL = 2.0
"""How strongly each weight is held to its default, which was set by reasoning: there are few true pairs."""
UNSCORED = -30.0


def table_of(cells: Sequence[str]) -> Table:
    rows = [
        (n, terms.terms_of(notes).to_bytes().decode()) for n, cell in enumerate(cells) for notes in reading.read(cell)
    ]
    return Table.parse(np.arange(len(rows)), np.array([n for n, _ in rows]), [line for _, line in rows])


@dataclass(frozen=True)
class Task:
    """Probe n is of the same person as record n, if it has a record at all."""

    probes: Table
    records: Table
    shape: tuple[int, int]
    weight: float = 1

    @classmethod
    def of(cls, probes: Sequence[str], records: Sequence[str], weight: float = 1) -> "Task":
        return cls(table_of(probes), table_of(records), (len(probes), len(records)), weight)

    def scores(self, weights: Weights) -> Array:
        linker = Linker(
            Weighted(self.probes, weights), Weighted(self.records, weights), Population(self.records, weights)
        )
        found = np.full(self.shape, UNSCORED)
        cells = np.ix_(self.probes.subject_ids, self.records.subject_ids)
        found[cells] = linker.subjects(linker.pairs(slice(0, len(self.probes))), self.probes.first_rows)
        return found


def _weights(values: Array) -> Weights:
    pairs = zip(_NAMES, values, strict=True)
    return Weights(**{name: round(float((expit if name in _SHARES else np.exp)(value)), 4) for name, value in pairs})


def _linearised(task: Task, values: Array, kept: Array) -> tuple[Array, Array]:
    """The scores of each probe's own record and its nearest rivals, and their slopes along each weight."""
    scores = task.scores(_weights(values))
    own_first = np.argsort(-(scores + 1e3 * np.eye(*scores.shape)), axis=1)[:, :RIVALS]

    def chosen(all_scores: Array) -> Array:
        return np.take_along_axis(all_scores, own_first, axis=1)[kept]

    moved = [chosen(task.scores(_weights(values + STEP * axis))) for axis in np.eye(len(values))]
    return chosen(scores), (np.stack(moved, axis=-1) - chosen(scores)[..., None]) / STEP


def _loss(scores: Array, nobody: float) -> tuple[float, Array]:
    """The cross-entropy of three choices, and its slope along each score and then along `nobody`.

    They are the own record among its rivals; the same with "nobody" on offer; and "nobody" when the record is absent.
    """
    offered = np.column_stack([scores, np.full(len(scores), nobody)])
    loss, slopes = 0.0, np.zeros_like(offered)
    for columns, right, weight in ((slice(0, -1), 0, 1), (slice(None), 0, 1), (slice(1, None), -1, 0.5)):
        loss += weight * (logsumexp(offered[:, columns], axis=1) - offered[:, right]).sum()
        slopes[:, columns] += weight * softmax(offered[:, columns], axis=1)
        slopes[:, right] -= weight
    return loss, slopes


def _improved(values: Array, tasks: Sequence[Task], linear: Sequence[tuple[Array, Array]]) -> Array:
    def objective(trial: Array) -> tuple[float, Array]:
        change, drift = trial[:-1], values + trial[:-1] - _START
        total, gradient = PULL * drift @ drift, np.append(2 * PULL * drift, 0)
        for task, (scores, along) in zip(tasks, linear, strict=True):
            loss, slopes = _loss(scores + along @ change, trial[-1] + 0.8 * np.log(task.shape[1]))
            total += task.weight * loss
            gradient += task.weight * np.append(np.einsum("ij,ijk->k", slopes[:, :-1], along), slopes[:, -1].sum())
        return total, gradient

    bounds = [(-0.7, 0.7)] * len(values) + [(-10, 10)]
    found: Array = minimize(objective, np.zeros(len(values) + 1), jac=True, method="L-BFGS-B", bounds=bounds).x
    return values + found[:-1]


def fit(tasks: Sequence[Task], kept: Callable[[Array], Array] = lambda numbers: numbers >= 0) -> Weights:
    """`kept` says which probes, by their numbers, may be used."""
    values = _START
    for _ in range(ROUNDS):
        values = _improved(values, tasks, [_linearised(task, values, kept(np.arange(task.shape[0]))) for task in tasks])
    return _weights(values)


def cross_validated(tasks: Sequence[Task], folds: int = 4) -> list[Array]:
    """Each task's scores, every probe's by weights that were fitted without it."""
    found = [np.zeros(task.shape) for task in tasks]
    for fold in range(folds):
        weights = fit(tasks, lambda numbers, fold=fold: numbers % folds != fold)  # type: ignore[misc]
        for scores, task in zip(found, tasks, strict=True):
            scores[fold::folds] = task.scores(weights)[fold::folds]
    return found
