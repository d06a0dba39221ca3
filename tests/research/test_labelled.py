"""`inkmatch eval labelled`, on the generator's output."""

import json
import re

import numpy as np
import pytest
from PIL import Image
from support import run, save, table, tattoo

import inkmatch
from inkmatch.synthetic.motifs import Motifs


@pytest.fixture(scope="module")
def drawn(enrolled, tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn") / "set"
    assert run("synthesise", folder, "--tattoos", 5, "--views", 2).returncode == 0
    return folder


def test_each_photo_searches_the_others_and_a_column_splits_them(drawn, tmp_path):
    done = run(
        "eval",
        "labelled",
        drawn / "manifest.csv",
        "--visual",
        "siglip",
        "--visual",
        "dinov2",
        "--split",
        "Skin Tone",
        "--out",
        tmp_path,
        "--json",
    )
    figures = json.loads(done.stdout)
    whole = {row["method"]: row for row in figures["rankings"] if row["group"] == "all"}
    assert list(whole) == ["default", "global", "global:visual=dinov2"] and whole["default"]["cmc"][0] == 1
    assert sum(r["probes"] for r in figures["rankings"] if r["method"] == "default" and "Tone=" in r["group"]) == 10
    assert len(figures["differences"]) == 4 and figures == json.loads((tmp_path / "figures.json").read_text())
    assert set(re.findall(r'(?:src|href)="(.)', (tmp_path / "report.html").read_text())) == {"d", "#"}


def test_ones_own_model_plugs_in_and_its_features_are_cached(drawn, tmp_path):
    calls = []
    inkmatch.register_visual("blind", lambda pixels: calls.append(1) or np.ones(4), "1")
    probes = save(tmp_path / "probes" / "synthetic-0-1" / "p.png", tattoo("fish")[0]).parents[1]
    for _ in range(2):
        figures = inkmatch.evaluate(
            drawn / "photos", probes, method=["global"], visual=["blind"], cropped=True, out=tmp_path / "out"
        )
        assert len(calls) == 11 and figures.rankings[0].cmc[3:5] == [0, 1]  # Five subjects tie, against the mate.


def test_any_kind_of_probe_and_text_stays_text(enrolled, tmp_path):
    rows = [
        {"subject": "fish", "text": "a spider <script>alert(1)</script>"},
        {"subject": "anchor", "lettering": "Esperanza"},
        {"subject": "dragon", "photo": save(tmp_path / "p.png", tattoo("dragon", 1)[0])},
        {"subject": "stranger", "photo": save(tmp_path / "q.png", tattoo("dove")[0])},
        {"subject": "Skull", "text": "a skull"},
        {"subject": "skull", "photo": "absent.png"},
    ]
    figures = inkmatch.evaluate(
        enrolled / "manifest.csv", table(tmp_path / "p.csv", *rows), method=["default", "global"], out=tmp_path / "out"
    )
    assert {(row.experiment, row.method): row.cmc[0] for row in figures.rankings} == {
        ("text", "default"): 0,
        ("lettering", "default"): 1,
        ("photo", "default"): 1,
        ("photo", "global"): 1,
    }
    assert [(rate.events, rate.trials) for rate in figures.rates] == [(0, 1)]
    assert len(figures.notes) == 2 and "spelt 'skull'" in figures.refused[0] and "absent.png" in figures.refused[1]
    page = (tmp_path / "out" / "report.html").read_text()
    assert "&lt;script&gt;" in page and "<script" not in page and page.count("data:image/jpeg") == 2


def test_a_corrected_label_is_not_answered_from_the_cache(drawn, tmp_path):
    def first(*names):
        photos = ("synthetic-0-0/0.jpg", "synthetic-0-0/1.jpg", "synthetic-0-1/0.jpg")
        rows = [{"photo": drawn / "photos" / photo, "subject": name} for photo, name in zip(photos, names, strict=True)]
        return inkmatch.evaluate(table(tmp_path / "m.csv", *rows), out=tmp_path / "out").rankings[0].cmc[0]

    assert first("a", "b", "b") < first("a", "a", "b") == 1


def test_training_learns_and_its_checkpoint_is_a_visual_feature(drawn, tmp_path, install, gallery):
    from inkmatch.research import training
    from inkmatch.research.models import template

    assert run("train", tmp_path / "net", drawn / "manifest.csv", drawn / "photos", "--steps", 30).returncode == 0
    assert run("train", tmp_path / "untrained", drawn / "manifest.csv", "--steps", 0).returncode == 0
    examples = training._read([drawn / "manifest.csv"], 64, lambda *_: None)[0]

    def margin(network):
        vectors = np.array([network.eval().embed(each.photo) for each in examples])
        cosines = vectors[::2] @ vectors[1::2].T
        return np.diag(cosines).mean() - cosines.mean()

    assert margin(template.read(tmp_path / "net")[0]) > margin(template.read(tmp_path / "untrained")[0]) + 0.1
    assert run("models", "fetch", "template", "--from", tmp_path / "net").returncode == 0
    assert gallery.prepare("global:visual=template") == 6
    assert len(gallery.search(drawn / "photos/synthetic-0-0/0.jpg", method="global:visual=template").candidates) == 6


def test_designs_of_either_polarity_give_one_shape(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{}<path fill="{}" d="M20 20h60v60H20z"/></svg>'
    (tmp_path / "light.svg").write_text(svg.format('<path d="M0 0h100v100H0z"/>', "#fff"))
    (tmp_path / "clear.svg").write_text(svg.format("", "#000"))
    Image.fromarray(np.pad(np.zeros((60, 60), np.uint8), 20, constant_values=255)).save(tmp_path / "dark.PNG")
    motifs = Motifs.read(tmp_path)
    areas = [motifs.shape(name, 200, (192, 192), 0).sum() for name in motifs.names]
    assert areas == pytest.approx([(0.6 * 230) ** 2] * 3, rel=0.02)
