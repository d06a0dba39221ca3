"""Galleries padded with synthetic records, and `inkmatch` for them: `python benchmarks/padded.py COMMAND...`.

A padding record has its own rows and its own vector, drawn with the spread of the enrolled ones. In place of
50 kB of keypoints and layout it stores the number of an enrolled tattoo, whose are then read and verified.
Importing this module makes the store follow those numbers. No original photos are copied.
"""

import shutil
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import sqlalchemy as sql
from platformdirs import user_cache_path

from inkmatch import Gallery, cli, text
from inkmatch.body import regions
from inkmatch.search import extractors
from inkmatch.store import catalogue, database, features, schema
from inkmatch.store.keys import name_key
from inkmatch.store.store import Store

SEED, PIECE = 1, 20_000
PROVENANCE = {"source": "padding", "by_person": False, "author": "benchmark", "time": "", "revision": 1}
_read = features.read


def _read_shared(db, origin, ids):
    found = _read(db, origin, ids)
    shared = {tattoo: int(data[1:]) for tattoo, data in found.items() if len(data) < 12 and data.startswith(b"\0")}
    theirs = _read(db, origin, set(shared.values())) if shared else {}
    return found | {tattoo: theirs[source] for tattoo, source in shared.items()}


features.read = _read_shared


def command(*arguments):
    return [sys.executable, __file__, *map(str, arguments)]


def say(task, done, total):
    if done == total or done % 1000 < 8:
        print(f"{task}: {done} of {total}", file=sys.stderr, flush=True)


def add_options(parser):
    parser.add_argument("--records", type=int, default=1_000_000)
    parser.add_argument("--enrolled", type=int, default=10_000, help="how many are drawn and really enrolled")
    parser.add_argument("--designs", type=Path, help="a folder or archive of motifs, in place of the icon font")
    parser.add_argument("--bivtatt", type=Path, help="enrol its photos too, and search with them")
    parser.add_argument("--work", type=Path, default=user_cache_path("inkmatch") / "scale", help="kept and reused")
    parser.add_argument("--json", action="store_true")


class Material:
    """The enrolled tattoos, the probes with a mate among the first thousand, and galleries made from them."""

    def __init__(self, options):
        from PIL import Image

        from inkmatch.research import bivtatt, trials
        from inkmatch.synthetic import collection, motifs

        kind = f"{options.enrolled}{'-designs' * bool(options.designs)}{'-bivtatt' * bool(options.bivtatt)}"
        self.folder, drawn = options.work / kind, motifs.Motifs.read(options.designs)
        if not (manifest := self.folder / "synthetic" / collection.MANIFEST).exists():
            collection.write(manifest.parent, options.enrolled, 1, drawn, SEED, say)
        self.probes, self.held_out = {}, set()
        if options.bivtatt:
            data = bivtatt.Bivtatt(options.bivtatt)
            rows = [{"photo": image.path.resolve(), "subject": image.original} for image in data.originals]
            trials.enrolled(self.folder, rows, say).close()
            second = [each for each in data.mated if each.original.endswith("_2") and each.subject != "34"]
            self.probes, self.held_out = (
                {each.path: f"{each.subject}_" for each in second},
                {e.original for e in second},
            )
        for number in range(min(100 - len(self.probes), options.enrolled)):
            Image.fromarray(collection.Wearer(drawn, SEED, number).view(1)[0]).save(
                path := self.folder / f"{number}.jpg"
            )
            self.probes[path] = f"synthetic-{SEED}-{number}"
        with Gallery.open(self.folder / "gallery", create=True) as gallery:
            gallery.reindex(lettering=False, progress=say)
            if not list(gallery.subjects(name=f"synthetic-{SEED}-{options.enrolled - 1}", limit=1)):
                gallery.enroll(manifest, lettering=False, progress=say)
            self.origin = gallery.info().origin

    def gallery(self, records):
        folder = self.folder / str(records)
        if not ((done := folder / "complete").exists() and done.read_text() == self.origin):
            shutil.rmtree(folder, ignore_errors=True)
            self.fill(folder, records)
            done.write_text(self.origin)
        return folder

    def fill(self, location, records):
        with closing(Store.open(self.folder / "gallery")) as source, closing(Store.open(location, True)) as target:
            enrolled = catalogue.by_id(source.db, sorted(catalogue.ids_where(source.db).tolist())).values()
            enrolled = [each for each in enrolled if each.subject not in self.held_out][:records]
            _copy(source.db, target.db, enrolled)
            _pad(target.db, enrolled, records - len(enrolled))
            with target.db.writing() as connection:  # Without originals, no lettering can be read.
                database.set_setting(connection, extractors.read_lettering().finished, catalogue.state(target.db)[0])
        with Gallery.open(location) as gallery:
            gallery.enroll([], lettering=False)  # Builds the index.


