"""Enrolling and cross-matching registers of words, beside an earlier checkout.

    python benchmarks/registers.py CELLS... --release CHECKOUT     2,000 reports and 1,000 bodies, and the ratios
    python benchmarks/registers.py CELLS... --reports 20000 --bodies 20000
    python benchmarks/registers.py CELLS... --reports 100000 --bodies 1000 --arrivals-only

CELLS are CSV files with a `cell` or `description` column; those with `bodies` in their name describe bodies. Once the
cells run out, each further record joins two of them. Every step is timed through Python, in a process of its own.
"""

import argparse
import csv
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ARRIVALS, SAMPLE = 3, 200
COMMAND = "the command, with its file"
NAMES = ("Xantipa", "Quirubel", "Zoraldo", "Wendolina")


def cells_of(paths):
    rows = (row for path in paths for row in csv.DictReader(path.read_text("utf-8").splitlines(keepends=True)))
    return [cell for row in rows if (cell := row.get("cell") or row.get("description"))]


def write(path, prefix, texts, rng):
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["subject", "sex", "age", "last_seen" if prefix == "M" else "found", "description"])
        for number, text in enumerate(texts):
            day = f"{rng.randint(2012, 2024)}-{rng.randint(1, 12):02}-15"
            rows.writerow([f"{prefix}{number}", rng.choice("FMMM"), rng.randint(16, 70), day, text])


def write_registers(folder, paths, reports, bodies):
    rng = random.Random(0)
    for name, prefix, count in (("missing", "M", reports), ("bodies", "B", bodies)):
        cells = cells_of(path for path in paths if ("bodies" in path.name) == (name == "bodies"))
        texts = [*cells, *("; ".join(rng.sample(cells, 2)) for _ in range(count - len(cells)))][:count]
        write(folder / f"{name}.csv", prefix, texts, rng)
    for number in range(ARRIVALS + 1):
        tattoo = f"pantorrilla derecha un colibrí y el nombre {NAMES[number]}"
        for prefix in "MB":
            (folder / f"new-{prefix}{number}.csv").write_text(
                f"subject,description\nN{prefix}{number},{tattoo}\n", "utf-8"
            )


def enrol(gallery, folder):
    for name in ("missing", "bodies"):
        gallery.enroll(folder / f"{name}.csv", collection=name)


def crossmatch(gallery, folder):
    return gallery.crossmatch("missing", "bodies")


def timed(work, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    work(*arguments)
    return {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}


def arrive(gallery, folder, number):
    gallery.enroll(folder / f"new-B{number}.csv", collection="bodies")
    if not hasattr(gallery, "watch"):
        gallery.crossmatch("missing", "bodies", new=True)


def step(name, folder, location):
    """Runs in the child process, with whichever inkmatch its path gives."""
    from inkmatch import Gallery

    with Gallery.open(location, create=True) as gallery:
        if name == "prepare":
            gallery.enroll([folder / f"new-M{n}.csv" for n in range(ARRIVALS + 1)], collection="missing")
            return timed(gallery.watch, "missing", "bodies") if hasattr(gallery, "watch") else {}
        if name == "first arrival":
            return timed(arrive, gallery, folder, 0)
        if name == "later arrivals":
            times = [timed(arrive, gallery, folder, number) for number in range(1, ARRIVALS + 1)][1:]
            leads = {(each.probe, each.subject) for each in gallery.leads(name="NB")}
            assert {(f"NM{n}", f"NB{n}") for n in range(ARRIVALS + 1)} <= leads, "a new body missed the inbox"
            return {key: statistics.mean(each[key] for each in times) for key in times[0]}
        if name == "agreement":
            firsts = [pair for pair in crossmatch(gallery, folder) if pair.candidate.rank == 1]
            sample = random.Random(0).sample(firsts, min(SAMPLE, len(firsts)))
            found = (gallery.search(subject=pair.probe.subject, collection="bodies", top=1) for pair in sample)
            same = [
                result.candidates[0].subject == pair.match.subject for result, pair in zip(found, sample, strict=True)
            ]
            return {"share": statistics.mean(same)}
        return timed({"enrol": enrol, "cross-match": crossmatch}[name], gallery, folder)


def in_child(name, folder, checkout):
    environment = os.environ | ({"PYTHONPATH": str(checkout / "src")} if checkout else {})
    gallery = folder / ("release" if checkout else "gallery")
    if name == COMMAND:
        options = ["--probes", "missing", "--against", "bodies", "--out", folder / "leads.csv"]
        command, start = [sys.executable, "-m", "inkmatch", "crossmatch", gallery, *options], time.perf_counter()
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, env=environment, check=True, capture_output=True)
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return {"wall": time.perf_counter() - start, "cpu": sum(usage[:2]) - before, "memory": usage.ru_maxrss / 2**20}
    command = [sys.executable, __file__, "--step", name, folder, gallery]
    return json.loads(subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cells", nargs="+", type=Path)
    parser.add_argument("--release", type=Path, help="an earlier checkout to compare with")
    parser.add_argument("--reports", type=int, default=2000)
    parser.add_argument("--bodies", type=int, default=1000)
    parser.add_argument("--arrivals-only", action="store_true", help="leave out the full cross-match")
    parser.add_argument("--command", action="store_true", help="time `inkmatch crossmatch` too, from its start")
    parser.add_argument("--agreement", action="store_true", help="check the best candidates against `search`")
    parser.add_argument("--keep", type=Path, help="a new folder in which the registers and galleries stay")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        write_registers(folder, given.cells, given.reports, given.bodies)
        print(f"{given.reports:,} reports, {given.bodies:,} bodies")
        for name in ("enrol", "cross-match", COMMAND, "prepare", "first arrival", "later arrivals"):
            if (name == "cross-match" and given.arrivals_only) or (name == COMMAND and not given.command):
                continue
            ours = in_child(name, folder, None)
            line = f"{'starting the watch' if name == 'prepare' else name}: {ours['wall']:.2f} s"
            line += f" ({ours['cpu']:.2f} s of CPU), {ours['memory']:.2f} GB"
            if (
                given.release
                and name != "later arrivals"
                and "wall" in (theirs := in_child(name, folder, given.release))
            ):
                line += (
                    f"; the release {theirs['wall']:.1f} s ({theirs['cpu']:.1f}): {theirs['wall'] / ours['wall']:.1f}x"
                )
            print(line, flush=True)
        if given.agreement:
            print(f"the best candidate is that of `search` for {in_child('agreement', folder, None)['share']:.1%}")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--step"]:
        measured = step(sys.argv[2], Path(sys.argv[3]), sys.argv[4])
        print(json.dumps(measured | {"memory": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20}))
    else:
        main()
