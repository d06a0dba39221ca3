"""Accuracy on two registers of the same people, beside word overlap and paper B's sentence vectors."""

import csv
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import sparse

from inkmatch.errors import InputError, ModelError, UsageError
from inkmatch.gallery.gallery import Gallery
from inkmatch.intake import table
from inkmatch.intake.files import File
from inkmatch.records import Array, Progress
from inkmatch.research.models.sentences import Sentences
from inkmatch.text import folded, words

PARTICULARS = ("sex", "age", "last_seen", "found")
DEPTH = 20


@dataclass(frozen=True)
class Row:
    person: str | None
    """What the rows of one person have in common in both registers."""
    description: str
    particulars: Mapping[str, str]


@dataclass(frozen=True)
class Ranking:
    method: str
    rank_1: float
    rank_5: float
    found: float | None = None
    """The share of searches in which the true record is `possible`."""
    false_alarms: float | None = None
    """The share in which a wrong one is."""
    false_alarms_without_record: float | None = None
    """The same, when the true records are not there."""


@dataclass(frozen=True)
class Inbox:
    """Of a cross-match with sex, age and dates."""

    leads: int
    true: int


@dataclass(frozen=True)
class Figures:
    probes: int
    pairs: int
    records: int
    rankings: list[Ranking]
    inbox: Inbox
    notes: list[str]


def read(path: Path, person: str | None = None, labelled: bool = True) -> list[Row]:
    """Without a `person` column, rows whose ids end in the same number are one person."""
    rows = []
    for row in table.Table(File(path, str(path)), ("subject", "description", *PARTICULARS), ["description"], None):
        others = {folded(name): value for name, value in row.cells.items()}
        label = others.get(folded(person)) if person else None
        if not person and (number := re.search(r"\d+$", row.cells.get("subject", ""))):
            label = str(int(number[0]))
        particulars = {name: row.cells.get(name, "") for name in PARTICULARS}
        rows.append(Row(label if labelled else None, row.cells.get("description", ""), particulars))
    if labelled and not any(row.person for row in rows):
        raise InputError(
            str(path), "no row says whose it is; name the column with --person, or end the ids in a number"
        )
    return rows


def overlap(probes: Sequence[str], records: Sequence[str]) -> Array:
    """Shared runs of four letters within words, by squared rarity, over the root of the record's own weight."""
    pieces = [
        [
            {word[at : at + 4] for word in (f" {each} " for each in words(text)) for at in range(max(1, len(word) - 3))}
            for text in side
        ]
        for side in (probes, records)
    ]
    counts = Counter(piece for each in pieces[1] for piece in each)
    numbers = {piece: number for number, piece in enumerate(counts)}
    weights = np.log((len(records) + 1) / np.array(list(counts.values()))) ** 2

    def matrix(side: list[set[str]]) -> sparse.csr_array:
        cells = [(row, numbers[piece]) for row, each in enumerate(side) for piece in each if piece in numbers]
        return sparse.csr_array((np.ones(len(cells)), np.array(cells, int).reshape(-1, 2).T), (len(side), len(numbers)))

    ours, theirs = map(matrix, pieces)
    scores: Array = ((ours * weights) @ theirs.T).toarray() / np.sqrt(np.maximum(theirs @ weights, 1e-9))
    return scores


def sentence_vectors(probes: Sequence[str], records: Sequence[str], encoder: str) -> Array:
    ours, theirs = (np.stack([Sentences.load(encoder).vector(text) for text in side]) for side in (probes, records))
    scores: Array = ours @ theirs.T
    return scores


def ranks(scores: Array, true: Array) -> Array:
    """Of each probe's best true record; a tie counts against it. Probes without one are left out."""
    own = np.where(true, scores, -np.inf).max(axis=1, keepdims=True)
    found: Array = np.where(np.isfinite(own[:, 0]), 1 + ((scores >= own) & ~true).sum(axis=1), np.inf)
    return found[true.any(axis=1)]


def _ranking(method: str, scores: Array, true: Array, **rates: float) -> Ranking:
    found = ranks(scores, true)
    return Ranking(method, float(np.mean(found == 1)), float(np.mean(found <= 5)), **rates)


def _crossmatch(
    probes: Sequence[Row], records: Mapping[int, Row], size: int, whole: bool, progress: Progress
) -> tuple[Array, Array]:
    """Through a real gallery: the scores, and which pairs are leads. With `whole`, sex, age and dates count too."""
    scores, leads = np.full((len(probes), size), -np.inf), np.zeros((len(probes), size), bool)
    with TemporaryDirectory() as scratch, Gallery.open(Path(scratch, "gallery"), create=True) as gallery:
        for name, rows in (("p", dict(enumerate(probes))), ("r", records)):
            with (path := Path(scratch, f"{name}.csv")).open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, ["subject", "description", *PARTICULARS])
                writer.writeheader()
                for number, row in rows.items():
                    particulars = row.particulars if whole else {}
                    writer.writerow({"subject": f"{name}-{number}", "description": row.description, **particulars})
            gallery.enroll(path, collection=name, progress=progress)
        for pair in gallery.crossmatch("p", "r", top=DEPTH, progress=progress):
            cell = int(pair.probe.subject[2:]), int(pair.match.subject[2:])
            scores[cell], leads[cell] = round(pair.candidate.score, 3), pair.candidate.strength != "weak"
    return scores, leads


def evaluate(probes: Sequence[Row], records: Sequence[Row], encoder: str | None, progress: Progress) -> Figures:
    true = np.array([[bool(ours.person) and ours.person == theirs.person for theirs in records] for ours in probes])
    if not true.any():
        raise UsageError("no person is in both registers")
    mated, everyone = true.any(axis=1), dict(enumerate(records))
    scores, leads = _crossmatch(probes, everyone, len(records), False, progress)
    # Each half of the probes is searched without its own records and with the other half's, which are as hard.
    alarms = np.zeros(len(probes), bool)
    for half in (0, 1):
        others = {number: row for number, row in everyone.items() if not true[half::2, number].any()}
        alarms[half::2] = _crossmatch(probes[half::2], others, len(records), False, progress)[1].any(axis=1)
    rates = {
        "found": float((leads & true).any(axis=1)[mated].mean()),
        "false_alarms": float((leads & ~true).any(axis=1)[mated].mean()),
        "false_alarms_without_record": float(alarms.mean()),
    }
    texts, notes = ([row.description for row in probes], [row.description for row in records]), []
    rankings = [_ranking("default", scores, true, **rates), _ranking("overlap", overlap(*texts), true)]
    try:
        if encoder:
            rankings.append(_ranking(f"caption:encoder={encoder}", sentence_vectors(*texts, encoder), true))
    except ModelError as error:
        notes.append(f"Paper B's method was not run: {error}")
    if any(value for row in probes for value in row.particulars.values()):
        leads = _crossmatch(probes, everyone, len(records), True, progress)[1]
    inbox = Inbox(leads=int(leads.sum()), true=int((leads & true).sum()))
    return Figures(len(probes), int(true.sum()), len(records), rankings, inbox, notes)
