"""The experiments with words and sketches as probes."""

import csv
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from inkmatch.gallery.gallery import Gallery
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.probes import Probe
from inkmatch.records import Pixels, Progress
from inkmatch.research import alterations, trials
from inkmatch.research.bivtatt import Bivtatt
from inkmatch.research.datasets import FITTED_PAIRS, cufs, descriptions, pixels_of, places, qmul, sketches
from inkmatch.research.trials import Experiment, Trial
from inkmatch.synthetic import collection, designs, skin

STATEMENT = (
    "He left home in the spring and took the bus north. His mother still lives in the village near the river. "
    "She says he was tall and thin and wore a jacket. He worked as a mechanic for six years, and nobody has "
    "heard from him since then. We spoke for a long while at the office that day."
)


def _trial(subject: str, probe: Callable[[], Probe], *groups: str) -> Trial:
    return Trial(subject, subject, probe, frozenset([subject]), groups=groups)


def _on_paper(path: Path) -> Probe:
    return Probe(sketch=PhotoFile.of(alterations.on_paper(pixels_of(path), np.random.default_rng(int(path.stem)))))


def _tattoos(data: Path, work: Path, progress: Progress) -> Iterator[Experiment]:
    where = places(data / "bivtatt")
    rows = [
        {
            "photo": image.path.resolve(),
            "subject": image.subject,
            "location": where[image.subject]["enrolled"],
        }
        for image in Bivtatt(data / "bivtatt").originals
    ]
    gallery = partial(trials.enrolled, work / "subjects", rows, progress, lettering=True)
    said = descriptions(data)
    for language in ("english", "spanish"):
        yield Experiment(language, gallery, [_trial(s, partial(Probe, text=row[language])) for s, row in said.items()])
        placed = [
            _trial(s, partial(Probe, text=row[language], location=where[s]["reported"])) for s, row in said.items()
        ]
        yield Experiment(f"{language}-with-location", gallery, placed)
    buried = [_trial(s, partial(Probe, text=f"{STATEMENT} {row['english']}")) for s, row in said.items()]
    yield Experiment("english-in-a-statement", gallery, buried)
    lettered = [_trial(s, partial(Probe, lettering=row["lettering"])) for s, row in said.items() if row["lettering"]]
    yield Experiment("lettering", gallery, lettered)
    drawn = sketches(data)
    yield Experiment("sketch", gallery, [_trial(path.stem, partial(Probe, sketch=path)) for path in drawn])
    yield Experiment("sketch-on-paper", gallery, [_trial(path.stem, partial(_on_paper, path)) for path in drawn])
    both = [_trial(path.stem, partial(Probe, sketch=path, text=said[path.stem]["spanish"])) for path in drawn]
    yield Experiment("sketch-with-spanish", gallery, both)


def _relatives(data: Path, work: Path, progress: Progress) -> Iterator[Experiment]:
    """Relatives' words against the TSSD photos, among BIVTatt's."""
    if not (data / "tssd").is_dir():
        return
    with (data / "observers" / "tattoos.csv").open(encoding="utf-8", newline="") as file:
        said = {row["photo"]: row for row in csv.DictReader(file)}
    rows = [{"photo": (data / "tssd" / name).resolve(), "subject": name} for name in said]
    rows += [{"photo": image.path.resolve(), "subject": image.subject} for image in Bivtatt(data / "bivtatt").originals]
    gallery = partial(trials.enrolled, work / "relatives", rows, progress)
    for language in ("english", "spanish"):
        words = [_trial(name, partial(Probe, text=row[f"family_{language}"])) for name, row in said.items()]
        yield Experiment(f"relatives-{language}", gallery, words)


def _lettered_photo(number: int, text: str) -> Pixels:
    rng = np.random.default_rng(number)
    design = designs.compose(rng, text=text) if number % 2 else designs.lettered(rng, text)
    degrees = rng.uniform(0, 360) if number % 3 == 0 else rng.normal(0, 10)
    return skin.tattoo(rng, skin.limb(rng, rng.random()), design, (240, 320), rng.uniform(260, 340), degrees)[0]


def _synthetic_lettering(work: Path, progress: Progress) -> Experiment:
    rng = np.random.default_rng(0)
    names = [collection.invented_name(rng) for _ in range(200)]
    texts = [f"{name} {rng.integers(1950, 2025)}" if n % 4 == 0 else name for n, name in enumerate(names)]

    def gallery() -> Gallery:
        photos = (
            trials.saved(work / "lettering" / f"{n}.png", partial(_lettered_photo, n, t)) for n, t in enumerate(texts)
        )
        rows = [{"photo": photo, "subject": n} for n, photo in enumerate(photos)]
        return trials.enrolled(work / "lettering", rows, progress, lettering=True)

    return Experiment(
        "lettering-synthetic",
        gallery,
        [_trial(str(n), partial(Probe, lettering=t)) for n, t in enumerate(texts)],
    )


def _moved(path: Path, seed: int) -> Pixels:
    """Shifted, scaled and padded by chance, as a booking photo or a scan would be."""
    rng = np.random.default_rng(seed)
    pixels = alterations.reduced(pixels_of(path), int(rng.uniform(180, 400)))
    margins = (rng.uniform(0, 0.4, (2, 2)) * max(pixels.shape)).astype(int).tolist()
    return np.pad(pixels, [*margins, (0, 0)], constant_values=int(rng.uniform(120, 255)))


def faces(
    name: str, pairs: Sequence[tuple[Path, Path]], work: Path, progress: Progress, moved: bool = False
) -> Experiment:
    def file(path: Path, seed: int) -> Path:
        return trials.saved(work / name / f"{seed}.png", partial(_moved, path, seed)) if moved else path.resolve()

    def gallery() -> Gallery:
        rows = [{"photo": file(photo, 2 * n), "subject": n} for n, (photo, _) in enumerate(pairs)]
        return trials.enrolled(work / name, rows, progress, faces=True)

    def probe(number: int) -> Probe:
        return Probe(face_sketch=file(pairs[number][1], 2 * number + 1))

    return Experiment(
        name, gallery, [_trial(str(n), partial(probe, n), *["held out"] * (n % 2)) for n in range(len(pairs))]
    )


def experiments(data: Path, work: Path, progress: Progress) -> Iterator[Experiment]:
    yield from _tattoos(data, work, progress)
    yield from _relatives(data, work, progress)
    yield _synthetic_lettering(work, progress)
    for kind, start in (("shoes", FITTED_PAIRS), ("shoes", FITTED_PAIRS + 100), ("chairs", FITTED_PAIRS)):
        pairs, name = qmul(data, kind)[start : start + 100], f"qmul-{kind}-{start // 100}"
        rows = [{"photo": photo.resolve(), "subject": photo.stem} for photo, _ in pairs]
        gallery = partial(trials.enrolled, work / name, rows, progress, cropped=True)
        yield Experiment(name, gallery, [_trial(photo.stem, partial(Probe, sketch=sketch)) for photo, sketch in pairs])
    yield from (faces(name, cufs(data), work, progress, name != "cufs") for name in ("cufs", "cufs-moved"))
