"""Boxes and statements with their sources, registers, one kind of lead, callers' limits, and jobs.

It is one transaction. No table that others refer to is rebuilt, since dropping one would delete their rows.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

from inkmatch.store.migrations import from_first_format, lettering_origin, matcher_origin

revision = "0002"
down_revision = "0001"
TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _preset(kind: Any, name: str, default: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False, server_default=default)


def _provenance() -> list[sa.Column[Any]]:
    return [
        *_required(TEXT, "source", "author", "time"),
        *_required(sa.Boolean, "by_person"),
        *_required(sa.Integer, "revision"),
        *_optional(sa.Integer, "ended"),
    ]


def _index(table: str, *columns: str) -> None:
    op.create_index(f"ix_{table}_{columns[0]}", table, list(columns))


def _create(table: str, owners: dict[str, str], *columns: sa.Column[Any], unique: tuple[str, ...] = ()) -> None:
    """`owners` gives the table that each column refers to. A column whose name ends in `?` may be empty."""
    parts: list[Any] = [sa.Column("id", sa.Integer, nullable=False), sa.PrimaryKeyConstraint("id", name=f"pk_{table}")]
    for marked, owner in owners.items():
        name = marked.rstrip("?")
        refers = sa.ForeignKey(f"{owner}.id", name=f"fk_{table}_{name}", ondelete="CASCADE")
        parts.append(sa.Column(name, sa.Integer, refers, nullable=name != marked))
    constraints = [sa.UniqueConstraint(*unique, name=f"uq_{table}_{unique[0]}")] if unique else []
    op.create_table(table, *parts, *columns, *constraints, sqlite_autoincrement=True)
    for name in (marked.rstrip("?") for marked in owners):
        if name not in unique[:1]:
            _index(table, name)


def _add(table: str, *columns: sa.Column[Any]) -> None:
    for column in columns:
        op.add_column(table, column)


def _records() -> None:
    _add(
        "subjects",
        _preset(sa.BigInteger, "key", "0"),
        _preset(sa.Integer, "evidence_revision", "0"),
        _preset(TEXT, "status", "open"),
        *_optional(sa.Integer, "merged_into", "owner_id", "age_from", "age_to"),
        *_optional(TEXT, "sex", "last_seen", "found"),
    )
    _index("subjects", "key")
    _index("subjects", "owner_id")
    _add("photos", *_optional(sa.Integer, "removed"))
    _add("tattoos", _preset(TEXT, "motif", ""), _preset(TEXT, "colours", ""), _preset(sa.Integer, "record_id", "0"))
    _create(
        "boxes",
        {"photo_id": "photos"},
        *_required(sa.Integer, "tattoo", "x1", "y1", "x2", "y2"),
        *_required(TEXT, "box_source"),
        *_optional(TEXT, "detector"),
        *_required(sa.Float, "quality"),
        *_required(sa.JSON, "quality_reasons"),
        *_provenance(),
    )
    _index("boxes", "tattoo", "ended")
    _index("boxes", "box_source", "ended", "tattoo")
    _create("registers", {}, *_optional(TEXT, "name"), *_required(TEXT, "collection", "headers"), unique=("name",))
    _create(
        "listings",
        {"subject_id": "subjects", "register_id": "registers"},
        *_required(TEXT, "digest"),
        unique=("subject_id", "register_id"),
    )
    _create(
        "statements",
        {"subject_id": "subjects"},
        *_optional(sa.Integer, "tattoo", "about_id", "register_id"),
        *_required(TEXT, "kind", "name", "value", "old"),
        *_optional(sa.JSON, "reading"),
        *_optional(sa.BigInteger, "key"),
        *_required(sa.Boolean, "in_force"),
        *_provenance(),
    )
    _index("statements", "key")
    op.create_table("erased", *_required(TEXT, "digest"), sa.PrimaryKeyConstraint("digest", name="pk_erased"))
    _create("thumbnails", {"box_id": "boxes"}, *_required(sa.LargeBinary, "data"), unique=("box_id",))


def _leads() -> None:
    _add("searches", *_optional(sa.Integer, "subject_id"), *_optional(TEXT, "scope"))
    _index("searches", "scope")
    _create(
        "findings",
        {
            "search_id?": "searches",
            "probe_id?": "subjects",
            "subject_id": "subjects",
            "probe_photo_id?": "photos",
            "photo_id?": "photos",
        },
        *_required(sa.Integer, "tattoo", "rank", "revision"),
        *_optional(sa.Integer, "probe_tattoo"),
        *_required(TEXT, "strength", "time"),
        *_required(sa.Float, "score"),
        *_required(sa.JSON, "candidate"),
        *_required(sa.Boolean, "standing"),
    )
    _create(
        "opinions",
        {"finding_id?": "findings", "first_id?": "subjects", "second_id?": "subjects"},
        *_required(TEXT, "examiner", "person", "time", "verdict", "note"),
        *_required(sa.Integer, "revision"),
        *_required(sa.JSON, "aids"),
    )
    _create(
        "decisions",
        {"first_id": "subjects", "second_id": "subjects"},
        *_required(TEXT, "state", "reason", "author", "time", "strength"),
        *_required(sa.Integer, "revision"),
        *_required(sa.Float, "score"),
    )
    _create(
        "leads",
        {"probe_id": "subjects", "subject_id": "subjects"},
        *_optional(sa.Integer, "finding_id"),
        *_required(TEXT, "state", "strength", "time"),
        *_required(sa.Float, "score"),
        *_required(sa.Integer, "opinions"),
        *_required(sa.Boolean, "disputed"),
        unique=("probe_id", "subject_id"),
    )
    _index("leads", "state")
    _create(
        "watches",
        {},
        *_required(TEXT, "probes", "against"),
        *_required(sa.Integer, "revision"),
        unique=("probes", "against"),
    )


def _callers() -> None:
    _add(
        "accounts",
        _preset(TEXT, "ref", ""),
        _preset(TEXT, "made_by", ""),
        _preset(sa.Boolean, "temporary_password", sa.false()),
        *_optional(TEXT, "scope"),
        *_optional(sa.Integer, "owner_id"),
    )
    _create(
        "jobs",
        {},
        *_required(TEXT, "ref", "kind", "owner", "person", "time", "state", "runner", "beat"),
        *_optional(TEXT, "scope"),
        *_required(sa.JSON, "progress"),
        *_required(sa.Boolean, "cancel", "withdrawn"),
        *_optional(sa.LargeBinary, "workbook"),
        unique=("ref",),
    )
    _create(
        "job_lines",
        {"job_id": "jobs"},
        *_required(TEXT, "kind"),
        *_optional(sa.BigInteger, "key"),
        *_required(sa.JSON, "line"),
    )
    _create("job_subjects", {"job_id": "jobs", "subject_id": "subjects"})


def upgrade() -> None:
    old = from_first_format.FirstFormat(op.get_bind())
    op.drop_table("opinions")
    op.drop_table("leads")
    _records()
    _leads()
    _callers()
    old.carry_over()
    lettering_origin.rename(op.get_bind())
    matcher_origin.rename(op.get_bind())
    op.drop_table("results")
    op.drop_table("fields")
    op.drop_index("ix_tattoos_box_source", "tattoos")
    for column in ("x1", "y1", "x2", "y2", "box_source", "quality", "quality_reasons"):
        op.drop_column("tattoos", column)
