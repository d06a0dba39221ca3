"""Every feature through the command line, Python and HTTP, on small and large photos and galleries.

`python benchmarks/interfaces.py` takes scale.py's options and shares its galleries. Times are medians in ms.
The server is its own, on loopback. Verifying and backing up read every photo, so they have a gallery of 100.
"""

import argparse
import json
import statistics
import sys
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np
import padded
from speed import enlarged
from timing import run, seconds

import inkmatch
from inkmatch.report import pdf
from inkmatch.research import alterations
from inkmatch.synthetic import designs

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import save, serving

REPEATS = 3


class Interfaces:
    """Each feature is three functions: for the command line, for Python and for HTTP."""

    def __init__(self, folder, gallery, client, scratch):
        self.folder, self.gallery, self.client, self.scratch = folder, gallery, client, scratch
        self.numbers, self.enrolled = count(time.time_ns()), []

    def command(self, name, *arguments):
        return lambda: run(padded.command(name, self.folder, *arguments))

    def http(self, verb, path, files=(), **fields):
        uploads = [(field, (file.name, file.read_bytes())) for field, file in files]
        where = {"files": uploads or None, "data": fields} if verb == "POST" else {"params": fields}
        return lambda: self.client.request(verb, f"/api/v1/{path}", **where).raise_for_status()

    def job(self, kind, files, **fields):
        self.http("POST", f"jobs/{kind}", [("file", file) for file in files], **fields)()
        while (state := self.http("GET", "jobs")().json()[0]["state"]) in ("queued", "running"):
            time.sleep(0.005)
        assert state == "done", state

    def search(self, **evidence):
        files = {name: value for name, value in evidence.items() if isinstance(value, Path)}
        return (
            self.command("search", *(part for name, value in evidence.items() for part in (f"--{name}", value))),
            lambda: self.gallery.search(**evidence),
            self.http("POST", "search", files.items(), **{k: v for k, v in evidence.items() if k not in files}),
        )

    def new(self):
        self.enrolled.append(f"new-{next(self.numbers)}")
        return self.enrolled[-1]

    def of_photos(self, photos):
        gallery, photo = self.gallery, photos[0]
        yield "search by photo", self.search(photo=photo)
        yield (
            "enrol, with lettering",
            (
                lambda: self.command("enroll", photo, "--subject", self.new())(),
                lambda: gallery.enroll(photo, subject=self.new()),
                lambda: self.job("enrol", [photo], subject=self.new()),
            ),
        )
        yield (
            "erase",
            (
                lambda: self.command("erase", "--subject", self.enrolled.pop(), "--yes")(),
                lambda: gallery.erase(self.enrolled.pop()),
                lambda: self.http("DELETE", "subject", id=self.enrolled.pop())(),
            ),
        )

    def of_records(self, photo, sketch):
        gallery, subject = self.gallery, next(self.gallery.subjects(limit=1)).name
        yield "search by photo in a collection", self.search(photo=photo, collection="default")
        yield "search by sketch", self.search(sketch=sketch)
        yield "search by description", self.search(text="a red rose with two leaves")
        yield "search by lettering", self.search(lettering="Esperanza")
        yield "search by location", self.search(location="left forearm")
        yield "info", (self.command("info"), gallery.info, self.http("GET", "info"))
        yield (
            "show",
            (self.command("show", subject), lambda: gallery.subject(subject), self.http("GET", "subject", id=subject)),
        )
        yield "list 100", (None, lambda: list(gallery.subjects(limit=100)), self.http("GET", "subjects"))
        yield (
            "audit",
            (
                self.command("audit", "--action", "erase"),
                lambda: list(gallery.audit(action="erase")),
                self.http("GET", "audit", action="erase"),
            ),
        )

    def of_any_size(self, photos):
        gallery, first, folder = self.gallery, photos[0], photos[0].parent
        items = [(path.name, inkmatch.Probe(path)) for path in photos]
        yield (
            "detect",
            (
                lambda: run(padded.command("detect", first)),
                lambda: inkmatch.detect(first),
                self.http("POST", "detect", [("photo", first)]),
            ),
        )
        yield (
            "compare",
            (lambda: run(padded.command("compare", *photos[:2])), lambda: inkmatch.compare(*photos[:2]), None),
        )
        yield (
            f"batch of {len(photos)}",
            (
                self.command("batch", folder, "--out", self.scratch / "b.xlsx"),
                lambda: list(gallery.batch(items)),
                lambda: self.job("batch", photos, case="benchmark"),
            ),
        )
        saved = gallery.search(first, case="benchmark").search
        yield (
            "report",
            (
                self.command("report", saved, "--out", self.scratch / "r.pdf"),
                lambda: pdf.report(gallery, saved),
                self.http("GET", f"searches/{saved}/report"),
            ),
        )

    def of_upkeep(self):
        file = self.scratch / "backup.tar"
        yield "verify", (self.command("verify"), self.gallery.verify, None)
        yield "backup", (self.command("backup", file), lambda: self.gallery.backup(file), None)
        yield (
            "restore",
            (
                lambda: run(padded.command("restore", file, self.folder)),
                lambda: self.gallery.restore(file, self.folder),
                None,
            ),
        )
        yield "export", (lambda: self.command("export", self.scratch / str(next(self.numbers)))(), None, None)


def measure(folder, scratch, plan, kind=Interfaces):
    with inkmatch.Gallery.open(folder) as gallery, serving(folder, padded.command) as (address, *_):
        headers = {"Authorization": f"Bearer {gallery.accounts.token('administrator')}"}
        with httpx.Client(base_url=address, headers=headers, timeout=300, trust_env=False) as client:
            for size, features in plan(kind(folder, gallery, client, scratch)):
                for name, ways in features:
                    times = [
                        way and round(1000 * statistics.median(seconds(way) for _ in range(REPEATS))) for way in ways
                    ]
                    yield {
                        "feature": name,
                        "megapixels": size,
                        **dict(zip(("command", "python", "http"), times, strict=True)),
                    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    padded.add_options(parser)
    options = parser.parse_args()
    material = padded.Material(options)
    with TemporaryDirectory() as name:
        scratch, photos = Path(name), {}
        for size in (0.2, 24):
            (scratch / f"photos-{size}").mkdir()
            photos[size] = [enlarged(path, size, scratch / f"photos-{size}") for path in list(material.probes)[:6]]
        drawn = (255 * designs.compose(np.random.default_rng(1))).astype(np.uint8)
        sketch = save(scratch / "sketch.jpg", alterations.on_paper(drawn, np.random.default_rng(1)))
        run(padded.command("enroll", scratch / "gallery", *material.probes))

        def by_records(ways):
            return [
                *((size, ways.of_photos(photos[size])) for size in photos),
                (None, ways.of_records(photos[0.2][0], sketch)),
            ]

        def whole(ways):
            return [*((size, ways.of_any_size(photos[size])) for size in photos), (None, ways.of_upkeep())]

        plans = [(size, material.gallery(size), by_records) for size in (1000, options.records)]
        if not options.json:
            print("| Feature | Megapixels | Records | Command | Python | HTTP |\n|---|--:|--:|--:|--:|--:|")
        for records, folder, plan in [*plans, (100, scratch / "gallery", whole)]:
            for row in measure(folder, scratch, plan):
                feature, size, *times = ("" if value is None else str(value) for value in row.values())
                line = f"| {' | '.join([feature, size, f'{records:,}', *times])} |"
                print(json.dumps({**row, "records": records}) if options.json else line, flush=True)


if __name__ == "__main__":
    main()
