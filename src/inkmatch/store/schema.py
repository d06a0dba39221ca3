"""The tables of a gallery. docs/gallery-format.md explains them; a change needs a migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
)

REVISION = "0002"
TEXT = Text().with_variant(Text(collation="C"), "postgresql")
"""Sorted by code point in both databases."""
metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def _numbered(name: str, *columns: Any) -> Table:
    """A table whose ids only rise, so that the id of an erased row never comes to mean another."""
    return Table(name, metadata, Column("id", Integer, primary_key=True), *columns, sqlite_autoincrement=True)


def _owner(name: str, table: str, *, nullable: bool = False, index: bool = True) -> Column[int]:
    """A row goes when the row that it belongs to is erased."""
    return Column(name, Integer, ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=nullable, index=index)


def _text(name: str, **options: Any) -> Column[str]:
    return Column(name, TEXT, nullable=False, **options)


def _integer(name: str, **options: Any) -> Column[int]:
    return Column(name, Integer, nullable=False, **options)


def _provenance() -> list[Column[Any]]:
    """Where a box or statement came from, and the revisions of the gallery at which it began and ended."""
    return [
        _text("source"),
        Column("by_person", Boolean, nullable=False),
        _text("author"),
        _text("time"),
        _integer("revision"),
        Column("ended", Integer),
    ]


settings = Table("settings", metadata, _text("name", primary_key=True), Column("value", JSON, nullable=False))
PHOTOS = "photos"
"""The setting that says where a server's gallery keeps its files. A copy or backup leaves it behind."""

subjects = _numbered(
    "subjects",
    _text("name", unique=True),
    _text("ref", unique=True),
    _text("collection", index=True),
    _integer("revision", index=True),
    Column("retain_until", TEXT),
    Column("key", BigInteger, nullable=False, server_default="0", index=True),
    _integer("evidence_revision", server_default="0"),
    Column("merged_into", Integer),
    Column("owner_id", Integer, index=True),
    _text("status", server_default="open"),
    Column("sex", TEXT),
    Column("age_from", Integer),
    Column("age_to", Integer),
    Column("last_seen", TEXT),
    Column("found", TEXT),
)
"""A row is a record. One that was merged keeps its photos and statements, and names its subject in `owner_id`."""
photos = _numbered(
    "photos",
    _owner("subject_id", "subjects"),
    _text("name"),
    _text("sha256"),
    _integer("page"),
    _integer("width"),
    _integer("height"),
    Column("face", Boolean, nullable=False),
    Column("removed", Integer),
    UniqueConstraint("sha256", "page", "subject_id", "face"),
)
boxes = _numbered(
    "boxes",
    _owner("photo_id", "photos"),
    _integer("tattoo"),
    *(_integer(name) for name in ("x1", "y1", "x2", "y2")),
    _text("box_source"),
    Column("detector", TEXT),
    Column("quality", Float, nullable=False),
    Column("quality_reasons", JSON, nullable=False),
    *_provenance(),
    Index("ix_boxes_tattoo", "tattoo", "ended"),
    Index("ix_boxes_box_source", "box_source", "ended", "tattoo"),
)
registers = _numbered("registers", Column("name", TEXT, unique=True), _text("collection"), _text("headers"))
listings = _numbered(
    "listings",
    _owner("subject_id", "subjects", index=False),
    _owner("register_id", "registers"),
    _text("digest"),
    UniqueConstraint("subject_id", "register_id"),
)
statements = _numbered(
    "statements",
    _owner("subject_id", "subjects"),
    Column("tattoo", Integer),
    _text("kind"),
    _text("name"),
    _text("value"),
    _text("old"),
    Column("reading", JSON(none_as_null=True)),
    Column("about_id", Integer),
    Column("register_id", Integer),
    Column("key", BigInteger, index=True),
    Column("in_force", Boolean, nullable=False),
    *_provenance(),
)
erased = Table("erased", metadata, _text("digest", primary_key=True))

tattoos = _numbered(
    "tattoos",
    _owner("subject_id", "subjects"),
    _owner("photo_id", "photos", nullable=True),
    _text("location"),
    _integer("regions"),
    _text("description"),
    _text("lettering"),
    _text("motif", server_default=""),
    _text("colours", server_default=""),
    _integer("record_id", server_default="0"),
)
"""What search reads: each present tattoo, with the words that its statements in force give it."""
thumbnails = _numbered(
    "thumbnails",
    _owner("box_id", "boxes", index=False),
    Column("data", LargeBinary, nullable=False),
    UniqueConstraint("box_id"),
)

