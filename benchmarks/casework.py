"""A unit's daily work through the command line, Python and HTTP: `python benchmarks/casework.py CELLS...`.

CELLS are as for registers.py. A watch stands between the reports and the bodies, so each change includes its matching.
Times are medians in ms. Each feature leaves the gallery as the next one needs it.
"""

import argparse
import csv
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import registers
from interfaces import Interfaces, measure

import inkmatch
from inkmatch.report import pair

WORDS = "un colibrí en la pantorrilla derecha; el nombre Xantipa en el pecho"


class Casework(Interfaces):
    def send(self, verb, path, body, **query):
        self.client.request(verb, f"/api/v1/{path}", params=query, json=body).raise_for_status()

    def one_body(self):
        with (path := self.scratch / "body.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("subject", "description"), (self.new(), WORDS)])
        return path

    def of_registers(self):
        gallery, table, missing = self.gallery, self.scratch / "missing.csv", ("--collection", "missing")
        yield (
            "send the reports again, unchanged",
            (
                self.command("enroll", table, *missing),
                partial(gallery.enroll, table, collection="missing"),
                partial(self.job, "enrol", [table], collection="missing"),
            ),
        )
        yield (
            "the same as a dry run",
            (
                self.command("enroll", table, *missing, "--dry-run"),
                partial(gallery.preview, table, collection="missing"),
                self.http("POST", "import/plan", [("file", table)], collection="missing"),
            ),
        )
        yield (
            "one new body, to the inbox",
            (
                lambda: self.command("enroll", self.one_body(), "--collection", "bodies")(),
                lambda: gallery.enroll(self.one_body(), collection="bodies"),
                lambda: self.http("POST", "subjects", id=self.new(), collection="bodies", description=WORDS)(),
            ),
        )
        yield "search by words, sex and age", self.search(text=WORDS, sex="F", age="30", collection="bodies")
        yield "search with a record", self.search(subject="M1", collection="bodies")

    def of_corrections(self):
        gallery, names = self.gallery, ["M2"]
        tattoo = next(each for each in gallery.subjects(collection="bodies", limit=50) if each.tattoos).tattoos[0].id

        def words():
            return f"a rose with {next(self.numbers) % 97} leaves"

        def ids():
            names.append(f"renamed-{next(self.numbers)}")
            return names[-2:]

        def rename_over_http(old, new):
            self.send("POST", "subject/rename", {"id": new}, id=old)

        yield (
            "correct a description",
            (
                lambda: self.command("correct", "--tattoo", tattoo, "--description", words())(),
                lambda: gallery.correct(tattoo, description=words()),
                lambda: self.send("PATCH", f"tattoos/{tattoo}", {"description": words()}),
            ),
        )
        yield (
            "history",
            (
                self.command("history", "M1"),
                partial(gallery.history, "M1"),
                self.http("GET", "subject/history", id="M1"),
            ),
        )
        yield (
            "rename",
            (
                lambda: self.command("rename", *ids())(),
                lambda: gallery.rename(*ids()),
                lambda: rename_over_http(*ids()),
            ),
        )
        others = (f"M{number}" for number in range(10, 100))
        kept = (f"M{number}" for number in range(100, 200))
        yield (
            "merge",
            (
                lambda: self.command("merge", next(kept), next(others))(),
                lambda: gallery.merge(next(kept), next(others)),
                lambda: self.send("POST", "subject/merge", {"id": next(others)}, id=next(kept)),
            ),
        )

    def of_leads(self):
        gallery, lead = self.gallery, self.gallery.leads(limit=1)[0]
        ends, decision = {"a": lead.probe, "b": lead.subject}, {"state": "set-aside", "reason": "benchmark"}
        yield (
            "the inbox: all by command, else 100",
            (
                self.command("leads"),
                partial(gallery.leads, limit=100),
                self.http("GET", "leads"),
            ),
        )
        yield (
            "decide",
            (
                self.command("decide", *ends.values(), "--as", "set-aside", "--reason", "benchmark"),
                partial(gallery.decide, **ends, **decision),
                partial(self.send, "POST", "lead/decisions", decision, **ends),
            ),
        )
        yield (
            "pair report",
            (
                self.command("report", "--pair", *ends.values(), "--out", self.scratch / "pair.pdf"),
                partial(pair.report, gallery, **ends),
                self.http("GET", "lead/report", **ends),
            ),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cells", nargs="+", type=Path)
    parser.add_argument("--subjects", type=int, nargs="+", default=[200, 10_000], help="in each collection")
    options = parser.parse_args()
    print("| Feature | Subjects a side | Command | Python | HTTP |\n|---|--:|--:|--:|--:|")
    for size in options.subjects:
        with TemporaryDirectory() as name:
            registers.write_registers(scratch := Path(name), options.cells, size, size)
            with inkmatch.Gallery.open(scratch / "gallery", create=True) as gallery:
                registers.enrol(gallery, scratch)
                gallery.enroll(scratch / "new-M0.csv", collection="missing")
                gallery.watch("missing", "bodies")

            def plan(ways):
                return [(None, features) for features in (ways.of_registers(), ways.of_corrections(), ways.of_leads())]

            for row in measure(scratch / "gallery", scratch, plan, Casework):
                print(
                    f"| {row['feature']} | {size:,} | {row['command']} | {row['python']} | {row['http']} |", flush=True
                )


if __name__ == "__main__":
    main()
