"""Enrolment and passes on a real Ray cluster of two nodes, on loopback."""

import os
import signal
import socket
from dataclasses import replace
from pathlib import Path

import pytest
from support import probe, run, save, subjects, tattoo

import inkmatch
from inkmatch.gallery import cluster as ray_work
from inkmatch.gallery import passes
from inkmatch.records import no_progress
from inkmatch.research.models import captioners
from inkmatch.research.papers import features

pytestmark = pytest.mark.filterwarnings("ignore")
MOTIFS = ("dove", "crown", "bell", "key", "cat", "leaf", "hand", "star", "moon", "tree")


@pytest.fixture(scope="module")
def address():
    with pytest.MonkeyPatch.context() as patch:
        # With this off, Ray's processes take the loopback address for their own.
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        patch.setenv("PYTHONPATH", os.pathsep.join([str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")]))
        import ray
        from ray.cluster_utils import Cluster

        # That process asks cloud metadata addresses where it runs, even with usage statistics off.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *_, **__: None)
        node = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "object_store_memory": 200_000_000}
        cluster = Cluster(True, head_node_args={**node, "include_dashboard": False})
        cluster.add_node(**node)
        yield cluster.address
        ray.shutdown()
        cluster.shutdown()


def test_a_cluster_enrols_what_one_machine_does(address, empty, tmp_path):
    photos = [save(tmp_path / "in" / f"{motif}.jpg", tattoo(motif)[0]) for motif in MOTIFS]
    (tmp_path / "in" / "broken.jpg").write_bytes(b"not a photo")
    done = run("enroll", tmp_path / "g", tmp_path / "in", "--ray", address)
    assert done.stdout.strip() == "Enrolled 10, unchanged 0, refused 1", done.stderr
    empty.enroll(photos)
    with inkmatch.Gallery.open(tmp_path / "g") as gallery:
        assert gallery.info() == empty.info() and gallery.verify() == []
        assert gallery.search(probe("cat")).candidates[0].score == pytest.approx(
            empty.search(probe("cat")).candidates[0].score, rel=0.05
        )


def test_a_lost_worker_loses_and_duplicates_nothing(address, empty, tmp_path, monkeypatch):
    empty.enroll([save(tmp_path / f"{motif}.jpg", tattoo(motif)[0]) for motif in MOTIFS], lettering=False)
    monkeypatch.setattr(ray_work, "PARCEL", 2)
    calls = tmp_path / "calls"

    def embed(pixels):
        import ray

        with calls.open("a") as file:
            print(ray.get_runtime_context().get_node_id(), file=file, flush=True)
            if 3 * 57 < file.tell() <= 4 * 57:  # The fourth call; a node's id has 56 characters.
                os.kill(os.getpid(), signal.SIGKILL)
        return pixels.mean(axis=(0, 1))

    inkmatch.register_visual("colour", embed, "1")
    assert empty.prepare("global:visual=colour", ray=address) == 10
    nodes = calls.read_text().split()
    assert len(nodes) > 10 and len(set(nodes)) == 2
    assert empty.info().features["visual/colour"] == 10 and empty.verify() == []


def test_captions_and_reindexing_run_there_too(address, gallery):
    driver = os.getpid()
    inkmatch.register_captioner("where", lambda *_: f"a tattoo {'here' if os.getpid() == driver else 'there'}", "1")
    context = gallery._context
    passes.run(replace(context, ray=address), features.captioned(captioners.named("where"), 2), no_progress)
    assert gallery.subject("fish").readings[6]["caption/2"]["text"] == "a tattoo there"
    with context.store.db.writing() as connection:
        connection.exec_driver_sql(
            "UPDATE origins SET made_by = 'older models' WHERE kind IN ('vector', 'detail', 'layout')"
        )
    assert gallery.reindex(ray=address) == 6 and subjects(gallery.search(probe("fish")))[0] == "fish"


def test_workers_with_other_models_are_refused(address, empty, enrolled, monkeypatch):
    monkeypatch.setattr("inkmatch.ink.describe.RECIPE", 99)
    with pytest.raises(inkmatch.ModelError, match="same models"):
        empty.enroll(enrolled / "fish.jpg", ray=address)
    assert empty.info().subjects == 0


def test_an_address_without_a_cluster_is_refused(tmp_path, enrolled):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = run("enroll", tmp_path / "g", enrolled / "fish.jpg", "--ray", f"127.0.0.1:{closed.getsockname()[1]}")
    assert done.returncode == 1 and "cannot be used" in done.stderr
