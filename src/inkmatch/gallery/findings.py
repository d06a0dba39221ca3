"""Candidates as they are kept: those of saved searches, and those of cross-matches that raise leads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection

from inkmatch.gallery import leads
from inkmatch.search.results import Candidate
from inkmatch.store import catalogue, database
from inkmatch.store.catalogue import rows_where
from inkmatch.store.database import chunks
from inkmatch.store.schema import findings, opinions, photos, subjects, tattoos

_ELSEWHERE = ("rank", "subject", "collection", "photo", "score", "strength", "tattoo", "status", "decision")
"""What a finding's columns or other tables hold, and its JSON therefore leaves out."""
_OWNERS = subjects.alias("owners")
SHOWN = (
    sql.select(
        findings,
        _OWNERS.c.id.label("owner"),
        _OWNERS.c.name.label("subject"),
        *_OWNERS.c["collection", "status"],
        photos.c.name.label("photo"),
        *photos.c["sha256", "page"],
    )
    .join_from(findings, subjects, subjects.c.id == findings.c.subject_id)
    .join(_OWNERS, _OWNERS.c.id == catalogue.OWNER)
    .outerjoin(photos, photos.c.id == findings.c.photo_id)
)


def shown(row: Any) -> dict[str, Any]:
    """A row of SHOWN as a candidate of `search --json`, with its photo's hash and page."""
    columns = ("rank", "subject", "collection", "photo", "score", "strength", "tattoo", "status", "sha256", "page")
    return {
        **{name: getattr(row, name) for name in columns},
        "decision": None,
        "probe_tattoo": row.probe_tattoo,
        **row.candidate,
    }


@dataclass(frozen=True)
class Found:
    candidate: Candidate
    probe: int | None = None
    """The subject that was searched for, if any."""
    probe_tattoo: int | None = None
    """Its tattoo that found the candidate, if the probe was taken from its record."""


def present(connection: Connection, tattoo_ids: Iterable[int | None]) -> dict[int, Any]:
    """Those tattoos that have not been erased or removed meanwhile, with their subjects' status."""
    query = sql.select(tattoos, subjects.c.status).join(subjects)
    return {row.id: row for row in rows_where(connection, query, tattoos.c.id, set(tattoo_ids) - {None})}


def marked(connection: Connection, found: Sequence[Found]) -> list[Candidate]:
    """The candidates with their subjects' status, and any decision on the pair."""
    rows = present(connection, (each.candidate.tattoo for each in found))
    decided = leads.decided(connection, {each.probe for each in found if each.probe})
    candidates = []
    for each in found:
        row = rows.get(each.candidate.tattoo)
        decision = decided.get(leads.ends(each.probe, row.subject_id)) if row and each.probe else None
        status = row.status if row else "open"
        candidates.append(replace(each.candidate, status=status, decision=dict(vars(decision)) if decision else None))
    return candidates


def add(connection: Connection, found: Sequence[Found], revision: int, search: int | None = None) -> None:
    """`revision` is the gallery's when they were scored. Those of a subject that are not weak raise leads."""
    rows = present(connection, (number for each in found for number in (each.candidate.tattoo, each.probe_tattoo)))
    new, pairs = [], set()
    for each in found:
        candidate, ours = each.candidate, rows.get(each.probe_tattoo or 0)
        if not (theirs := rows.get(candidate.tattoo)) or (each.probe_tattoo and not ours):
            continue
        details = {name: value for name, value in vars(candidate).items() if name not in _ELSEWHERE}
        details["notes"] = {name: getattr(theirs, name) for name in ("location", "description", "lettering")}
        standing = bool(each.probe) and candidate.strength != "weak"
        new.append(
            {
                "search_id": search,
                "probe_id": ours.record_id if ours else each.probe,
                "subject_id": theirs.record_id,
                "probe_photo_id": ours.photo_id if ours else None,
                "photo_id": theirs.photo_id,
                "probe_tattoo": each.probe_tattoo,
                **{name: getattr(candidate, name) for name in ("tattoo", "rank", "strength", "score")},
                "candidate": details,
                "time": database.now(),
                "revision": revision,
                "standing": standing,
            }
        )
        if standing:
            pairs.add(theirs.subject_id)
    if new:
        connection.execute(findings.insert(), new)
    leads.refresh(connection, pairs)


def crossmatched(connection: Connection, subject_ids: Iterable[int], outdated: bool = False) -> set[tuple[int, int]]:
    """The probe and the candidate of each standing finding between two records, one of them those subjects'.

    With `outdated`, only where the evidence of either has changed since.
    """
    pairs, owner = leads.dossiers(connection, subject_ids)
    query = sql.select(*subjects.c["id", "evidence_revision"])
    changed = {row[0]: row[1] for row in rows_where(connection, query, subjects.c.id, {s for p in pairs for s in p})}
    return {
        (owner[row.probe_id], owner[row.subject_id])
        for pair, dossier in pairs.items()
        for row in dossier.findings
        if row.probe_tattoo and (not outdated or row.revision < max(changed[each] for each in pair))
    }


def renew(connection: Connection, found: Sequence[Found], examined: Iterable[tuple[int, int]], revision: int) -> None:
    """Let a cross-match's candidates take the place of all that earlier ones found on the pairs `examined`.

    A pair that was examined and is weak or absent now loses its lead. A finding that has an opinion is kept for it.
    """
    pairs = {leads.ends(*pair) for pair in examined}
    firsts = {pair[0] for pair in pairs}
    dossiers = leads.dossiers(connection, firsts)[0]
    earlier = [row.id for pair in pairs & set(dossiers) for row in dossiers[pair].findings if row.probe_tattoo]
    reviewed = sql.exists().where(opinions.c.finding_id == findings.c.id)
    for ids in chunks(earlier):
        connection.execute(findings.delete().where(findings.c.id.in_(ids), findings.c.search_id.is_(None), ~reviewed))
        connection.execute(findings.update().where(findings.c.id.in_(ids)).values(standing=False))
    add(connection, [each for each in found if each.candidate.strength != "weak"], revision)
    leads.refresh(connection, {pair[0] for pair in pairs & set(dossiers)})