origins = _numbered("origins", _text("kind"), _text("made_by"), UniqueConstraint("kind", "made_by"))
features = _numbered(
    "features",
    _owner("tattoo_id", "tattoos", index=False),
    _owner("origin_id", "origins", index=False),
    Column("data", LargeBinary, nullable=False),
    UniqueConstraint("tattoo_id", "origin_id"),
    Index("ix_features_origin_id", "origin_id", "id"),
)
grams = Table(
    "grams",
    metadata,
    _text("gram", primary_key=True),
    Column("tattoo_id", Integer, ForeignKey("tattoos.id", ondelete="CASCADE"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

cases = _numbered("cases", _text("name", unique=True), _text("ref", unique=True), Column("retain_until", TEXT))
searches = _numbered(
    "searches",
    _owner("case_id", "cases", nullable=True),
    _text("ref", unique=True),
    _text("time"),
    _text("actor"),
    Column("probes", JSON, nullable=False),
    Column("summary", JSON, nullable=False),
    Column("subject_id", Integer),
    Column("scope", TEXT, index=True),
)
probe_files = _numbered("probe_files", _owner("search_id", "searches"), _text("sha256", index=True))
findings = _numbered(
    "findings",
    _owner("search_id", "searches", nullable=True),
    _owner("probe_id", "subjects", nullable=True),
    _owner("subject_id", "subjects"),
    _owner("probe_photo_id", "photos", nullable=True),
    _owner("photo_id", "photos", nullable=True),
    _integer("tattoo"),
    Column("probe_tattoo", Integer),
    _integer("rank"),
    _text("strength"),
    Column("score", Float, nullable=False),
    Column("candidate", JSON, nullable=False),
    _text("time"),
    _integer("revision"),
    Column("standing", Boolean, nullable=False),
)
"""A candidate as a search or cross-match gave it. While it is `standing`, it is the evidence of a lead."""
opinions = _numbered(
    "opinions",
    _owner("finding_id", "findings", nullable=True),
    _owner("first_id", "subjects", nullable=True),
    _owner("second_id", "subjects", nullable=True),
    _text("examiner"),
    _text("person"),
    _text("time"),
    _integer("revision"),
    _text("verdict"),
    _text("note"),
    Column("aids", JSON, nullable=False),
)
decisions = _numbered(
    "decisions",
    _owner("first_id", "subjects"),
    _owner("second_id", "subjects"),
    _text("state"),
    _text("reason"),
    _text("author"),
    _text("time"),
    _integer("revision"),
    _text("strength"),
    Column("score", Float, nullable=False),
)
leads = _numbered(
    "leads",
    _owner("probe_id", "subjects", index=False),
    _owner("subject_id", "subjects"),
    Column("finding_id", Integer),
    _text("state", index=True),
    _text("strength"),
    Column("score", Float, nullable=False),
    _text("time"),
    _integer("opinions"),
    Column("disputed", Boolean, nullable=False),
    UniqueConstraint("probe_id", "subject_id"),
)
"""A row for each unordered pair, worked out from its findings, opinions and decisions."""
crossmatches = _numbered(
    "crossmatches",
    _text("probes"),
    _text("against"),
    _integer("revision"),
    UniqueConstraint("probes", "against"),
)
watches = _numbered(
    "watches", _text("probes"), _text("against"), _integer("revision"), UniqueConstraint("probes", "against")
)

jobs = _numbered(
    "jobs",
    _text("ref", unique=True),
    _text("kind"),
    _text("owner"),
    _text("person"),
    Column("scope", TEXT),
    _text("time"),
    _text("state"),
    _text("runner"),
    _text("beat"),
    Column("progress", JSON, nullable=False),
    Column("cancel", Boolean, nullable=False),
    Column("withdrawn", Boolean, nullable=False),
    Column("workbook", LargeBinary),
)
job_lines = _numbered(
    "job_lines",
    _owner("job_id", "jobs"),
    _text("kind"),
    Column("key", BigInteger),
    Column("line", JSON, nullable=False),
)
job_subjects = _numbered("job_subjects", _owner("job_id", "jobs"), _owner("subject_id", "subjects"))

audit = Table(
    "audit",
    metadata,
    _integer("number", primary_key=True, autoincrement=False),
    _text("time"),
    _text("actor"),
    _text("action", index=True),
    _text("details"),
    _text("hash"),
)

accounts = _numbered(
    "accounts",
    _text("name", unique=True),
    _text("role"),
    Column("password_hash", TEXT),
    _text("created"),
    _text("ref", server_default=""),
    Column("scope", TEXT),
    Column("owner_id", Integer),
    _text("made_by", server_default=""),
    Column("temporary_password", Boolean, nullable=False, server_default=false()),
)
credentials = _numbered(
    "credentials",
    _owner("account_id", "accounts"),
    _text("kind"),
    _text("digest", unique=True),
    Column("expires", TEXT),
)
