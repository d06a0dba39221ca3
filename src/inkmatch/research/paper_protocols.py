"""The three papers' experiments, on the data that we have, each beside the default."""

import csv
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from inkmatch.gallery.gallery import Gallery
from inkmatch.intake.probes import Probe
from inkmatch.records import Pixels, Progress
from inkmatch.research import alterations, query_protocols, trials
from inkmatch.research.bivtatt import Image
from inkmatch.research.datasets import cufs, descriptions, sketches
from inkmatch.research.generated import SETS, TRAINED, UNTRAINED, Generated
from inkmatch.research.papers.methods import Method
from inkmatch.research.photo_protocols import PhotoProtocols, altered
from inkmatch.research.trials import Experiment, Trial
from inkmatch.synthetic import collection, designs, skin

PAPER_A = ("default", "global", "local", "combined")
SKETCHIFIED = ("default", "global", "pencil", "marker")
COVERED = range(10, 90, 10)
ABSTRACT = ("10", "17", "20", "23")
"""Of the subjects with a mate, those whose tattoo is a pattern and no figure; model-labelled. None is lettering."""
PROMPTS = (1, 2, 3)
TATTOO_VISUALS, FACE_VISUALS = ("siglip", "resnet", "resnet-wap", TRAINED), ("dinov2", "resnet")
LETTERED = 40


def fusions(visuals: Sequence[str]) -> list[str]:
    """Paper B's grid: each visual feature and each prompt, alone and fused."""
    methods = [Method("global", visual) for visual in visuals] + [Method("caption", prompt=p) for p in PROMPTS]
    return ["default", *map(str, methods + [Method("product", v, prompt=p) for v in visuals for p in PROMPTS])]


def _as_enrolled(image: Image, location: str = "") -> Probe:
    """The same file and box as in the gallery, whose costly features then serve the probe too."""
    return Probe(image.path, box=image.boxes()[0], location=location)


def _lettered_view(number: int, view: int) -> Pixels:
    rng = np.random.default_rng([4, number])
    design, tone = designs.lettered(rng, collection.invented_name(rng)), rng.random()
    pixels, box = skin.view(np.random.default_rng([4, number, view]), design, tone)
    return pixels[box.grown(0.15).clipped(*pixels.shape[1::-1]).slices]


class PaperProtocols:
    def __init__(
        self, data: Path, photos: PhotoProtocols, generated: Generated, work: Path, progress: Progress
    ) -> None:
        self._data, self._photos, self._generated, self._work, self._progress = data, photos, generated, work, progress

    def _with_templates(self, gallery: Callable[[], Gallery]) -> Gallery:
        self._generated.register_templates()
        return gallery()

    def _about(self, subject: str, probe: Probe) -> Trial:
        mates = frozenset(each.original for each in self._photos.data.originals if each.subject == subject)
        return Trial(subject, subject, partial(replace, probe), mates)

    def _lettered(self) -> Experiment:
        def view(number: int, view: int) -> Path:
            return trials.saved(self._work / "lettered" / f"{number}-{view}.png", partial(_lettered_view, number, view))

        def gallery() -> Gallery:
            rows = [{"photo": view(number, 0), "subject": number} for number in range(LETTERED)]
            return trials.enrolled(self._work / "lettered", rows, self._progress, cropped=True)

        def probe(number: int) -> Probe:
            return Probe(view(number, 1), cropped=True)

        found = [Trial(str(n), str(n), partial(probe, n), frozenset([str(n)])) for n in range(LETTERED)]
        return Experiment("a-sketchified-lettering", gallery, found, SKETCHIFIED)

    def _paper_a(self) -> Iterator[Experiment]:
        photos, sides = self._photos, alterations.SIDES
        for percent in COVERED:
            makers = [altered(partial(alterations.blacked_out, share=percent / 100, side=side)) for side in sides]
            found = [t for n, image in enumerate(photos.mated) for t in photos.trials([image], makers[n % len(sides)])]
            ungrouped = [replace(trial, groups=()) for trial in found]
            yield Experiment(f"a-covered-{percent}", photos.crops, ungrouped, (*PAPER_A, "adaptive"))
        found = photos.trials(photos.mated, _as_enrolled)
        grouped = [replace(trial, groups=("abstract",) * (trial.subject in ABSTRACT)) for trial in found]
        yield Experiment("a-photos", photos.crops, grouped, (*PAPER_A, "pencil", "marker"))
        yield self._lettered()

    def _paper_b(self) -> Iterator[Experiment]:
        photos, gallery = self._photos, partial(self._with_templates, self._photos.crops)
        found = [replace(trial, groups=()) for trial in photos.trials(photos.mated, _as_enrolled)]
        yield Experiment("b-photo", gallery, found, [*fusions(TATTOO_VISUALS), f"global:visual={UNTRAINED}"])
        said = descriptions(self._data)
        for language, encoders in (("english", ("mpnet", "minilm")), ("spanish", ("minilm",))):
            methods = [str(Method("caption", prompt=p, encoder=encoder)) for encoder in encoders for p in PROMPTS]
            found = [self._about(subject, Probe(text=row[language])) for subject, row in said.items()]
            yield Experiment(f"b-{language}", photos.crops, found, ["default", *methods])
        found = [self._about(path.stem, Probe(sketch=path)) for path in sketches(self._data)]
        yield Experiment("b-sketch", gallery, found, [*fusions(TATTOO_VISUALS), f"global:visual={UNTRAINED}", "pencil"])
        faces = query_protocols.faces("b-face", cufs(self._data)[1::2], self._work, self._progress)
        yield replace(faces, trials=[replace(each, groups=()) for each in faces.trials], methods=fusions(FACE_VISUALS))

    def _paper_c(self) -> Iterator[Experiment]:
        photos = self._photos
        for column in ("enrolled", "reported"):
            places = {subject: row[column] for subject, row in photos.places.items() if row[column]}
            found = [
                replace(trial, groups=())
                for image in photos.mated
                if image.subject in places
                for trial in photos.trials([image], partial(_as_enrolled, location=places[image.subject]))
            ]
            methods = ("default", "sift", "sift:keep=0.4")
            yield Experiment(f"c-sift-{column}", photos.crops, found, methods, len(photos.data.originals))
        found = [self._about(subject, Probe(location=place)) for subject, place in places.items()]
        yield Experiment("c-location", photos.crops, found, ("default", "location"))

    def _template(self) -> Experiment:
        """Tattoos that share no motif with those trained on. The first view is enrolled, and the second searches."""

        def views(view: int) -> list[dict[str, str]]:
            with (manifest := self._generated.manifest("unseen")).open(encoding="utf-8", newline="") as file:
                rows = list(csv.DictReader(file))[view::2]
            return [
                {"photo": str(manifest.resolve().parent / r["photo"]), "subject": str(n), "box": r["box"]}
                for n, r in enumerate(rows)
            ]

        def probe(number: int) -> Probe:
            return Probe((row := views(1)[number])["photo"], box=row["box"])

        gallery = partial(
            self._with_templates, lambda: trials.enrolled(self._work / "unseen", views(0), self._progress)
        )
        found = [Trial(str(n), str(n), partial(probe, n), frozenset([str(n)])) for n in range(SETS["unseen"][0])]
        methods = [*(f"global:visual={name}" for name in (UNTRAINED, TRAINED)), "global", "default"]
        return Experiment("template-unseen", gallery, found, methods)

    def experiments(self) -> Iterator[Experiment]:
        yield from (*self._paper_a(), *self._paper_b(), *self._paper_c(), self._template())
