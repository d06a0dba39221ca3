import json

import numpy as np
import pytest
from support import run, save, tattoo

from inkmatch.report import plots
from inkmatch.research import metrics


def test_ranks_to_figures():
    ranks = np.array([1, 2, 4, np.inf])
    assert metrics.hits(ranks, 2).mean() == 2 / 4
    assert metrics.reciprocal(ranks).mean() == (1 + 1 / 2 + 1 / 4 + 0) / 4


def test_intervals_resample_subjects_not_probes():
    values = np.repeat([1.0, 1.0, 0.0, 0.0], 100)
    assert np.ptp(metrics.interval(values, np.repeat(range(4), 100))) > 5 * np.ptp(
        metrics.interval(values, np.arange(400))
    )


@pytest.mark.filterwarnings("ignore")
def test_metrics_agree_with_ranx(monkeypatch, tmp_path):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")  # Compiling takes a minute.
    monkeypatch.setenv("IR_DATASETS_HOME", str(tmp_path))
    import ranx

    scores = np.random.default_rng(0).random((40, 30)) + 0.4 * (np.arange(30) == 0)
    truth = ranx.Qrels({f"q{n}": {"d0": 1} for n in range(40)})
    found = ranx.Run({f"q{n}": {f"d{d}": score for d, score in enumerate(row)} for n, row in enumerate(scores)})
    ranks = (scores >= scores[:, :1]).sum(axis=1).astype(float)
    ranks[ranks > 20] = np.inf
    ours = [*(metrics.hits(ranks, k).mean() for k in (1, 5, 20)), metrics.reciprocal(ranks).mean()]
    assert ours == pytest.approx(
        list(ranx.evaluate(truth, found, ["hit_rate@1", "hit_rate@5", "hit_rate@20", "mrr@20"]).values())
    )


def test_the_paired_test_needs_many_subjects_to_agree():
    gains = np.repeat([1.0, 0, 0, 0], 25)
    assert metrics.paired_p(gains, np.arange(100)) == 0 and metrics.paired_p(gains, np.repeat(range(4), 25)) > 0.3
    assert metrics.paired_p(np.zeros(9), np.arange(9)) == metrics.paired_p(np.ones(9), np.zeros(9)) == 1


def test_benjamini_hochberg():
    assert metrics.benjamini_hochberg([0.01, 0.04, 0.03, 0.5]) == pytest.approx(
        [0.01 * 4, 0.04 * 4 / 3, 0.04 * 4 / 3, 0.5]
    )


def test_misses_against_false_alarms():
    # At 9, no wrong score is reached and three mates are missed. At 5 and at 4, one of two wrong scores is.
    assert plots.misses([9, 5, 4, -np.inf], [5, 1]) == [(0, 3 / 4), (1 / 2, 1 / 4)]


def test_no_event_still_has_an_interval():
    assert metrics.rate_interval(0, 206) == pytest.approx((0, 1.96**2 / (206 + 1.96**2)), abs=1e-5)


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
    assert (tmp_path / "out" / "report.html").exists()
