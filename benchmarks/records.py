"""Times ordering by location, checking a long manifest, and cross-matching.

`python benchmarks/records.py [locations] [manifest] [crossmatch --bivtatt DIR]`
"""

import argparse
import math
import subprocess
import sys
import time
import timeit
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from memory import peak_megabytes
from python_calamine import CalamineWorkbook

from inkmatch.body import regions
from inkmatch.models.threads import in_parallel
from inkmatch.records import no_progress
from inkmatch.research import trials
from inkmatch.research.bivtatt import Bivtatt
from inkmatch.search import location
from inkmatch.synthetic import designs, skin


def direct(probe, records, table):
    """Paper C's formula, a record at a time."""
    scores = []
    for labels in records:
        steps = [table[ours][theirs] for ours in probe for theirs in labels]
        equal = steps.count(0)
        by_label = math.exp(-(27 - equal + len(steps) - equal) / location.LABEL_SCALE)
        scores.append((math.exp(-sum(steps) / len(steps) / location.DISTANCE_SCALE) + by_label) / 2)
    return sorted(range(len(records)), key=lambda place: -scores[place])


def milliseconds(work, repeats):
    return 1000 * float(np.median(timeit.repeat(work, number=1, repeat=repeats)))


def locations(*_):
    """Half of the records have one region, and half have two that touch."""
    rng, touching = np.random.default_rng(0), np.argwhere(regions.distances() == 1).tolist()
    sets = [[one] for one in range(27)] * 3 + touching
    for count, repeats in ((1012, 200), (1_000_000, 5)):
        records = [sets[place] for place in rng.integers(len(sets), size=count)]
        places = location.Places(np.arange(count), np.array([sum(1 << r for r in labels) for labels in records]))
        ours = milliseconds(lambda places=places: places.ordered(3 << 9), repeats)
        table = regions.distances().tolist()
        loop = milliseconds(lambda records=records, table=table: direct([9, 10], records, table), repeats // 5)
        print(f"{count:,} records: {ours:.3f} ms; the direct loop {loop:.1f} ms, {loop / ours:.0f} times as long")


def manifest(work, _):
    (work / "photos").mkdir()
    for count in (25_000, 100_000):
        lines = ["photo,subject,box,location,description,age"]
        for n in range(count):
            (work / "photos" / f"{n}.jpg").touch()
            lines.append(
                f'photos/{n}.jpg,S{n},"1,2,300,400",{regions.REGIONS[n % 27]},a rose and the name {n},{n % 70}'
            )
        (work / "m.csv").write_text("\n".join(lines))
        command = [sys.executable, "-m", "inkmatch", "enroll", work / "g", work / "m.csv", "--dry-run"]
        start = time.perf_counter()
        print(f"{count:,} rows: {peak_megabytes(command):.0f} MB, {time.perf_counter() - start:.1f} s")


def planted(folder):
    """50 pairs of real photos. BIVTatt has only 25 subjects with a mate, so each gives a second, transformed probe."""
    data = Bivtatt(folder)
    first = [each for each in data.mated if each.original.endswith("_1") and each.subject != "34"]
    second = {each.subject: each for each in data.mated if each.original.endswith("_2")}
    turned = {each.subject: each for each in data.transformed if each.path.stem.endswith("_2_r1")}
    for image in first:
        yield {"photo": image.path.resolve(), "subject": f"body-{image.subject}", "collection": "unidentified"}
        for kind, probes in (("plain", second), ("turned", turned)):
            name = f"report-{image.subject}-{kind}"
            yield {"photo": probes[image.subject].path.resolve(), "subject": name, "collection": "missing"}


def crossmatch(work, options):
    def synthetic(job):
        rng = np.random.default_rng(job[0])
        path = trials.saved(work / f"{job[0]}.png", lambda: skin.view(rng, designs.compose(rng), rng.random())[0])
        return {"photo": path, "subject": f"synthetic-{job[0]}", "collection": job[1]}

    rows = list(planted(options.bivtatt))
    wanted = [
        name
        for name in ("missing", "unidentified")
        for _ in range(options.subjects - sum(row["collection"] == name for row in rows))
    ]
    rows += in_parallel(synthetic, enumerate(wanted))
    start = time.perf_counter()
    trials.enrolled(work, rows, no_progress).close()
    print(f"enrolled {len(rows)} subjects in {time.perf_counter() - start:.0f} s", flush=True)
    command = [
        "crossmatch",
        work / "gallery",
        "--probes",
        "missing",
        "--against",
        "unidentified",
        "--out",
        work / "x.xlsx",
    ]
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "inkmatch", *command], check=True, capture_output=True)
    seconds = time.perf_counter() - start
    pairs = [
        (p, rank, s, strength)
        for p, _, rank, s, _, _, _, strength, *_ in CalamineWorkbook.from_path(work / "x.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()[1:]
    ]
    true = [pair for pair in pairs if pair[0].startswith("report") and pair[2] == f"body-{pair[0].split('-')[1]}"]
    false = [pair for pair in pairs if pair not in true and pair[3] == "strong"]
    print(f"cross-matched in {seconds:.0f} s; {sum(pair[1] == 1 for pair in true)} of 50 planted pairs first")
    print(
        f"false strong leads: {len(false)}; not between two synthetic tattoos:",
        [p for p in false if p[0][0] != "s" or p[2][0] != "s"],
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (locations, manifest, crossmatch)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--bivtatt", type=Path)
    parser.add_argument("--subjects", type=int, default=1000)
    arguments = parser.parse_args()
    for name in arguments.parts:
        with TemporaryDirectory() as scratch:
            parts[name](Path(scratch), arguments)
