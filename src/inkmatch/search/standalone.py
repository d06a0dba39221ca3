"""What can be asked of photos without a gallery."""

from inkmatch.ink import detect as detector
from inkmatch.intake.probes import Image, Probe
from inkmatch.models.threads import small_matrices
from inkmatch.records import Detection
from inkmatch.search import engine
from inkmatch.search.results import Comparison


def detect(photo: Image, page: int | None = None) -> list[Detection]:
    """The tattoos of a photo, the most prominent first."""
    with small_matrices():
        return detector.detect(Probe(photo).read().photos[0].picture(page))


def compare(a: Image, b: Image, cropped: bool = False) -> Comparison:
    """How well the best pair of tattoos in two photos agree."""
    with small_matrices():
        return engine.compare(Probe(a, cropped=cropped).read(), Probe(b, cropped=cropped).read())
