"""Kills enrolment, erasure and reindexing at random moments: `python tests/crashes.py FOLDER KILLS`.

The networks are replaced by one real description, so that the kills fall in the code that writes.
With `full` in place of KILLS, FOLDER is a small file system, which enrolment is made to fill.
"""

import os
import pickle
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from support import all_bytes, save, table

from inkmatch import Gallery, GalleryError
from inkmatch.gallery import workers
from inkmatch.ink import describe

DESCRIBE = (
    "import pickle, sys, support; from inkmatch.ink import describe, picture; pixels, box = support.tattoo('fish'); "
    "made = describe.describe(picture.Picture.of(pixels), box); "
    "sys.stdout.buffer.write(pickle.dumps({**vars(made), 'detail': made.detail(), 'close_up': made.close_up()}))"
)
NAMES = [f"person-{number:03}" for number in range(8)]
ERASED = NAMES[::3]


def enrol(gallery, manifest, acknowledge):
    gallery.enroll(manifest, cropped=True, lettering=False, progress=lambda task, done, total: acknowledge(done))


def erase(gallery, _, acknowledge):
    present = {subject.name for subject in gallery.subjects()}
    for done, name in enumerate(ERASED, 1):
        if name in present:
            gallery.erase(name)
        acknowledge(done)


def reindex(gallery, *_):
    describe.RECIPE = 2
    gallery.reindex(lettering=False)


def in_child(action, folder, manifest, seconds):
    """Gives how many steps were acknowledged, and whether the kill came before the end."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        action(Gallery.open(folder, create=True), manifest, lambda done: os.write(writer, bytes([done])))
        os._exit(0)
    os.close(writer)
    if seconds is not None:
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
    status = os.waitpid(child, 0)[1]
    with os.fdopen(reader, "rb") as steps:
        assert status in (0, signal.SIGKILL)
        return max(steps.read(), default=0), bool(status)


def check(action, folder, manifest, acknowledged):
    with Gallery.open(folder, create=True) as gallery:
        assert gallery.verify() == [], gallery.verify()
        present = {subject.name for subject in gallery.subjects()}
        kept = {enrol: NAMES[:acknowledged], erase: set(NAMES) - set(ERASED), reindex: NAMES}[action]
        assert present >= set(kept) and not (action is erase and present & set(ERASED[:acknowledged]))
        action(gallery, manifest, lambda _: None)
        assert gallery.verify() == []
        left = [name for name in NAMES if action is not erase or name not in ERASED]
        assert [subject.name for subject in gallery.subjects()] == left and gallery.info().features["detail"] == len(
            left
        )
        assert not (action is erase and any(name.encode() in all_bytes(folder) for name in ERASED))
    describe.RECIPE = 1


def kills(home, manifest, count):
    rng, done, lengths = random.Random(0), 0, {}
    in_child(enrol, home / "whole", manifest, None)
    while done < count:
        action = (enrol, erase, reindex)[done % 3]
        shutil.rmtree(home / "g", ignore_errors=True)
        if action is not enrol:
            shutil.copytree(home / "whole", home / "g")
        start = time.monotonic()
        acknowledged, killed = in_child(
            action, home / "g", manifest, rng.uniform(0, lengths[action]) if action in lengths else None
        )
        lengths.setdefault(action, time.monotonic() - start)
        check(action, home / "g", manifest, acknowledged)
        done += killed
    print(f"{done} kills survived")


def full_disk(home, manifest):
    for room in range(320_000, 800_000, 70_000):
        shutil.rmtree(home / "g", ignore_errors=True)
        steps = [0]
        with Gallery.open(home / "g", create=True) as gallery:
            (home / "ballast").write_bytes(bytes(shutil.disk_usage(home).free - room + 300_000))
            try:
                enrol(gallery, manifest, steps.append)
            except GalleryError as error:
                assert "full" in str(error) or "space" in str(error), error
            else:
                raise AssertionError("the disk did not fill")
        Gallery.open(home / "g").close()
        (home / "ballast").unlink()
        check(enrol, home / "g", manifest, max(steps))
    print("a full disk survived")


def main(home, count):
    made = subprocess.run([sys.executable, "-c", DESCRIBE], cwd=Path(__file__).parent, capture_output=True, check=True)
    parts = pickle.loads(made.stdout)
    waiting = {"detail": lambda: parts["detail"], "close_up": lambda: parts["close_up"]}
    describe.describe = lambda *_: describe.Description(**parts | waiting)
    workers.in_batches = lambda results, *_: ([result] for result in results)
    pictures = (np.full((40, 40, 3), 9 * number, np.uint8) for number in range(len(NAMES)))
    rows = [{"photo": save(home / f"{n}.png", pixels), "subject": NAMES[n]} for n, pixels in enumerate(pictures)]
    manifest = table(home / "m.csv", *rows)
    Gallery.open(home / "warm", create=True).close()
    full_disk(home, manifest) if count == "full" else kills(home, manifest, int(count))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])
