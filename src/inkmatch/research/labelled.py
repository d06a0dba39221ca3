"""Evaluation on a laboratory's own data: a labelled manifest, or a folder for each tattoo."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from inkmatch.errors import InputError, UsageError
from inkmatch.gallery.gallery import Gallery
from inkmatch.intake import probes as probe_tables
from inkmatch.intake import sources
from inkmatch.intake.photo import PhotoFile
from inkmatch.intake.probes import Probe
from inkmatch.records import Progress, Subject, Tattoo, no_progress
from inkmatch.research import choices
from inkmatch.research.figures import Figures
from inkmatch.research.suite import Suite
from inkmatch.research.trials import Experiment, Trial
from inkmatch.store.store import Location
from inkmatch.text import folded

Kind = Literal["photo", "sketch", "face-sketch"]
Labelled = tuple[str, Trial, Mapping[str, str]]
"""The kind of evidence, the trial, and the columns by which it may be split."""
_EVIDENCE = ("photo", "sketch", "text", "lettering", "face_sketch", "location")


def _folder(source: Path, out: Path, cropped: bool, faces: bool) -> Path:
    """Where the source's gallery is cached. Any change to its rows or files makes it another."""
    digest = hashlib.sha256(repr((cropped, faces)).encode())
    for entry in sources.read([source.resolve()], sources.Options(subject_from_folder=True)).entries:
        state = entry.path.stat() if entry.path and entry.path.is_file() else None
        digest.update(ascii((entry, state and (state.st_size, state.st_mtime_ns))).encode())
    return out / "galleries" / digest.hexdigest()[:16]


def _columns(subject: Subject, tattoos: Sequence[Tattoo]) -> dict[str, str]:
    columns = {"collection": subject.collection, **subject.fields}
    for tattoo in tattoos:
        columns |= subject.tattoo_fields.get(tattoo.id, {})
        columns |= {"location": tattoo.notes.location} if tattoo.notes.location else {}
    return columns


def _own_photo(folder: Path, tattoos: Sequence[Tattoo]) -> Probe:
    with Gallery.open(folder) as gallery:
        (tattoo, file), boxes = gallery.photo(tattoos[0].id), [each.box for each in tattoos if each.box]
    if tattoo.photo and len(file.pages()) > 1:
        picture = file.picture(tattoo.photo.page)
        file = PhotoFile.of(picture.crop(picture.frame, max(picture.frame)))
    return Probe(file, boxes=[boxes] if tattoo.box_source == "given" else ())


def _each_photo(folder: Path, subjects: Mapping[str, Subject]) -> Iterator[Labelled]:
    """Every photo searches the others. Copies of its file are left out with it."""
    by_file = defaultdict(list)
    for tattoo in (each for subject in subjects.values() for each in subject.tattoos):
        if tattoo.photo and not tattoo.photo.face:
            by_file[tattoo.photo.sha256, tattoo.photo.page].append(tattoo)
    for copies in by_file.values():
        own = [each for each in copies if each.photo == copies[0].photo]
        subject, left_out = subjects[own[0].subject], tuple(each.id for each in copies)
        mated = any(each.photo and not each.photo.face and each.id not in left_out for each in subject.tattoos)
        assert own[0].photo
        trial = Trial(
            own[0].photo.name,
            subject.name,
            partial(_own_photo, folder, own),
            frozenset([subject.name] * mated),
            exclude=() if mated else (subject.name,),
            exclude_tattoos=left_out,
        )
        yield "photo", trial, _columns(subject, own)


def _given(
    source: Path, kind: Kind, cropped: bool, subjects: Mapping[str, Subject], refused: list[str]
) -> Iterator[Labelled]:
    """A probe whose subject is not in the gallery is a search without a mate."""
    spellings = {folded(name): name for name in subjects}
    for name, probe, cells in probe_tables.labelled(source, kind.replace("-", "_"), cropped):
        try:
            if isinstance(probe, InputError):
                raise probe
            probe.read()
            if (who := cells.get("subject", "")) not in subjects and folded(who) in spellings:
                raise UsageError(f"its subject {who!r} is spelt {spellings[folded(who)]!r} in the gallery")
        except (InputError, UsageError) as error:
            refused.append(f"Refused the probe {name}: {error}")
            continue
        known = subjects.get(who)
        trial = Trial(name, who or name, partial(replace, probe), frozenset([who] * bool(known)))
        evidence = " and ".join(each.replace("_", " ") for each in _EVIDENCE if getattr(probe, each))
        yield evidence, trial, {**(_columns(known, known.tattoos) if known else {}), **cells}


def _by_kind(found: Sequence[Labelled], split: Sequence[str]) -> dict[str, list[Trial]]:
    names = {folded(name): name for *_, columns in found for name in columns}
    if unknown := [name for name in split if folded(name) not in names]:
        raise UsageError(f"there is no column {unknown[0]!r} to split by; there are: {', '.join(names.values())}")
    kinds, spellings = defaultdict(list), dict[str, str]()
    for kind, trial, columns in found:
        values = {folded(name): value for name, value in columns.items()}
        groups = (f"{name}={values.get(folded(name), '(empty)')}" for name in split)
        kinds[kind].append(replace(trial, groups=tuple(spellings.setdefault(g.casefold(), g) for g in groups)))
    return kinds


def evaluate(
    source: Location,
    probes: Location | None = None,
    *,
    kind: Kind = "photo",
    method: Sequence[str] = (),
    visual: Sequence[str | Path] = (),
    captioner: Sequence[str] = (),
    prompt: Sequence[int] = (),
    split: Sequence[str] = (),
    cropped: bool = False,
    faces: bool = False,
    out: Location = "evaluation",
    progress: Progress = no_progress,
) -> Figures:
    """Enrol `source` under `out`, search it with `probes` or else with each of its photos, and write the report."""
    source, out, methods = Path(source), Path(out), choices.methods(method, visual, captioner, prompt)
    for given in (source, Path(probes or source)):
        if not given.exists():
            raise InputError(str(given), "there is no such file or folder")
        if out.resolve().is_relative_to(given.resolve()):
            raise UsageError(f"{out} lies inside {given}; name another folder with --out")
    suite, faces = Suite(out, progress), faces or kind == "face-sketch"
    with Gallery.open(folder := _folder(source, out, cropped, faces), create=True) as gallery:
        gallery.reindex(lettering=False, progress=progress)
        report = gallery.enroll(
            source, subject_from_folder=True, cropped=cropped, faces=faces, lettering=bool(probes), progress=progress
        )
        subjects = {subject.name: subject for subject in gallery.subjects()}
    refused = suite.figures.refused
    refused += [f"Refused {each.source}: {each.cause}" for each in report.refused]
    found = list(_given(Path(probes), kind, cropped, subjects, refused) if probes else _each_photo(folder, subjects))
    if not any(trial.mates for _, trial, _ in found):
        remedy = "name each probe's subject as the gallery does" if probes else "give a subject two photos, or --probes"
        raise UsageError(f"no probe has a mate in the gallery; {remedy}. {''.join(refused[:1])}".strip())
    opened = partial(Gallery.open, folder)
    suite.run(Experiment(name, opened, trials, methods) for name, trials in _by_kind(found, split).items())
    if not suite.figures.rankings:
        raise UsageError((suite.figures.notes or refused)[-1])
    return suite.finish()
