import os
import shutil
import subprocess
import sys

import pytest
from support import run, save, tattoo

from inkmatch.models import library


def home(path, **more):
    return {"env": {**os.environ, "INKMATCH_MODELS": str(path), **more}}


def test_no_network_and_no_model_names_the_remedy(folder, tmp_path):
    done = run(
        "search",
        folder,
        "--text",
        "a rose",
        **home(tmp_path / "none", HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path / "hub")),
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "inkmatch models" in done.stderr


def test_models_are_carried_with_their_hashes_checked(folder, tmp_path):
    (tmp_path / "here").mkdir()
    for name in ("siglip", "dinov2"):
        (tmp_path / "here" / name).symlink_to(library.require(name).folder)
    archive, there = tmp_path / "models.tar", home(tmp_path / "there", HF_HUB_OFFLINE="1", XDG_CACHE_HOME=str(tmp_path))
    assert run("models", "export", archive, **home(tmp_path / "here")).returncode == 0
    assert run("models", "import", archive, **there).returncode == 0
    assert "spider" in run("search", folder, "--text", "a spider", "--top", 1, **there).stdout
    with archive.open("r+b") as file:
        file.seek(5_000_000)
        file.write(b"changed")
    refused = run("models", "import", archive, **home(tmp_path / "third"))
    assert refused.returncode == 1 and "hash" in refused.stderr and not list((tmp_path / "third").iterdir())


OFFLINE = """
import sys, cv2, inkmatch
from skimage import data
attempts = []
watched = ("socket.connect", "socket.getaddrinfo", "socket.sendto")
sys.addaudithook(lambda event, _: event in watched and attempts.append(event))
face, photo = sys.argv[2] + ".png", sys.argv[2]
cv2.imwrite(face, data.astronaut())
with inkmatch.Gallery.open(sys.argv[1]) as gallery:
    assert gallery.enroll(photo).enrolled and gallery.enroll(face, faces=True).enrolled
    evidence = dict(photo=photo, sketch=photo, face_sketch=face, text="dove", lettering="paz", location="arm")
    for kind, value in evidence.items():
        assert gallery.search(**{kind: value}).candidates
assert not attempts and not {"torch", "transformers", "huggingface_hub"} & set(sys.modules), attempts
"""


def test_everything_runs_without_a_network_or_torch(folder, tmp_path):
    isolated = ["unshare", "--net", "--map-root-user"]
    if not shutil.which("unshare") or subprocess.run([*isolated, "true"], check=False).returncode:
        pytest.skip("this system does not let a user make a network namespace")
    trace = (
        ["strace", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto", "-o", tmp_path / "calls"]
        if shutil.which("strace")
        else []
    )
    environment = {name: value for name, value in os.environ.items() if name != "CI"}
    photo = save(tmp_path / "dove.png", tattoo("dove")[0])
    subprocess.run([*isolated, *trace, sys.executable, "-c", OFFLINE, folder, photo], env=environment, check=True)
    assert not trace or "AF_INET" not in (tmp_path / "calls").read_text()
