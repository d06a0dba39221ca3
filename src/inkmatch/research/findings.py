"""The papers' own tables and plots, drawn from the runs of their experiments."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.stats import wilcoxon

from inkmatch.report.plots import Plot
from inkmatch.research import metrics, paper_protocols
from inkmatch.research.figures import Table
from inkmatch.research.papers.methods import Method
from inkmatch.research.scoring import ranks_of
from inkmatch.research.suite import Runs
from inkmatch.research.trials import Outcome

THRESHOLDS = (0, 2, 4, 6, 8, 10, 12, 16, 20, 30, 1000)
SIDE_BY_SIDE = {
    "Photo, official protocol": ("official",),
    "Photo, untransformed": ("a-photos", "b-photo", "c-sift-enrolled"),
    "Photo, 70% covered": ("a-covered-70",),
    "Description, English": ("b-english",),
    "Description, Spanish": ("b-spanish",),
    "Sketch": ("b-sketch",),
    "Face sketch": ("b-face",),
    "Location alone": ("c-location",),
}
"""The experiments of each row have the same gallery and probes. The default's figure is the first's."""


def _errors(outcomes: Sequence[Outcome]) -> int:
    return int((ranks_of(outcomes) > 1).sum())


def _first(outcomes: Sequence[Outcome]) -> float:
    return float(metrics.hits(ranks_of(outcomes), 1).mean())


def _side_by_side(runs: Runs) -> Iterator[Table]:
    rows = []
    for kind, names in SIDE_BY_SIDE.items():
        theirs = [(_errors(found), m) for name in names for m, found in runs.get(name, {}).items() if m != "default"]
        if theirs and (default := runs.get(names[0], {}).get("default")):
            ours, (fewest, best) = _errors(default), min(theirs, key=lambda each: each[0])
            rows.append([kind, str(len(default)), str(ours), str(fewest), best, "yes" if 2 * ours <= fewest else "no"])
    if rows:
        yield Table(
            "Rank-1 errors", ["Probe", "Probes", "Default", "Best paper method", "Which", "Half or fewer"], rows
        )


def _two_scores(runs: Runs) -> Iterator[Table | Plot]:
    if not {"local", "global"} <= set(official := runs.get("official", {})):
        return
    pairs = list(zip(official["local"], official["global"], strict=True))
    swept = [_first([near if near.best_score >= level else whole for near, whole in pairs]) for level in THRESHOLDS]
    yield Table(
        "A: rank-1 of combined, by threshold",
        ["Threshold", *map(str, THRESHOLDS)],
        [["Rank-1", *(f"{v:.3f}" for v in swept)]],
    )
    yield Plot(
        "A: combined, by threshold",
        "Threshold",
        "Rank-1",
        {"combined": list(zip(THRESHOLDS[:-1], swept, strict=False))},
    )
    points: dict[str, list[tuple[float, float]]] = {
        "equal ranks": [],
        "local ranks better": [],
        "global ranks better": [],
    }
    for near, whole in pairs:
        winner = (
            "equal ranks"
            if near.rank == whole.rank
            else f"{'local' if near.rank < whole.rank else 'global'} ranks better"
        )
        if np.isfinite([whole.best_score, near.best_score]).all():
            points[winner].append((whole.best_score, near.best_score))
    yield Plot("A: the two scores of each probe", "Best global score", "Best local score", points, "scatter")
    counts = [
        [name, *(str(sum((y >= Method.threshold) == above for _, y in each)) for above in (False, True))]
        for name, each in points.items()
    ]
    yield Table("A: probes, by their best local score", ["", "Under 8", "8 or more"], counts)


def _occlusion(runs: Runs) -> Iterator[Table | Plot]:
    curves: dict[str, list[tuple[float, float]]] = {}
    for percent in paper_protocols.COVERED:
        for method, outcomes in runs.get(f"a-covered-{percent}", {}).items():
            curves.setdefault(method, []).append((percent, _first(outcomes)))
    if curves:
        header = ["Covered", *(f"{percent}%" for percent, _ in next(iter(curves.values())))]
        yield Table("A: rank-1, by cover", header, [[name, *(f"{y:.3f}" for _, y in c)] for name, c in curves.items()])
        yield Plot("A: occlusion", "Share of the probe blacked out (%)", "Rank-1", curves)


def _fusions(runs: Runs) -> Iterator[Table]:
    def cell(name: str, method: Method) -> str:
        return f"{_first(runs[name][str(method)]):.3f}" if str(method) in runs[name] else ""

    prompts, rows = paper_protocols.PROMPTS, []
    for name in (name for name in ("b-photo", "b-english", "b-spanish", "b-sketch", "b-face") if name in runs):
        for encoder in ("mpnet", "minilm"):
            rows.append(
                [
                    name,
                    f"none ({encoder})",
                    "",
                    *(cell(name, Method("caption", prompt=p, encoder=encoder)) for p in prompts),
                ]
            )
        for visual in dict.fromkeys((*paper_protocols.FACE_VISUALS, *paper_protocols.TATTOO_VISUALS)):
            fused = (cell(name, Method("product", visual, prompt=p)) for p in prompts)
            rows.append([name, visual, cell(name, Method("global", visual)), *fused])
    if rows := [row for row in rows if any(row[2:])]:
        yield Table(
            "B: rank-1, by visual feature and prompt",
            ["Probe", "Visual", "No caption", *(f"Prompt {p}" for p in prompts)],
            rows,
        )


def _pruning(runs: Runs) -> Iterator[Table]:
    rows = []
    for name in (name for name in runs if name.startswith("c-sift") and {"sift", "sift:keep=0.4"} <= set(runs[name])):
        whole, pruned = ranks_of(runs[name]["sift"]), ranks_of(runs[name]["sift:keep=0.4"])
        lost = int(np.isinf(pruned).sum())
        # A mate that was pruned away ranks after every other.
        last = max(whole[np.isfinite(whole)].max(initial=1), pruned[np.isfinite(pruned)].max(initial=1)) + 1
        gains = np.minimum(whole, last) - np.minimum(pruned, last)
        firsts = (f"{metrics.hits(ranks, 1).mean():.3f}" for ranks in (whole, pruned))
        p = wilcoxon(gains).pvalue if gains.any() else 1
        rows.append(
            [name, str(len(gains)), *firsts, str((gains > 0).sum()), str((gains < 0).sum()), str(lost), f"{p:.4f}"]
        )
    if rows:
        header = [
            "Experiment",
            "Probes",
            "Rank-1, whole",
            "Rank-1, pruned",
            "Rose",
            "Fell",
            "Pruned away",
            "Wilcoxon p",
        ]
        yield Table("C: SIFT with 60% of the gallery pruned", header, rows)


def of(runs: Runs) -> list[Table | Plot]:
    return [each for part in (_side_by_side, _two_scores, _occlusion, _fusions, _pruning) for each in part(runs)]
