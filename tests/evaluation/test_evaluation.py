import json

import numpy as np
import pytest
from support import run, save, tattoo

from inkmatch.evaluation import metrics


def test_ranks_to_figures():
    ranks = np.array([1, 2, 4, np.inf])
    assert metrics.hits(ranks, 2).mean() == 2 / 4
    assert metrics.reciprocal(ranks).mean() == (1 + 1 / 2 + 1 / 4 + 0) / 4


def test_intervals_resample_subjects_not_probes():
    values = np.repeat([1.0, 1.0, 0.0, 0.0], 100)
    assert np.ptp(metrics.interval(values, np.repeat(range(4), 100))) > 5 * np.ptp(
        metrics.interval(values, np.arange(400))
    )


def test_no_event_still_has_an_interval():
    assert metrics.rate_interval(0, 206) == pytest.approx((0, 1.96**2 / (206 + 1.96**2)), abs=1e-9)


def test_the_official_protocol_leaves_out_the_source_photo(enrolled, tmp_path):
    # Subject 2's second photo shows something else, so its probe can find only the photo that it was made from.
    images = {
        "1_1": ("dragon", 0),
        "1_2": ("dragon", 1),
        "1_1_r1": ("dragon", 2),
        "2_1": ("fish", 0),
        "2_2": ("key", 0),
        "2_1_r1": ("fish", 1),
        "3_1": ("fish", 2),
    }
    (tmp_path / "set" / "bounding_boxes").mkdir(parents=True)
    for name, (motif, view) in images.items():
        save(tmp_path / "set" / "images" / f"{name}.JPG", tattoo(motif, view)[0])
        (tmp_path / "set" / "bounding_boxes" / f"{name}.txt").write_text(" ".join(map(str, tattoo(motif, view)[1])))
    done = run("eval", "bivtatt", tmp_path / "set", "--out", tmp_path / "out", "--json")
    assert {row["group"]: row["cmc"][0] for row in json.loads(done.stdout)["rankings"]} == {
        "all": 0.5,
        "odd": 1,
        "even": 0,
        "without 34": 0.5,
    }
    assert (tmp_path / "out" / "cmc.png").exists()
