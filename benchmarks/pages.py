"""How fast each page is answered with 100,000 subjects and 10,000 leads, idle and during an enrolment.

`python benchmarks/pages.py [--gallery DIR] [--rounds N]`. A gallery that is named is made once, and kept.
A page's time is that of the requests that it needs before it can be drawn, sent as the browser sends them.
"""

import argparse
import csv
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np
import sqlalchemy as sql

import inkmatch
from inkmatch.body.regions import REGIONS
from inkmatch.gallery import findings
from inkmatch.store import catalogue
from inkmatch.store.schema import subjects, tattoos
from inkmatch.synthetic import demo

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import serving

SUBJECTS, LEADS, REVIEWED = 100_000, 10_000, 200
MOTIFS = "rose skull anchor tiger swallow cross dragon star heart owl wolf snake feather crown butterfly eagle".split()
# The requests of each page. Those in one list are sent together, and {n} is a number that changes each time.
PAGES = {
    "search, intake, import": [["collections"]],
    "menu counts": [["counts"]],
    "inbox": [["collections", "counts", "leads?limit=20"]],
    "inbox, page 400": [["collections", "counts", "leads?limit=20&offset=8000"]],
    "inbox, filtered": [["collections", "counts", "leads?limit=20&collection=missing&name={n}"]],
    "reviews": [["counts", "leads?limit=20&review=awaiting"]],
    "lead": [["lead?a=missing-{n}&b=unidentified-{n}"]],
    "gallery": [["collections", "subjects?limit=24"]],
    "gallery, page 3,000": [["collections", "subjects?limit=24&offset=72000"]],
    "gallery, part of an id": [["collections", "subjects?limit=24&name={n}"]],
    "gallery, filtered": [["collections", "subjects?limit=24&collection=missing&where=sex=female&where=age=20..35"]],
    "subject": [["collections", "subject?id=missing-{n}"], ["leads?limit=20&subject=missing-{n}"]],
    "history": [["collections", "subject?id=missing-{n}"], ["subject/history?id=missing-{n}"]],
    "cases": [["searches?limit=30&name=bench"]],
    "results": [["searches/1"]],
    "compare": [["searches/1"], ["subject?id=missing-{n}"]],
    "thumbnail": [["tattoos/1/picture"]],
    "matching": [["collections", "watches"]],
    "jobs": [["jobs?lines=false"]],
    "audit": [["audit?limit=50"]],
    "audit, one subject": [["audit?limit=50&subject=missing-{n}"]],
    "accounts": [["collections", "accounts"]],
}


def register(path, collection, count):
    chance = random.Random(collection)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["subject", "collection", "sex", "age", "description"])
        for number in range(count):
            words = f"{chance.choice(MOTIFS)} on the {chance.choice(REGIONS)}"
            writer.writerow([f"{collection}-{number}", collection, chance.choice("FM"), chance.randint(18, 70), words])
    return path


def raise_leads(gallery, candidate):
    """Pairs the first subjects of the two collections, each with the evidence of one real search."""
    store, chance = gallery._context.store, random.Random(0)
    query = sql.select(subjects.c.name, subjects.c.id, tattoos.c.id).join(tattoos)
    ids = {name: (subject, tattoo) for name, subject, tattoo in store.db.rows(query)}
    found = [
        findings.Found(
            replace(candidate, tattoo=ids[f"unidentified-{n}"][1], strength="possible", score=chance.uniform(5, 20)),
            *ids[f"missing-{n}"],
        )
        for n in range(LEADS)
    ]
    revision = catalogue.state(store.db)[0]
    with store.db.writing() as connection:
        findings.add(connection, found, revision)
    for n in range(REVIEWED):
        gallery.review_lead(f"missing-{n}", f"unidentified-{n}", "supported")


def build(gallery, scratch, manifest, probe):
    gallery.enroll(manifest, lettering=False)
    gallery.search(probe, case="benchmark")
    gallery.enroll(*(register(scratch / f"{name}.csv", name, SUBJECTS // 2) for name in ("missing", "unidentified")))
    raise_leads(gallery, gallery.search(text="a rose on the neck", collection="unidentified").candidates[0])


def timings(client, rounds):
    times, chance = {name: [] for name in PAGES}, random.Random(1)
    with ThreadPoolExecutor(6) as pool:
        for _ in range(rounds):
            for name, stages in PAGES.items():
                number, start = chance.randrange(1000, LEADS), time.perf_counter()
                for stage in stages:
                    for answer in pool.map(client.get, [path.format(n=number) for path in stage]):
                        answer.raise_for_status()
                times[name].append(1000 * (time.perf_counter() - start))
    return times


def keep_enrolling(client, scratch, photos, stop):
    """Photos and a register of 2,000 rows in turn, always for new subjects."""
    while not stop.is_set():
        name = f"new{time.time_ns()}"
        for files in (photos, [register(scratch / "new.csv", name, 2000)]):
            uploads = [("file", (path.name, path.read_bytes())) for path in files]
            job = client.post("jobs/enrol", files=uploads, data={"subject": name}).json()
            while job["state"] in ("queued", "running") and not stop.wait(0.3):
                job = client.get("jobs?lines=false").json()[0]
            assert job["state"] != "failed", job["error"]


def main(location, rounds):
    with TemporaryDirectory() as name:
        scratch = Path(name)
        location = location or scratch / "gallery"
        manifest, probe = demo.write(scratch / "demo")
        with inkmatch.Gallery.open(location, create=True) as gallery:
            if not gallery.info().subjects:
                build(gallery, scratch, manifest, probe)
            print(f"{gallery.info().subjects:,} subjects, {gallery.count_leads():,} leads", flush=True)
            headers = {"Authorization": f"Bearer {gallery.accounts.token('administrator')}"}
        with (
            serving(location) as (address, *_),
            httpx.Client(base_url=f"{address}/api/v1/", headers=headers, timeout=60, trust_env=False) as client,
            ThreadPoolExecutor(1) as background,
        ):
            timings(client, 1)
            idle, stop = timings(client, rounds), threading.Event()
            photos = sorted(manifest.parent.glob("photos/*"))[:8]
            enrolling = background.submit(keep_enrolling, client, scratch, photos, stop)
            try:
                busy = timings(client, rounds)
            finally:
                stop.set()
            enrolling.result()
    print(f"{'ms':26}{'idle: median':>14}{'95th':>6}{'enrolling: median':>20}{'95th':>6}")
    for page in PAGES:
        (a, b), (c, d) = (np.percentile(each[page], (50, 95)) for each in (idle, busy))
        print(f"{page:26}{a:14.0f}{b:6.0f}{c:20.0f}{d:6.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gallery", type=Path)
    parser.add_argument("--rounds", type=int, default=20)
    options = parser.parse_args()
    main(options.gallery, options.rounds)
