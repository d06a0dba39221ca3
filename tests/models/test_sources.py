"""Where weights come from, and what is kept of their compilation."""

import json
import os
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler
from importlib.metadata import Distribution
from pathlib import Path
from urllib.parse import unquote, urlsplit

import numpy as np
import pytest
import tiny_checkpoints
import torch
from mocks import listening

from inkmatch.models import compiled, ocr, registry, runtime
from inkmatch.models.export.checkpoint import Checkpoint

PINNED = registry.named("dinov2")
COMMITS = {"main": "a" * 40, "refs/pr/4": "b" * 40, "refs/pr/9": "c" * 40, PINNED.commit: PINNED.commit}
FILES = {
    "a" * 40: {"config.json": b"{}", "pytorch_model.bin": b"a pickle"},
    "b" * 40: {"config.json": b"{}", "model.safetensors": b"the hub's conversion"},
    "c" * 40: {"config.json": b"{}", "model.safetensors": b"a stranger's"},
    PINNED.commit: {"config.json": b"{}", "model.safetensors": b"pinned"},
}


class Hub(BaseHTTPRequestHandler):
    """Every repository has only a pickle on main, and safetensors in two pull requests."""

    def do_GET(self):
        headers = {}
        match [unquote(part) for part in urlsplit(self.path).path.split("/")[1:]]:
            case ["api", "models", owner, name, "discussions"]:
                offer = {"title": "", "status": "open", "isPullRequest": True, "createdAt": "2024-01-01T00:00:00.000Z"}
                offer["repo"] = {"name": f"{owner}/{name}", "type": "model"}
                authors = {9: "stranger", 4: "SFconvertbot"}
                offers = [{**offer, "num": number, "author": {"name": author}} for number, author in authors.items()]
                body = json.dumps({"count": 2, "start": 0, "discussions": offers}).encode()
            case ["api", "models", _, _, "tree", commit]:
                files = FILES[commit].items()
                body = json.dumps(
                    [{"type": "file", "path": n, "size": len(d), "oid": d.hex()} for n, d in files]
                ).encode()
            case ["api", "models", owner, name, *revision]:
                body = json.dumps(
                    {"id": f"{owner}/{name}", "sha": COMMITS[revision[-1] if revision else "main"]}
                ).encode()
            case [_, _, "resolve", commit, name]:
                body = FILES[commit][name]
                headers = {"X-Repo-Commit": commit, "ETag": body.hex()}
            case _:
                return self.send_error(404)
        self.send_response(200)
        for name, value in {**headers, "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        return self.wfile.write(body if self.command == "GET" else b"")

    do_HEAD = do_GET


def test_a_source_gives_its_pinned_or_named_or_converted_safetensors(tmp_path):
    script = (
        "import sys; from inkmatch.models import hub\n"
        "for source in sys.argv[1:]: print((hub.download(source) / 'model.safetensors').read_text())"
    )
    with listening(Hub) as hub:
        done = subprocess.run(
            [sys.executable, "-c", script, PINNED.source, "some/pickles", "some/pickles@refs/pr/9"],
            env={**os.environ, "HF_ENDPOINT": hub.address, "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)},
            capture_output=True,
            text=True,
            check=False,
        )
    assert done.stdout.splitlines() == ["pinned", "the hub's conversion", "a stranger's"], done.stderr
    assert not list(tmp_path.rglob("*.bin"))


@pytest.mark.parametrize("file", ["preprocessor_config.json", "processor_config.json"])
def test_image_settings_are_read_from_either_file(tmp_path, file):
    settings = {"image_mean": [0.5] * 3, "image_std": [0.25] * 3}
    (tmp_path / "processor_config.json").write_text('{"processor_class": "CLIPProcessor"}')
    (tmp_path / file).write_text(json.dumps(settings if file.startswith("pre") else {"image_processor": settings}))
    white = torch.full((1, 1, 1, 3), 255, dtype=torch.uint8)
    assert Checkpoint("clip", str(tmp_path)).normaliser()(white).flatten().tolist() == [2, 2, 2]


def test_lettering_is_named_by_its_models_and_not_by_their_package(tmp_path, monkeypatch):
    def origin_of(release, recogniser):
        (models := tmp_path / release / "rapidocr" / "models").mkdir(parents=True)
        (models / f"{release}_det_small.onnx").write_text("a detector")
        (models / f"{release}_rec_small.onnx").write_text(recogniser)
        monkeypatch.setattr(ocr, "package", lambda: Distribution.at(tmp_path / release / "rapidocr.dist-info"))
        return ocr.origin.__wrapped__()

    assert origin_of("1.0", "a recogniser") == origin_of("1.1", "a recogniser") != origin_of("2.0", "a better one")


def test_compilations_stay_with_their_model_and_do_not_pile_up(tmp_path):
    path = tiny_checkpoints.write("face", tmp_path / "face") / "arcface.onnx"
    (outdated := path.parent / "compiled" / "arcface" / "2020.1").mkdir(parents=True)
    for change in range(compiled.KEPT + 2):
        graph = runtime.Graph(
            Path(shutil.copytree(path.parent, tmp_path / str(change)), path.name), cache_folder=path.parent
        )
        assert graph(np.ones((1, 3, 112, 112), np.float32))[0].shape == (1, 192)
    assert len(list(path.parent.rglob("*.blob"))) == compiled.KEPT and not outdated.exists()


def test_a_model_runs_where_no_compilation_can_be_kept(tmp_path):
    path = tiny_checkpoints.write("face", tmp_path / "face") / "arcface.onnx"
    shutil.copy(path, tmp_path / "no folder")
    graph = runtime.Graph(path, cache_folder=tmp_path / "no folder")
    assert graph(np.ones((1, 3, 112, 112), np.float32))[0].shape == (1, 192)
