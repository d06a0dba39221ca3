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
)

REVISION = "0001"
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
)
photos = _numbered(
    "photos",
    _owner("subject_id", "subjects"),
    _text("name"),
    _text("sha256"),
    _integer("page"),
    _integer("width"),
    _integer("height"),
    Column("face", Boolean, nullable=False),
    UniqueConstraint("sha256", "page", "subject_id", "face"),
)
tattoos = _numbered(
    "tattoos",
    _owner("subject_id", "subjects"),
    _owner("photo_id", "photos", nullable=True),
    *(Column(name, Integer) for name in ("x1", "y1", "x2", "y2")),
    Column("box_source", TEXT, index=True),
    Column("quality", Float),
    Column("quality_reasons", JSON),
    _text("location"),
    _integer("regions"),
    _text("description"),
    _text("lettering"),
)
fields = _numbered(
    "fields",
    _owner("subject_id", "subjects"),
    _owner("tattoo_id", "tattoos", nullable=True),
    _text("name"),
    _text("value"),
    Column("key", BigInteger, nullable=False, index=True),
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
)
probe_files = _numbered("probe_files", _owner("search_id", "searches"), _text("sha256", index=True))
results = _numbered(
    "results",
    _owner("search_id", "searches"),
    _owner("subject_id", "subjects"),
    _integer("rank"),
    Column("candidate", JSON, nullable=False),
)
opinions = _numbered(
    "opinions",
    _owner("result_id", "results", index=False),
    _text("examiner"),
    _text("time"),
    _text("verdict"),
    _text("note"),
    UniqueConstraint("result_id", "examiner"),
)

crossmatches = _numbered(
    "crossmatches",
    _text("probes"),
    _text("against"),
    _integer("revision"),
    UniqueConstraint("probes", "against"),
)
leads = _numbered(
    "leads",
    _owner("probe_id", "subjects", index=False),
    _owner("subject_id", "subjects"),
    _text("time"),
    _integer("rank"),
    Column("candidate", JSON, nullable=False),
    Column("seen", Boolean, nullable=False),
    UniqueConstraint("probe_id", "subject_id"),
)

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
    "accounts", _text("name", unique=True), _text("role"), Column("password_hash", TEXT), _text("created")
)
credentials = _numbered(
    "credentials",
    _owner("account_id", "accounts"),
    _text("kind"),
    _text("digest", unique=True),
    Column("expires", TEXT),
)
