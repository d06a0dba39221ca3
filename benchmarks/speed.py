"""Times inkmatch beside Plain in one run: `python benchmarks/speed.py [--bivtatt DIR] [--megapixels 24]`.

`--enrol FOLDER` times only the enrolment of an even sample of any photos, at their own size.
Without BIVTatt it uses synthetic photos. The two take turns, so that a busy machine slows both.
"""

import argparse
import json
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from memory import peak_megabytes
from PIL import Image
from plain import Plain
from timing import run, seconds

import inkmatch
from inkmatch.research import alterations
from inkmatch.research.bivtatt import Bivtatt
from inkmatch.synthetic import designs, skin


def synthetic(folder, count):
    """Gallery photos, and probes with and without a mate."""

    def view(design, seed):
        path = folder / f"{design}-{seed}.jpg"
        drawn = designs.compose(np.random.default_rng(design))
        Image.fromarray(skin.view(np.random.default_rng([design, seed]), drawn, design % 10 / 9)[0]).save(path)
        return path

    return (
        [view(n, 0) for n in range(count)],
        [view(n, 1) for n in range(count // 4)],
        [view(count + n, 1) for n in range(count // 8)],
    )


def real(folder, count):
    """Each subject's second photo is a probe; one single in eight is left out, to be a probe without a mate."""
    data = Bivtatt(folder)
    mated = [image for image in data.mated if image.original.endswith("_2") and image.subject != "34"]
    alone = [image for image in data.originals if image not in data.mated][::8]
    gallery = sorted((i for i in data.originals if i not in mated + alone), key=lambda i: int(i.subject))[:count]
    mated = [image for image in mated if image.subject in {each.subject for each in gallery}]
    return [[image.path for image in part] for part in (gallery, mated, alone[: count // 4])]


def enlarged(path, megapixels, folder):
    image = Image.open(path).convert("RGB")
    scale = (megapixels * 1e6 / (image.width * image.height)) ** 0.5
    pixels = np.asarray(
        image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.BICUBIC)
    )
    grain = np.random.default_rng(0).integers(0, 7, (*pixels.shape[:2], 1), np.uint8)
    Image.fromarray(np.minimum(pixels, 248) + grain).save(folder / f"large-{path.stem}.jpg", quality=90)
    return folder / f"large-{path.stem}.jpg"


def enrolment(gallery, plain, photos):
    """The seconds a photo, ours and Plain's."""
    ours, theirs = 0, 0
    for part in (photos[start : start + 64] for start in range(0, len(photos), 64)):
        ours += seconds(gallery.enroll, part, lettering=False)
        theirs += seconds(plain.enrol, part)
    return ours / len(photos), theirs / len(photos)


def enrolment_alone(folder, count, work):
    photos, plain = sorted(path for path in folder.rglob("*") if path.is_file()), Plain()
    sample = photos[:: max(1, len(photos) // count)]
    with inkmatch.Gallery.open(work / "warm-up", create=True) as gallery:
        enrolment(gallery, plain, photos[1:9])
    with inkmatch.Gallery.open(work / "gallery", create=True) as gallery:
        return {"enrol, a photo": compared(*enrolment(gallery, plain, sample), target=3)}, {"photos": len(sample)}


def compared(ours, theirs, target=None):
    return {
        "inkmatch_ms": round(1000 * ours, 1),
        "plain_ms": round(1000 * theirs, 1),
        "speedup": round(theirs / ours, 2),
        "target": target,
    }


def measure(photos, mated, alone, work):
    plain, rows = Plain(), {}

    def row(name, ours, theirs, target=None):
        rows[name] = compared(ours, theirs, target)

    with inkmatch.Gallery.open(work / "warm-up", create=True) as gallery:
        gallery.enroll(photos[:4])
        gallery.search(mated[0], text="a rose")
    vectors = plain.enrol(photos[:8])
    with inkmatch.Gallery.open(work / "gallery", create=True) as gallery:
        ours, theirs = enrolment(gallery, plain, photos)
        row("enrol, a photo", ours, theirs, 3)
        row("lettering pass, a photo (beside our enrolment)", seconds(gallery.reindex) / len(photos), ours, 1)
        np.save(work / "vectors.npy", vectors := np.resize(vectors, (len(photos), vectors.shape[1])))
        sketch = inkmatch.PhotoFile.of(
            alterations.on_paper(
                (255 * designs.compose(np.random.default_rng(1))).astype(np.uint8), np.random.default_rng(1)
            )
        )
        searches = {
            "search with a mate": (mated, lambda path, _: gallery.search(path), 2.5),
            "search without a mate": (alone, lambda path, _: gallery.search(path), 2.2),
            "search by description": (
                mated[:10],
                lambda _, n: gallery.search(text=f"a red rose with {n} leaves"),
                1,
            ),
            "search by sketch": (mated[:10], lambda *_: gallery.search(sketch=sketch), 1),
        }
        for name, (probes, search, target) in searches.items():
            times = [(seconds(search, path, n), seconds(plain.search, vectors, path)) for n, path in enumerate(probes)]
            row(name, *map(statistics.median, zip(*times, strict=True)), target)
        tattoos = gallery.info().features["vector"]
    cold = [
        (
            seconds(run, [sys.executable, "-m", "inkmatch", "search", work / "gallery", "--photo", path]),
            seconds(run, [sys.executable, Path(__file__).with_name("plain.py"), work / "vectors.npy", path]),
        )
        for path in mated[:3]
    ]
    row("cold search", *map(statistics.median, zip(*cold, strict=True)), 3)
    stored = sum(
        path.stat().st_size for path in [work / "gallery" / "gallery.sqlite", *(work / "gallery" / "index").iterdir()]
    )
    costs = {"stored_kb_a_tattoo": round(stored / tattoos / 1000, 1)}
    for count in (len(photos) // 4, len(photos)):
        command = [sys.executable, "-m", "inkmatch", "enroll", work / f"peak-{count}", *photos[:count]]
        costs[f"peak_gb_enrolling_{count}"] = round(peak_megabytes(command) / 1000, 2)
    return rows, costs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bivtatt", type=Path)
    parser.add_argument("--enrol", type=Path, metavar="FOLDER")
    parser.add_argument("--photos", type=int, default=168)
    parser.add_argument("--megapixels", type=float, help="enlarge every photo to this size")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        work = Path(scratch)
        if options.enrol:
            rows, costs = enrolment_alone(options.enrol, options.photos, work)
        else:
            parts = real(options.bivtatt, options.photos) if options.bivtatt else synthetic(work, options.photos)
            if options.megapixels:
                parts = [[enlarged(path, options.megapixels, work) for path in part] for part in parts]
            rows, costs = measure(*parts, work)
    if options.json:
        print(json.dumps({**rows, **costs}))
        return
    print("| | inkmatch | Plain | Speed-up | Target |\n|---|--:|--:|--:|--:|")
    for name, row in rows.items():
        print(f"| {name} | {row['inkmatch_ms']} ms | {row['plain_ms']} ms | {row['speedup']} | {row['target'] or ''} |")
    print(*(f"{name}: {value}" for name, value in costs.items()), sep="\n")


if __name__ == "__main__":
    main()
