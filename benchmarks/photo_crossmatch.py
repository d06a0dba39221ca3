"""Cross-matches real photos beside an earlier checkout: `python benchmarks/photo_crossmatch.py FOLDER CHECKOUT`.

An even sample of the folder's photos is dealt into two collections. Each checkout enrols them and then matches them,
in a process of its own. Only the matching is timed.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

SAMPLE = 40
"""The probes whose best candidate is checked against `search`."""


def step(name, location, photos):
    from inkmatch import Gallery

    with Gallery.open(location, create=True) as gallery:
        if name == "enrol":
            gallery.enroll(photos[::3], collection="missing", lettering=False)
            gallery.enroll(photos[1::3], photos[2::3], collection="bodies", lettering=False)
            return {}
        started = time.perf_counter()
        firsts = [pair for pair in gallery.crossmatch("missing", "bodies") if pair.candidate.rank == 1]
        measured = {"seconds": round(time.perf_counter() - started, 2), "probes": len(firsts)}
        if hasattr(gallery, "watch"):
            sample = firsts[:: max(1, len(firsts) // SAMPLE)]
            best = (gallery.search(subject=pair.probe.subject, collection="bodies", top=5) for pair in sample)
            same = [found.candidates[0].subject == pair.match.subject for found, pair in zip(best, sample, strict=True)]
            measured["as search"] = f"{sum(same)} of {len(same)}"
        return measured


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--photos", type=int, default=240)
    parser.add_argument("--keep", type=Path, help="a folder in which the two galleries are made once, and kept")
    options = parser.parse_args()
    photos = sorted(path for path in options.folder.rglob("*") if path.is_file())
    photos = photos[:: max(1, len(photos) // options.photos)][: options.photos]
    with TemporaryDirectory() as scratch:
        found = {}
        for name, source in (("now", {}), ("earlier", {"PYTHONPATH": str(options.checkout / "src")})):
            location = (options.keep or Path(scratch)) / name
            for what in ("match",) if location.exists() else ("enrol", "match"):
                command = [sys.executable, __file__, "--step", what, location, *photos]
                found[name] = json.loads(subprocess.check_output(command, env=os.environ | source))
    print(found, f"{found['earlier']['seconds'] / found['now']['seconds']:.2f}x")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--step"]:
        print(json.dumps(step(sys.argv[2], Path(sys.argv[3]), sys.argv[4:])))
    else:
        main()
