"""Every experiment of the accuracy page, on the public data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from inkmatch.records import Progress
from inkmatch.report.plots import Plot
from inkmatch.research import choices, detection, findings, locations, query_protocols, studios, suite
from inkmatch.research.figures import Figures, Table
from inkmatch.research.generated import Generated
from inkmatch.research.paper_protocols import PAPER_A, PaperProtocols
from inkmatch.research.photo_protocols import PhotoProtocols
from inkmatch.research.photo_sets import PhotoSets
from inkmatch.research.scoring import Rate
from inkmatch.research.trials import Experiment

Measures = dict[str, Callable[[], Iterable[Rate]]]


def _run(
    runner: suite.Suite, experiments: list[Experiment], measures: Measures, only: Sequence[str], methods: Sequence[str]
) -> Figures:
    wanted = suite.chosen([*(each.name for each in experiments), *measures], only)
    methods = choices.methods(methods, (), (), ()) if methods else ()
    runner.run(replace(each, methods=methods or each.methods) for each in experiments if each.name in wanted)
    runner.figures.rates += (rate for name, measure in measures.items() if name in wanted for rate in measure())
    found = findings.of(runner.runs)
    runner.figures.tables += (each for each in found if isinstance(each, Table))
    runner.figures.plots += (each for each in found if isinstance(each, Plot))
    return runner.finish()


def bivtatt(folder: Path, only: Sequence[str], methods: Sequence[str], out: Path, progress: Progress) -> Figures:
    """The photo experiments whose names match a pattern. Galleries are kept under `out` and reused."""
    experiments = list(PhotoProtocols(folder, out / "galleries", progress).experiments())
    return _run(suite.Suite(out, progress), experiments, {"detection": partial(detection.rates, folder)}, only, methods)


def everything(
    data: Path, only: Sequence[str], methods: Sequence[str], out: Path, resume: bool, progress: Progress
) -> Figures:
    """Those, and the ones with distractors, with words, sketches and faces, and from the papers."""
    work, generated = out / "galleries", Generated(data, out, progress)
    photos = PhotoProtocols(data / "bivtatt", work, progress)
    experiments = [
        *(replace(each, methods=PAPER_A) if each.name == "official" else each for each in photos.experiments()),
        *photos.among_distractors(partial(generated.manifest, "distractors")),
        *query_protocols.experiments(data, work, progress),
        *PaperProtocols(data, photos, generated, work, progress).experiments(),
    ]
    measures: Measures = {
        "detection": partial(detection.rates, data / "bivtatt"),
        "studios": partial(studios.rates, PhotoSets(data), out, progress),
        "c-order": partial(locations.rates, data / "bivtatt"),
    }
    return _run(suite.Suite(out, progress, resume), experiments, measures, only, methods)
