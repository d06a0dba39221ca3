import shutil

import pytest
from hypothesis import HealthCheck, settings
from support import MOTIFS, save, table, tattoo

import inkmatch

settings.register_profile(
    "quick", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

PLACES = ("left forearm", "right forearm", "chest", "left hand", "upper back", "right lower leg")


@pytest.fixture(scope="session")
def enrolled(tmp_path_factory):
    """Six subjects named for their motifs, enrolled once with the real models. The anchor says Esperanza."""
    folder = tmp_path_factory.mktemp("enrolled")
    rows = [
        {
            "photo": save(
                folder / f"{motif}.jpg", tattoo(motif, 0, "Esperanza" if motif == "anchor" else None)[0]
            ).name,
            "subject": motif,
            "location": place,
            "class": "ANIMAL" if motif in ("dragon", "spider", "fish") else "OBJECT",
        }
        for motif, place in zip(MOTIFS, PLACES, strict=True)
    ]
    with inkmatch.Gallery.open(folder / "gallery", create=True) as gallery:
        assert not gallery.enroll(table(folder / "manifest.csv", *rows), collection="unidentified").refused
    return folder


@pytest.fixture
def folder(enrolled, tmp_path):
    """A copy of that gallery, which a test may change."""
    return shutil.copytree(enrolled / "gallery", tmp_path / "gallery")


@pytest.fixture
def gallery(folder):
    with inkmatch.Gallery.open(folder, user="tester") as opened:
        yield opened


@pytest.fixture
def empty(tmp_path):
    with inkmatch.Gallery.open(tmp_path / "empty", create=True) as opened:
        yield opened
