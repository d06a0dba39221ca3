"""The worst failures of a run, as small pictures."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

from inkmatch.errors import InputError
from inkmatch.gallery.gallery import Gallery
from inkmatch.ink import rendering
from inkmatch.intake.photo import PhotoFile
from inkmatch.records import Box
from inkmatch.research.trials import Outcome, Trial

SHOWN, SIDE = 4, 160


@dataclass(frozen=True)
class Tile:
    caption: str
    jpeg: str = ""
    """In base 64; empty for what is only words."""


def _tile(caption: str, file: PhotoFile, page: int | None = None, box: Box | None = None) -> Tile:
    picture = file.picture(page)
    pixels = rendering.fitted(picture, file.box_in(picture, box) if box else picture.frame, SIDE)
    return Tile(caption, base64.b64encode(rendering.encoded(pixels)).decode())


def _probe(trial: Trial) -> Tile:
    try:
        evidence = trial.probe().read()
        notes, box = evidence.notes, next(iter(evidence.boxes[0] if evidence.boxes else ()), None)
        caption = " ".join([f"Probe {trial.id}", notes.description, notes.lettering, notes.location])[:400].strip()
        return _tile(caption, evidence.files[0], None, box) if evidence.files else Tile(caption)
    except InputError as error:
        return Tile(f"Probe {trial.id}: {error.cause}")


def _enrolled(gallery: Gallery, what: str, subject: str, wanted: int | None, trial: Trial) -> Tile:
    pictured = [
        each for each in gallery.subject(subject).tattoos if each.photo and each.id not in trial.exclude_tattoos
    ]
    if not pictured:
        return Tile(f"{what}: {subject}, without a photo")
    tattoo, file = gallery.photo(min(pictured, key=lambda each: each.id != wanted).id)
    return _tile(f"{what}: {subject}", file, tattoo.photo.page if tattoo.photo else None, tattoo.box)


def worst(gallery: Gallery, trials: Sequence[Trial], outcomes: Sequence[Outcome]) -> list[list[Tile]]:
    """A row for each: wrong strong leads first, then the mates furthest down."""
    failed = [
        (trial, each)
        for trial, each in zip(trials, outcomes, strict=True)
        if (each.rank > 1 if each.mated else each.other and each.other.strong)
    ]
    failed.sort(key=lambda pair: (not (pair[1].other and pair[1].other.strong), -pair[1].rank))
    rows = []
    for trial, each in failed[:SHOWN]:
        row = [_probe(trial)]
        if each.other:
            what = f"Wrong{' and strong' * each.other.strong}, at {each.other.score:.2f}"
            row.append(_enrolled(gallery, what, each.other.subject, each.other.tattoo, trial))
        if each.mate:
            what = f"Mate, rank {each.rank:g} at {each.mate.score:.2f}"
            row.append(_enrolled(gallery, what, each.mate.subject, each.mate.tattoo, trial))
        elif trial.mates:
            row.append(_enrolled(gallery, "Mate, not found", min(trial.mates), None, trial))
        rows.append(row)
    return rows
