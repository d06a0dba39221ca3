"""What can be asked of photos without a gallery."""

from inkmatch.ink import detect as detector
from inkmatch.intake.probes import Evidence, Image, Probe
from inkmatch.models.threads import small_matrices
from inkmatch.records import Detection
from inkmatch.search import engine
from inkmatch.search.grading import Grader, geometry
from inkmatch.search.photo import finding, probe_tattoos
from inkmatch.search.results import Comparison
from inkmatch.search.strength import Thresholds


def detect(photo: Image, page: int | None = None) -> list[Detection]:
    """The tattoos of a photo, the most prominent first."""
    with small_matrices():
        return detector.detect(Probe(photo).read().photos[0].picture(page))


def _compared(first: Evidence, second: Evidence) -> Comparison:
    """The best pair of tattoos in two photos, judged as in a small gallery."""
    ours, theirs = (list(probe_tattoos(evidence)) for evidence in (first, second))
    pairs = ((a.against(b.sample, round(float(a.whitened @ b.whitened), 4)), a, b) for a in ours for b in theirs)
    grader = Grader.at(Thresholds.shipped(), len(theirs), len(ours))
    graded = [(grader.of_pair(pairing), pairing, a, b) for pairing, a, b in pairs]
    grade, pairing, one, other = max(
        graded, key=lambda each: (each[0].strength == "strong", each[1].verification.score)
    )
    poorer = min((one, other), key=lambda each: (each.box_source != "none", each.quality.score))
    matches, alignment = geometry(pairing)
    return Comparison(
        score=round(pairing.verification.score, 4),
        strength=grade.strength,
        matches=matches,
        evidence=dict(finding(pairing).evidence),
        boxes=(one.box, other.box),
        pages=(one.page, other.page),
        alignment=alignment,
        notes=(*grade.held, *engine.photo_notes([poorer], grade.strength == "strong")),
    )


def compare(a: Image, b: Image, cropped: bool = False) -> Comparison:
    """How well the best pair of tattoos in two photos agree."""
    with small_matrices():
        return _compared(Probe(a, cropped=cropped).read(), Probe(b, cropped=cropped).read())
