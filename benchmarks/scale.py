"""A million records beside a thousand: `python benchmarks/scale.py [--json] [--postgres URL]`.

The first run draws and enrols 10,000 tattoos and pads them (see padded.py), which takes 10 GB under --work.
"""

import argparse
import json
import time
from contextlib import closing
from functools import partial

import faiss
import numpy as np
import padded
from memory import peak_megabytes
from timing import in_turns, run

from inkmatch import Gallery, Probe
from inkmatch.models.siglip import Siglip
from inkmatch.models.threads import small_matrices
from inkmatch.search import corpus
from inkmatch.search.photo import probe_tattoos
from inkmatch.store import features
from inkmatch.store.catalogue import Selection
from inkmatch.store.store import Store

SMALL, SHARED, TOP = 1000, 100_000, 50
THINGS = "rose skull dragon anchor butterfly tiger compass wolf snake crown feather cross clock eagle lion".split()


def shortlist(folder, name, queries):
    """Our time, FAISS's exact float32 scan's, the share of its top 50 that we keep, and the rows' spread."""
    with closing(Store.open(folder)) as store:
        space, flat, ids = corpus.space(store, name), faiss.IndexFlatIP(len(queries[0])), []
        for page in features.pages(store.db, space.origin):
            flat.add(space.rows([row.data for row in page]))
            ids += [row.tattoo_id for row in page]
        ours, exact = [], []

        def nearest(query):
            with small_matrices():
                ours.append(store.index.nearest(space, query, TOP, Selection()))

        times = in_turns([nearest, lambda query: exact.append(flat.search(query[None], TOP)[1][0])], queries)
    kept = [len(set(found) & {ids[place] for place in places}) / TOP for found, places in zip(ours, exact, strict=True)]
    ends = (flat.reconstruct_n(start, 150) for start in (0, flat.ntotal - 150))
    return *times, np.mean(kept), [round(float((rows @ rows.T)[np.triu_indices(150, 1)].std()), 3) for rows in ends]


def changes(galleries, probes):
    """Enrol a photo, and erase it again."""
    for gallery in galleries:
        gallery.enroll(probes[0], subject="warm-up", lettering=False)
        gallery.erase("warm-up")
    enrol = in_turns([lambda p, g=g: g.enroll(p, subject=f"new {p.name}", lettering=False) for g in galleries], probes)
    return enrol, in_turns([lambda p, g=g: g.erase(f"new {p.name}") for g in galleries], probes)


def embedded(material, records):
    folders, probes = [material.gallery(size) for size in (SMALL, records)], list(material.probes)[:50]
    described = [next(probe_tattoos(Probe(path).read())).whitened for path in probes]
    ours, exact, recall, spreads = shortlist(folders[1], "appearance", described)
    figures = {"records": records, "shortlist_speedup": exact / ours, "shortlist_recall": recall}
    figures |= {"shortlist_ms": 1000 * ours, "faiss_ms": 1000 * exact, "cosine_spread_enrolled_padding": spreads}
    texts = [f"a tattoo of a {thing}" for thing in THINGS]
    figures["text_shortlist_recall"] = shortlist(folders[1], "image", [Siglip.load().texts(t)[0] for t in texts])[2]
    with Gallery.open(folders[0]) as small, Gallery.open(folders[1]) as large:
        first = [[g.search(path).candidates[0].subject for path in probes] for g in (small, large)]
        figures["mates_first"] = [
            sum(s.startswith(material.probes[p]) for s, p in zip(f, probes, strict=True)) for f in first
        ]
        pairs = {
            "search": in_turns([small.search, large.search], probes),
            "text": in_turns([lambda t, g=g: g.search(text=t) for g in (small, large)], texts),
            "lettering": in_turns([lambda t, g=g: g.search(lettering=t) for g in (small, large)], THINGS),
        }
        pairs["enrol"], pairs["erase"] = changes((small, large), probes[:15])
    pairs["cold"] = in_turns(
        [lambda p, f=f: run(padded.command("search", f, "--photo", p)) for f in folders], probes[:7]
    )
    for name, (few, many) in pairs.items():
        figures |= {f"{name}_growth": many / few, f"{name}_ms": [round(1000 * few, 1), round(1000 * many, 1)]}
    (table := material.folder / "probes.csv").write_text("\n".join(["photo", *(f'"{p.resolve()}"' for p in probes)]))
    batch = padded.command("batch", folders[1], table, "--out", material.folder / "found.jsonl")
    figures["peak_gb"] = (
        max(map(peak_megabytes, (batch, padded.command("search", folders[1], "--photo", probes[0])))) / 1000
    )
    figures["index_gb"] = sum(path.stat().st_size for path in folders[1].glob("index/*")) / 1e9
    return figures


def shared(material, url, records):
    """The same records on PostgreSQL and embedded."""
    start = time.perf_counter()
    if not Store.exists(url):
        material.fill(url, records)
    figures, probes = {"records": records, "fill_s": time.perf_counter() - start}, list(material.probes)
    with Gallery.open(material.gallery(records)) as here, Gallery.open(url) as there:
        found = {gallery: [] for gallery in (here, there)}
        search = lambda gallery, path: found[gallery].append(gallery.search(path).candidates[0].subject)  # noqa: E731
        figures["search_ms"] = [round(1000 * t) for t in in_turns([partial(search, g) for g in found], probes)]
        figures |= {"probes": len(probes), "same_top_candidate": float(np.mean(np.equal(*found.values())))}
        asked = [{"photo": path} for path in probes[:5]] + [{"text": f"a {thing}"} for thing in THINGS[:5]]
        lists = [there.search(**each, collection=name, top=100) for each in asked for name in ("few", "padding")]
        figures["full_lists_under_filters"] = f"{sum(len(each.candidates) == 100 for each in lists)} of {len(lists)}"
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    padded.add_options(parser)
    parser.add_argument("--postgres", metavar="URL", help=f"instead, compare an empty database at {SHARED:,} records")
    options = parser.parse_args()
    material = padded.Material(options)
    if options.postgres:
        figures = shared(material, options.postgres, min(SHARED, options.records))
    else:
        figures = embedded(material, options.records)
    figures = {name: round(float(value), 3) if isinstance(value, float) else value for name, value in figures.items()}
    print(json.dumps(figures) if options.json else "\n".join(f"{name}: {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
