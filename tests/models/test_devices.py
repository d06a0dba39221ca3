import numpy as np
import pytest
import torch
from support import MOTIFS, probe, run, subjects, tattoo

import inkmatch
from inkmatch.ink import appearance, describe
from inkmatch.ink.picture import Picture
from inkmatch.models import torch_graphs
from inkmatch.models.dinov2 import Dinov2
from inkmatch.models.siglip import Siglip
from inkmatch.models.threads import Batched, in_parallel


def vector(motif):
    pixels, box = tattoo(motif)
    return appearance.whitened(describe.describe(Picture.of(pixels), box).vector.astype(np.float32))


def test_half_precision_torch_gives_features_that_mix(gallery, monkeypatch):
    """The GPU's code, on a GPU if there is one."""
    usual = np.array([vector(motif) for motif in MOTIFS[:2]])
    for adapter in (Siglip.load(), Dinov2.load()):
        graphs = torch_graphs.load(adapter.model, "cuda" if torch.cuda.is_available() else "cpu")
        monkeypatch.setattr(adapter, "graphs", adapter.graphs | graphs)
    assert (usual * list(in_parallel(vector, MOTIFS[:2], 2))).sum(axis=1).min() > 0.99
    result = gallery.search(probe("dragon"), top=1)
    assert (subjects(result), result.candidates[0].strength) == (["dragon"], "strong")


def test_a_missing_device_is_named_before_anything_is_made(enrolled, tmp_path):
    done = run("enroll", tmp_path / "g", enrolled / "fish.jpg", "--device", "cuda:99")
    assert done.returncode == 1 and "sees no cuda:99" in done.stderr and not (tmp_path / "g").exists()
    with pytest.raises(inkmatch.UsageError, match="no device"):
        inkmatch.use_device("gpu")


def test_calls_from_many_threads_share_batches_and_keep_their_results():
    sizes = []

    def invert(items):
        sizes.append(len(items))
        return [1 / item for item in items]

    batched = Batched(invert, 0.05)
    assert list(in_parallel(batched, range(1, 41), 8)) == [1 / n for n in range(1, 41)] and max(sizes) > 1
    with pytest.raises(ZeroDivisionError):
        list(in_parallel(batched, range(8), 8))
