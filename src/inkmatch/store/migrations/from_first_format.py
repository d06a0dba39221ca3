"""Carries the rows of format 0001 into the tables of format 0002.

Format 0001 kept no sources. Its audit log says when each subject was enrolled, and what kinds of thing were corrected.
"""

import json
import secrets
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sql

from inkmatch.store.keys import name_key

_WORDS = ("location", "description", "lettering")
_OF_THE_RECORD = (
    "rank",
    "subject",
    "collection",
    "photo",
    "score",
    "strength",
    "tattoo",
    "probe_tattoo",
    "sha256",
    "page",
)
"""What a saved candidate repeated of other tables."""
_NOTES = {
    "Candidates are leads": "search-note-leads-only",
    "Strong means": "search-note-same-design",
    "No strong candidate": "search-note-no-strong",
    "The photo is poor": "search-note-poor-photo",
    "Words, sketches": "search-note-no-photo",
    "No tattoo was detected": "search-note-searched-whole",
    "Lettering or descriptions": "search-note-partly-read",
    "This is a paper": "search-note-paper-method",
    "No record could": "search-note-nothing-searched",
}
"""How each note began, and its code."""


def _coded(note: str) -> object:
    code = next((code for start, code in _NOTES.items() if note.startswith(start)), None)
    return {"$code": code, "parameters": {}} if code else note