def _copy(source, target, enrolled):
    subjects, ids = sorted({each.subject_id for each in enrolled}), [each.id for each in enrolled]
    wanted = {
        schema.subjects.c.id: subjects,
        schema.photos.c.subject_id: subjects,
        schema.tattoos.c.id: ids,
        schema.boxes.c.tattoo: ids,
        schema.statements.c.subject_id: subjects,
        schema.origins.c.id: source.column(sql.select(schema.origins.c.id)),
        schema.features.c.tattoo_id: ids,
        schema.grams.c.tattoo_id: ids,
    }
    with target.writing() as connection:
        for column, values in wanted.items():
            for some in database.chunks(values):
                if rows := source.rows(sql.select(column.table).where(column.in_(some))):
                    connection.execute(column.table.insert(), [row._asdict() for row in rows])
        for row in source.rows(sql.select(schema.settings).where(schema.settings.c.name.endswith("origin"))):
            database.set_setting(connection, row.name, row.value)
        database.set_setting(connection, "state", (catalogue.state(source)[0], len(ids)))
        target.pass_copied_ids(connection)


def _spread(db, origin, enrolled):
    """The means of the real and of the drawn tattoos' vectors, and a root of their mean covariance."""
    groups = {}
    for tattoo, data in zip(
        enrolled, map(_read(db, origin, [t.id for t in enrolled]).get, (t.id for t in enrolled)), strict=True
    ):
        groups.setdefault(tattoo.subject.startswith("synthetic"), []).append(np.frombuffer(data, "<f2"))
    groups = [np.array(group, np.float64) for group in groups.values()]
    variances, axes = np.linalg.eigh(np.mean([np.cov(group.T) for group in groups], axis=0))
    return np.float32([group.mean(axis=0) for group in groups]), np.float32((axes * variances.clip(0) ** 0.5).T)


def _pad(db, enrolled, count):
    from inkmatch.synthetic.collection import invented_name

    origins = dict(map(tuple, db.rows(sql.select(*schema.origins.c["kind", "id"]))))
    (means, root), rng = _spread(db, origins["vector"], enrolled), np.random.default_rng(0)
    first = 1 + max(max(each.id, each.subject_id, each.photo.id) for each in enrolled)
    for start in range(first, first + count, PIECE):
        ids = range(start, min(start + PIECE, first + count))
        vectors = rng.standard_normal((len(ids), len(root)), np.float32) @ root + means[np.array(ids) % len(means)]
        rows = {
            table: []
            for table in (schema.subjects, schema.photos, schema.boxes, schema.tattoos, schema.features, schema.grams)
        }
        for n, vector, place in zip(ids, vectors.astype("<f2"), rng.integers(27, size=len(ids)).tolist(), strict=True):
            like, name, owner = enrolled[n % len(enrolled)], f"synthetic-padding-{n:09}", {"id": n, "subject_id": n}
            lettering, collection = invented_name(rng) if n % 5 == 0 else "", "few" if n % 100 == 0 else "padding"
            rows[schema.subjects].append(
                {
                    "id": n,
                    "name": name,
                    "key": name_key(name),
                    "ref": f"{n:016x}",
                    "collection": collection,
                    "revision": 1,
                }
            )
            size = dict(zip(("width", "height"), like.photo.size, strict=True))
            rows[schema.photos].append({**owner, "name": name, "sha256": f"{n:064x}", "page": 0, "face": False, **size})
            notes = {
                "location": regions.REGIONS[place],
                "regions": 1 << place,
                "description": "",
                "lettering": lettering,
            }
            quality = {"box_source": "given", "quality": 1, "quality_reasons": []}
            rows[schema.boxes].append({"photo_id": n, "tattoo": n, **like.box._asdict(), **quality, **PROVENANCE})
            rows[schema.tattoos].append({**owner, "record_id": n, "photo_id": n, **notes})
            for kind, data in (("vector", vector.tobytes()), *((k, b"\0%d" % like.id) for k in ("detail", "layout"))):
                rows[schema.features].append({"tattoo_id": n, "origin_id": origins[kind], "data": data})
            rows[schema.grams] += (
                {"gram": gram, "tattoo_id": n} for gram in (text.grams(lettering) if lettering else ())
            )
        with db.writing() as connection:
            for table, some in rows.items():
                connection.execute(table.insert(), some) if some else None
            catalogue.touch(connection, (), len(ids))
        print(f"Padding: {ids.stop - first} of {count}", file=sys.stderr, flush=True)
    with db.writing() as connection:
        db.pass_copied_ids(connection)


if __name__ == "__main__":
    cli.main()
