"""The papers' methods, and the optional models that they load."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from PIL import Image
from skimage import data
from support import probe, run, save, subjects

import inkmatch
from inkmatch import GalleryError, PhotoFile
from inkmatch.ink import face as face_features
from inkmatch.ink.picture import Picture
from inkmatch.research.models.translator import Translator
from inkmatch.research.papers import sketchify

pytestmark = pytest.mark.filterwarnings("ignore")


def copy_of(path):
    return PhotoFile.of(np.asarray(Image.open(path)))


@pytest.mark.parametrize("method", ["global", "local", "combined", "adaptive", "sift"])
def test_methods_that_need_no_pass(gallery, method):
    result = gallery.search(probe("dragon"), method=method)
    assert subjects(result)[0] == "dragon" and len(result.candidates) == 6
    assert result.method == method and {each.strength for each in result.candidates} == {"weak"}


def test_combined_falls_back_below_its_threshold(gallery):
    scores = {
        m: gallery.search(probe("dragon"), method=m).candidates[0].score
        for m in ("local", "global", "combined", "combined:threshold=999")
    }
    assert scores["combined"] == scores["local"] != scores["global"] == scores["combined:threshold=999"]


def test_location_orders_and_prunes(gallery):
    assert subjects(gallery.search(location="left forearm", method="location"))[:2] == ["dragon", "spider"]
    assert sorted(subjects(gallery.search(probe("fish"), location="left forearm", method="sift", keep=0.3))) == [
        "dragon",
        "spider",
    ]


def test_pencil_clips_each_exposure():
    # The means are 0, (50 + 100 + 200) / 3 and (100 + 200 + 255) / 3, the last of which becomes 255.
    assert sketchify.pencil(np.array([[0, 100, 200]], np.uint8))[0, :, 0].tolist() == [0, 161, 255]


@pytest.mark.parametrize(
    ("models", "method"),
    [
        (["clip"], "global:visual=clip"),
        (["mobilenet"], "global:visual=mobilenet-wap"),
        (["sam"], "marker"),
        (["omniglue", "dinov2-base"], "local:matcher=omniglue"),
    ],
)
def test_methods_with_a_pass_name_it_and_then_find_a_copy(install, gallery, enrolled, models, method):
    """The weights are random, so a copy is as much as they can find. The enrolled file itself would not be computed."""
    install(*models)
    with pytest.raises(GalleryError, match="inkmatch prepare"):
        gallery.search(enrolled / "fish.jpg", method=method)
    assert (gallery.prepare(method), gallery.prepare(method)) == (6, 0)
    for motif in ("fish", "skull"):
        first, second, *_ = gallery.search(copy_of(enrolled / f"{motif}.jpg"), method=method).candidates
        assert first.subject == motif and first.score > second.score


def test_a_sketch_keeps_its_lines_when_sketchified():
    pixels = np.full((270, 270, 3), 255, np.uint8)
    pixels[130:134, 40:230] = 0
    stages = sketchify.stages(picture := Picture.of(pixels), picture.frame, False)
    assert all(stages[style][131, 135].max() < 50 < stages[style][50, 135].min() for style in ("pencil", "marker"))


def test_sketchify_writes_each_stage(install, enrolled, tmp_path):
    install("sam")
    assert run("sketchify", enrolled / "fish.jpg", "--out", tmp_path / "out").returncode == 0
    assert [path.stem.split("-", 3)[3] for path in sorted((tmp_path / "out").iterdir())] == [
        "scaled",
        "shadow-free",
        "mask",
        "masked",
        "pencil",
        "marker",
    ]


def test_a_researchers_own_model(gallery, enrolled):
    inkmatch.register_visual("colours", lambda pixels: np.histogram(pixels, 32, (0, 255))[0], "1")
    gallery.prepare("global:visual=colours")
    assert subjects(gallery.search(copy_of(enrolled / "skull.jpg"), method="global:visual=colours"))[0] == "skull"


def test_a_detection_checkpoint_replaces_the_head(install):
    before = inkmatch.detect(probe("fish"))
    install("detector")
    after = inkmatch.detect(probe("fish"))
    assert after and after != before and all(each.box.clipped(480, 640) == each.box for each in after)


def test_an_onnx_face_model_replaces_dinov2(install, empty, tmp_path):
    install("face")
    face = data.astronaut()
    for name, pixels in (("person", face), ("mirrored", face[:, ::-1])):
        empty.enroll(save(tmp_path / f"{name}.png", pixels), faces=True, subject=name)
    assert empty.info().features == {"face": 2} and face_features.origin().startswith("face@")
    faded = PhotoFile.of(face[10:, 10:] // 4 * 3 + 40)
    first, second = empty.search(face_sketch=faded).candidates
    assert (first.subject, second.subject) == ("person", "mirrored") and first.score > second.score


class Captioner(BaseHTTPRequestHandler):
    def do_POST(self):
        content = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"][0]["content"]
        self.server.prompts.append(content[1]["text"])
        self.send_response(200)
        self.end_headers()
        self.wfile.write(
            json.dumps({"choices": [{"message": {"content": "a dragon. The wearer is in a gang."}}]}).encode()
        )


def test_captions_from_a_server_can_be_read_corrected_and_searched(install, gallery, folder, monkeypatch):
    install("mpnet", "translator")
    with HTTPServer(("127.0.0.1", 0), Captioner) as server:
        server.prompts = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        done = run("describe", folder, "--server", f"http://127.0.0.1:{server.server_port}/v1", "--model", "mock")
        assert done.returncode == 0, done.stderr
        assert (len(server.prompts), len(set(server.prompts))) == (18, 3)
        (fish,) = gallery.subject("fish").tattoos
        assert gallery.subject("fish").readings[fish.id]["caption/2"] == {"text": "a dragon.", "machine": True}
        gallery.correct_caption(fish.id, "a fish")
        assert gallery.prepare("caption") == 1
        assert not gallery.subject("fish").readings[fish.id]["caption/2"]["machine"]
        assert subjects(gallery.search(text="a fish", method="caption"))[0] == "fish"
        # The tiny translator's output is noise, so it is run, and its answer then replaced by the right one.
        translate, asked = Translator.english, []

        def english(translator, sentences):
            asked.append((sentences, type(translate(translator, sentences))))
            return "a fish"

        monkeypatch.setattr(Translator, "english", english)
        spanish, same = (gallery.search(text=text, method="product").candidates for text in ("un pez con", "a fish"))
        assert asked == [(["un pez con"], str)] and spanish == same and spanish[0].subject == "fish"
        assert subjects(gallery.search(probe("dragon"), method="product"))[0] == "dragon"
        server.shutdown()
