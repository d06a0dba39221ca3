"""What a gallery holds that a backup does not, and that restoring it would therefore drop.

Rows are compared by what they say and by their subjects' references: two copies number their rows apart.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.messages import Message
from inkmatch.store.schema import (
    boxes,
    cases,
    decisions,
    findings,
    opinions,
    photos,
    searches,
    statements,
    subjects,
    watches,
)

_first, _second = subjects.alias("first"), subjects.alias("second")
_SUBJECT = subjects.c.name.label("subject")


def _lacking(
    ours: Connection, theirs: Connection, shown: list[Any], key: list[Any], source: Any, *only: Any
) -> Iterator[dict[str, str]]:
    """The `shown` columns of our rows for which they have no row with the same `key`."""
    query = sql.select(*key).select_from(source).where(*only).execution_options(yield_per=5000)
    # Only hashes are held, as a large gallery has millions of statements.
    held = Counter(hash(tuple(row)) for row in theirs.execute(query))
    for row in ours.execute(query.add_columns(*shown)):
        held[digest := hash(row[: len(key)])] -= 1
        if held[digest] < 0:
            yield {column.name: value or "" for column, value in zip(shown, row[len(key) :], strict=True)}


def _of_subjects(ours: Connection, theirs: Connection) -> list[Message]:
    def names(source: Any, key: list[Any], *only: Any) -> set[str]:
        return {row["subject"] for row in _lacking(ours, theirs, [_SUBJECT], [subjects.c.ref, *key], source, *only)}

    new = names(subjects, [])
    merged = subjects.outerjoin(_first, _first.c.id == subjects.c.merged_into)
    changed = (
        names(merged, [*subjects.c["name", "collection", "retain_until", "status"], _first.c.ref])
        | names(statements.join(subjects), [*statements.c["kind", "name", "value"], statements.c.ended.is_(None)])
        | names(photos.join(subjects), [*photos.c["sha256", "page"], photos.c.removed.is_(None)])
        | names(
            boxes.join(photos).join(subjects),
            [photos.c.sha256, *boxes.c["x1", "y1", "x2", "y2"], boxes.c.ended.is_(None)],
            boxes.c.by_person,
        )
    )
    return [
        *(Message("custody-later-subject", subject=name) for name in sorted(new)),
        *(Message("custody-later-changes", subject=name) for name in sorted(changed - new)),
    ]


def _of_pairs(ours: Connection, theirs: Connection) -> Iterator[Message]:
    pair = sql.func.coalesce(_first.c.name + " / ", "") + _second.c.name
    opined = (
        opinions.outerjoin(findings)
        .outerjoin(_first, _first.c.id == opinions.c.first_id)
        .join(_second, _second.c.id == sql.func.coalesce(opinions.c.second_id, findings.c.subject_id))
    )
    # The verdict is not shown: whoever restores may still have to give an opinion of their own.
    shown = [pair.label("pair"), opinions.c.examiner.label("author"), opinions.c.time.label("time")]
    for row in _lacking(ours, theirs, shown, [*opinions.c["examiner", "time"]], opined):
        yield Message("custody-later-opinion", **row)
    decided = decisions.join(_first, _first.c.id == decisions.c.first_id).join(
        _second, _second.c.id == decisions.c.second_id
    )
    shown = [pair.label("pair"), decisions.c.author.label("author"), decisions.c.time.label("time")]
    key = [_first.c.ref, _second.c.ref, *decisions.c["state", "time"]]
    for row in _lacking(ours, theirs, shown, key, decided):
        yield Message("custody-later-decision", **row)


def _of_cases(ours: Connection, theirs: Connection) -> Iterator[Message]:
    case = cases.c.name.label("case")
    shown = [case, searches.c.actor.label("author"), searches.c.time.label("time")]
    for row in _lacking(ours, theirs, shown, [searches.c.ref], searches.join(cases)):
        yield Message("custody-later-search", **row)
    dated = cases.c.retain_until.is_not(None)
    for row in _lacking(ours, theirs, [case], [*cases.c["ref", "retain_until"]], cases, dated):
        yield Message("custody-later-retention", **row)
    sides = [*watches.c["probes", "against"]]
    for row in _lacking(ours, theirs, [side.label(side.name) for side in sides], sides, watches):
        yield Message("custody-later-watch", **row)


def listed(gallery: Connection, backup: Connection) -> list[Message]:
    """A line for each. What is computed, such as features and a cross-match's leads, is not listed."""
    return [*_of_subjects(gallery, backup), *_of_pairs(gallery, backup), *_of_cases(gallery, backup)]