class FirstFormat:
    def __init__(self, connection: sql.Connection) -> None:
        """Keeps the rows of the two tables that are made anew."""
        self._connection = connection
        self._reflect()
        self._opinions, self._leads = (self._all(name) for name in ("opinions", "leads"))
        self._settings = {row.name: row.value for row in self._all("settings")}
        self._revision = self._settings.get("state", (0, 0))[0]
        self._enrolled: dict[str, sql.Row[Any]] = {}
        self._changed: dict[tuple[str, str], sql.Row[Any]] = {}

    def _reflect(self) -> None:
        metadata = sql.MetaData()
        # The vector index's tables have types that only its own module knows.
        metadata.reflect(self._connection, only=lambda name, _: not name.startswith("index_"))
        self._tables = metadata.tables

    def _all(self, table: str) -> Sequence[Any]:
        return self._connection.execute(sql.select(self._tables[table])).all()

    def _pages(self, query: sql.Select[Any], number: sql.ColumnElement[int]) -> Iterator[Sequence[Any]]:
        after = 0
        while page := self._connection.execute(query.where(number > after).order_by(number).limit(5000)).all():
            yield page
            after = page[-1]._mapping[number]

    def _insert(self, table: str, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._connection.execute(self._tables[table].insert(), rows)

    def _added(self, table: str, row: dict[str, Any]) -> int:
        target = self._tables[table]
        return int(self._connection.execute(target.insert().returning(target.c.id), row).scalar_one())

    def _update(self, table: str, rows: list[dict[str, Any]]) -> None:
        target = self._tables[table]
        if rows:
            self._connection.execute(target.update().where(target.c.id == sql.bindparam("row")), rows)

    def carry_over(self) -> None:
        self._reflect()
        self._read_log()
        self._subjects()
        self._tattoos()
        self._fields()
        self._searches()
        self._results()
        self._inbox()

    def _read_log(self) -> None:
        log = self._tables["audit"]
        for page in self._pages(sql.select(log).where(log.c.action.in_(["enrol", "change"])), log.c.number):
            for entry in page:
                details = json.loads(entry.details)
                for ref in details.get("subjects", ()):
                    if entry.action == "enrol":
                        self._enrolled.setdefault(ref, entry)
                    for what in details.get("what", ()):
                        self._changed[ref, what] = entry

    def _provenance(self, ref: str, *corrections: str) -> dict[str, Any]:
        """Where the subject had such a correction, the value counts as a person's, so that no register replaces it."""
        correction = next(filter(None, (self._changed.get((ref, what)) for what in corrections)), None)
        entry = correction or self._enrolled.get(ref)
        return {
            "source": "",
            "by_person": correction is not None,
            "author": entry.actor if entry else "",
            "time": entry.time if entry else "",
            "revision": 0,
        }

    def _statement(
        self, row: sql.Row[Any], tattoo: int | None, kind: str, value: str, *corrections: str
    ) -> dict[str, Any]:
        said = {"subject_id": row.subject_id, "tattoo": tattoo, "kind": kind, "name": "", "value": value, "old": ""}
        return {**said, "key": None, "in_force": True, **self._provenance(row.ref, *corrections)}

    def _subjects(self) -> None:
        subjects = self._tables["subjects"]
        for page in self._pages(sql.select(*subjects.c["id", "name"]), subjects.c.id):
            self._update("subjects", [{"row": row.id, "key": name_key(row.name)} for row in page])

    def _tattoos(self) -> None:
        tattoos, subjects = self._tables["tattoos"], self._tables["subjects"]
        self._connection.execute(tattoos.update().values(record_id=tattoos.c.subject_id))
        for page in self._pages(sql.select(tattoos, subjects.c.ref).join(subjects), tattoos.c.id):
            said = [(row, kind, getattr(row, kind)) for row in page for kind in _WORDS]
            self._insert(
                "statements", [self._statement(row, row.id, kind, value, kind) for row, kind, value in said if value]
            )
            self._insert("boxes", [self._box(row) for row in page if row.photo_id])

    def _box(self, row: sql.Row[Any]) -> dict[str, Any]:
        columns = ("photo_id", "x1", "y1", "x2", "y2", "box_source", "quality", "quality_reasons")
        corrections = {"given": ("box", "new box"), "none": ("removed box",)}.get(row.box_source, ())
        provenance = self._provenance(row.ref, *corrections)
        by_detector = row.box_source != "given" and not provenance["by_person"]
        return {
            **{name: getattr(row, name) for name in columns},
            "tattoo": row.id,
            "detector": self._settings.get("origin", "") if by_detector else None,
            **provenance,
        }

    def _fields(self) -> None:
        fields, subjects = self._tables["fields"], self._tables["subjects"]
        for page in self._pages(sql.select(fields, subjects.c.ref).join(subjects), fields.c.id):
            rows = []
            for row in page:
                corrections = () if row.tattoo_id else ("fields",)
                statement = self._statement(row, row.tattoo_id, "field", row.value, *corrections)
                rows.append({**statement, "name": row.name, "key": row.key})
            self._insert("statements", rows)

    def _searches(self) -> None:
        subjects = self._tables["subjects"]
        for row in (row for row in self._all("searches") if row.summary):
            named = subjects.c.name.in_(row.summary["filter"]["without_subjects"])
            left_out = list(self._connection.scalars(sql.select(subjects.c.id).where(named)))
            summary = {**row.summary, "filter": {**row.summary["filter"], "without_subjects": left_out}}
            summary["notes"] = list(map(_coded, summary["notes"]))
            self._update("searches", [{"row": row.id, "summary": summary}])

    def _photo_of(self, subject: int, tattoo: int, candidate: dict[str, Any]) -> int | None:
        tattoos, photos = self._tables["tattoos"], self._tables["photos"]
        query = sql.select(tattoos.c.photo_id).filter_by(id=tattoo)
        if candidate.get("sha256"):  # Its box may have been removed since.
            query = sql.select(photos.c.id).filter_by(
                subject_id=subject, sha256=candidate["sha256"], page=candidate["page"]
            )
        return self._connection.scalars(query).first()

    def _finding(self, row: sql.Row[Any], **more: Any) -> int:
        candidate = row.candidate
        columns = {
            "subject_id": row.subject_id,
            "photo_id": self._photo_of(row.subject_id, candidate["tattoo"], candidate),
            "probe_tattoo": candidate.get("probe_tattoo"),
            "rank": row.rank,
            "time": row.time,
            "revision": self._revision,
            "candidate": {key: value for key, value in candidate.items() if key not in _OF_THE_RECORD},
        }
        return self._added(
            "findings", columns | {key: candidate[key] for key in ("tattoo", "score", "strength")} | more
        )

    def _results(self) -> None:
        results, searches = self._tables["results"], self._tables["searches"]
        findings: dict[int, int] = {}
        for page in self._pages(sql.select(results, searches.c.time).join(searches), results.c.id):
            findings |= {row.id: self._finding(row, search_id=row.search_id, standing=False) for row in page}
        self._update("accounts", [{"row": row.id, "ref": secrets.token_hex(8)} for row in self._all("accounts")])
        accounts = {row.name: row for row in self._all("accounts")}
        for row in sorted(self._opinions, key=lambda each: each.id):
            # An account made after an opinion only shares its author's name.
            account = accounts.get(row.examiner)
            person = account.ref if account and account.created <= row.time else f"user {row.examiner}"
            kept = {name: getattr(row, name) for name in ("examiner", "time", "verdict", "note")}
            self._added(
                "opinions", {**kept, "finding_id": findings[row.result_id], "person": person, "revision": 0, "aids": []}
            )

    def _inbox(self) -> None:
        """A pair that was found both ways becomes one lead, which is set aside only if both were."""
        subjects = self._tables["subjects"]
        pairs: dict[frozenset[int], list[Any]] = {}
        for row in self._leads:
            pairs.setdefault(frozenset((row.probe_id, row.subject_id)), []).append(row)
        for pair, rows in pairs.items():
            best = max(rows, key=lambda row: (row.candidate["strength"] == "strong", row.candidate["score"]))
            probe_photo = self._photo_of(best.probe_id, best.candidate["probe_tattoo"], {})
            finding = self._finding(best, probe_id=best.probe_id, probe_photo_id=probe_photo, standing=True)
            grade = {key: best.candidate[key] for key in ("strength", "score")}
            state = "set-aside" if all(row.seen for row in rows) else "open"
            ends = {"probe_id": best.probe_id, "subject_id": best.subject_id, "finding_id": finding}
            self._added("leads", {**ends, **grade, "state": state, "time": best.time, "opinions": 0, "disputed": False})
            if state == "set-aside":
                ref = self._connection.execute(sql.select(subjects.c.ref).filter_by(id=best.probe_id)).scalar_one()
                by = self._provenance(ref, "lead set aside")
                decision = {"first_id": min(pair), "second_id": max(pair), "state": state, "reason": ""}
                self._added(
                    "decisions",
                    {**decision, **grade, "author": by["author"], "time": by["time"], "revision": self._revision},
                )
