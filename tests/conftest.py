import shutil
from contextlib import ExitStack

import pytest
import servers
import tiny_checkpoints
from hypothesis import HealthCheck, settings
from support import MOTIFS, save, table, tattoo

import inkmatch
from inkmatch.models import library
from inkmatch.models.export.__main__ import convert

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


def pytest_generate_tests(metafunc):
    """A module's mark is for those of its tests that use a store. A test's own mark must have one to act on."""
    if "store" not in metafunc.fixturenames:
        assert "both_stores" not in [mark.name for mark in metafunc.definition.own_markers], "it uses neither store"
    elif metafunc.definition.get_closest_marker("both_stores"):
        metafunc.parametrize("store", ["embedded", "postgres"])


@pytest.fixture
def store():
    return "embedded"


@pytest.fixture
def place(store, tmp_path):
    """Gives the location for a new gallery of that name, in the store under test."""
    with ExitStack() as stack:
        yield (
            lambda name: (
                tmp_path / name if store == "embedded" else stack.enter_context(servers.database(tmp_path / name))
            )
        )


@pytest.fixture
def folder(enrolled, place, store):
    """The location of a copy of that gallery, which a test may change."""
    if store == "embedded":
        return shutil.copytree(enrolled / "gallery", place("gallery"))
    with inkmatch.Gallery.open(enrolled / "gallery") as source:
        source.copy(url := place("gallery"))
    return url


@pytest.fixture
def install(enrolled, tmp_path, monkeypatch):
    """A models folder with the real core models, and a function that adds tiny ones."""
    (home := tmp_path / "models").mkdir()
    for name in ("siglip", "dinov2"):
        (home / name).symlink_to(library.require(name).folder)
    monkeypatch.setenv("INKMATCH_MODELS", str(home))
    return lambda *names: [
        convert(name, str(tiny_checkpoints.write(name, tmp_path / name)), home / name) for name in names
    ]


@pytest.fixture
def gallery(folder):
    with inkmatch.Gallery.open(folder, user="tester") as opened:
        yield opened


@pytest.fixture
def empty(place):
    with inkmatch.Gallery.open(place("empty"), create=True) as opened:
        yield opened
