"""What HTTP adds to a search, and the server under load: `python benchmarks/server.py [SECONDS]`.

It starts its own server on loopback, and stops by itself. Memory is read from /proc, so it needs Linux.
"""

import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np

import inkmatch
from inkmatch.synthetic import demo

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import serving

CLIENTS = 8
PAGES = (
    "/",
    "/static/main.js",
    "/api/v1/info",
    "/api/v1/subjects?limit=24",
    "/api/v1/searches/1",
    "/api/v1/tattoos/1/picture",
)


def timed(work, *arguments, **options):
    start = time.perf_counter()
    return work(*arguments, **options), 1000 * (time.perf_counter() - start)


def load(client, search, photos, seconds, pid):
    end, statuses, pages, memory = time.monotonic() + seconds, Counter(), [], []

    def searching():
        while time.monotonic() < end:
            statuses[f"search {search().status_code}"] += 1

    def enrolling():
        """The same photos for ever new subjects, so that an enrolment is always running."""
        while time.monotonic() < end:
            files = [("file", (path.name, path.read_bytes())) for path in photos]
            client.post("/api/v1/jobs/enrol", files=files, data={"subject": str(time.time())}).raise_for_status()
            while (job := client.get("/api/v1/jobs").json()[0])["state"] in ("queued", "running"):
                time.sleep(0.2)
            statuses[f"photos enrolled, {job['state']}"] += len(photos)

    with ThreadPoolExecutor(CLIENTS + 1) as pool:
        running = [pool.submit(work) for work in [searching] * CLIENTS + [enrolling]]
        while time.monotonic() < end:
            for page in PAGES:
                response, taken = timed(client.get, page)
                statuses[f"page {response.status_code}"] += 1
                pages.append(taken)
            memory.append(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096 / 1e6)
            time.sleep(0.3)
        for each in running:
            each.result()
    print(
        dict(statuses), f"\npages: median {np.median(pages):.0f} ms, 95th percentile {np.percentile(pages, 95):.0f} ms"
    )
    print("MB in each fifth of the run:", [round(part.mean()) for part in np.array_split(np.array(memory), 5)])
    with ThreadPoolExecutor(40) as pool:
        burst = list(pool.map(lambda _: timed(search), range(40)))
    refused = [taken for response, taken in burst if response.status_code == 503]
    print(f"40 at once: {dict(Counter(r.status_code for r, _ in burst))}; refusals took {np.median(refused):.0f} ms")


def main(seconds):
    with TemporaryDirectory() as scratch, inkmatch.Gallery.open(Path(scratch, "gallery"), create=True) as gallery:
        manifest, probe = demo.write(Path(scratch, "demo"))
        gallery.enroll(manifest)
        gallery.search(probe, case="benchmark")
        headers = {"Authorization": f"Bearer {gallery.accounts.token('examiner')}"}
        with (
            serving(Path(scratch, "gallery")) as (address, _, process),
            httpx.Client(base_url=address, headers=headers, timeout=60, trust_env=False) as client,
        ):

            def search():
                return client.post("/api/v1/search", files={"photo": ("probe.jpg", probe.read_bytes())})

            search()
            python, http = map(
                statistics.median,
                zip(*((timed(gallery.search, probe)[1], timed(search)[1]) for _ in range(25)), strict=True),
            )
            print(f"a search: {python:.0f} ms in Python, {http:.0f} ms over HTTP", flush=True)
            load(client, search, sorted(manifest.parent.glob("photos/*")), seconds, process.pid)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
