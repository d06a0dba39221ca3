"""The first gallery format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None
TEXT = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("role", TEXT, nullable=False),
        sa.Column("password_hash", TEXT, nullable=True),
        sa.Column("created", TEXT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_accounts"),
        sa.UniqueConstraint("name", name="uq_accounts_name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "audit",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("time", TEXT, nullable=False),
        sa.Column("actor", TEXT, nullable=False),
        sa.Column("action", TEXT, nullable=False),
        sa.Column("details", TEXT, nullable=False),
        sa.Column("hash", TEXT, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_audit"),
    )
    op.create_index("ix_audit_action", "audit", ["action"])
    op.create_table(
        "cases",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("ref", TEXT, nullable=False),
        sa.Column("retain_until", TEXT, nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_cases"),
        sa.UniqueConstraint("name", name="uq_cases_name"),
        sa.UniqueConstraint("ref", name="uq_cases_ref"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "crossmatches",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("probes", TEXT, nullable=False),
        sa.Column("against", TEXT, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_crossmatches"),
        sa.UniqueConstraint("probes", "against", name="uq_crossmatches_probes"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "origins",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", TEXT, nullable=False),
        sa.Column("made_by", TEXT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_origins"),
        sa.UniqueConstraint("kind", "made_by", name="uq_origins_kind"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "settings",
        sa.Column("name", TEXT, nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_settings"),
    )
    op.create_table(
        "subjects",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("ref", TEXT, nullable=False),
        sa.Column("collection", TEXT, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("retain_until", TEXT, nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_subjects"),
        sa.UniqueConstraint("name", name="uq_subjects_name"),
        sa.UniqueConstraint("ref", name="uq_subjects_ref"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_subjects_collection", "subjects", ["collection"])
    op.create_index("ix_subjects_revision", "subjects", ["revision"])
    op.create_table(
        "credentials",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.Integer(), nullable=False),
        sa.Column("kind", TEXT, nullable=False),
        sa.Column("digest", TEXT, nullable=False),
        sa.Column("expires", TEXT, nullable=True),
        sa.ForeignKeyConstraint(["account_id"], ["accounts.id"], name="fk_credentials_account_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_credentials"),
        sa.UniqueConstraint("digest", name="uq_credentials_digest"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_credentials_account_id", "credentials", ["account_id"])
    op.create_table(
        "leads",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("probe_id", sa.Integer(), nullable=False),
        sa.Column("subject_id", sa.Integer(), nullable=False),
        sa.Column("time", TEXT, nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("candidate", sa.JSON(), nullable=False),
        sa.Column("seen", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["probe_id"], ["subjects.id"], name="fk_leads_probe_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_leads_subject_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_leads"),
        sa.UniqueConstraint("probe_id", "subject_id", name="uq_leads_probe_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_leads_subject_id", "leads", ["subject_id"])
    op.create_table(
        "photos",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("subject_id", sa.Integer(), nullable=False),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("sha256", TEXT, nullable=False),
        sa.Column("page", sa.Integer(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("face", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_photos_subject_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_photos"),
        sa.UniqueConstraint("sha256", "page", "subject_id", "face", name="uq_photos_sha256"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_photos_subject_id", "photos", ["subject_id"])
    op.create_table(
        "searches",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("case_id", sa.Integer(), nullable=True),
        sa.Column("ref", TEXT, nullable=False),
        sa.Column("time", TEXT, nullable=False),
        sa.Column("actor", TEXT, nullable=False),
        sa.Column("probes", sa.JSON(), nullable=False),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["case_id"], ["cases.id"], name="fk_searches_case_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_searches"),
        sa.UniqueConstraint("ref", name="uq_searches_ref"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_searches_case_id", "searches", ["case_id"])
    op.create_table(
        "probe_files",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("search_id", sa.Integer(), nullable=False),
        sa.Column("sha256", TEXT, nullable=False),
        sa.ForeignKeyConstraint(["search_id"], ["searches.id"], name="fk_probe_files_search_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_probe_files"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_probe_files_search_id", "probe_files", ["search_id"])
    op.create_index("ix_probe_files_sha256", "probe_files", ["sha256"])
    op.create_table(
        "results",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("search_id", sa.Integer(), nullable=False),
        sa.Column("subject_id", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("candidate", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["search_id"], ["searches.id"], name="fk_results_search_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_results_subject_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_results"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_results_search_id", "results", ["search_id"])
    op.create_index("ix_results_subject_id", "results", ["subject_id"])
    op.create_table(
        "tattoos",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("subject_id", sa.Integer(), nullable=False),
        sa.Column("photo_id", sa.Integer(), nullable=True),
        sa.Column("x1", sa.Integer(), nullable=True),
        sa.Column("y1", sa.Integer(), nullable=True),
        sa.Column("x2", sa.Integer(), nullable=True),
        sa.Column("y2", sa.Integer(), nullable=True),
        sa.Column("box_source", TEXT, nullable=True),
        sa.Column("quality", sa.Float(), nullable=True),
        sa.Column("quality_reasons", sa.JSON(), nullable=True),
        sa.Column("location", TEXT, nullable=False),
        sa.Column("regions", sa.Integer(), nullable=False),
        sa.Column("description", TEXT, nullable=False),
        sa.Column("lettering", TEXT, nullable=False),
        sa.ForeignKeyConstraint(["photo_id"], ["photos.id"], name="fk_tattoos_photo_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_tattoos_subject_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_tattoos"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_tattoos_box_source", "tattoos", ["box_source"])
    op.create_index("ix_tattoos_photo_id", "tattoos", ["photo_id"])
    op.create_index("ix_tattoos_subject_id", "tattoos", ["subject_id"])
    op.create_table(
        "features",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("tattoo_id", sa.Integer(), nullable=False),
        sa.Column("origin_id", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["origin_id"], ["origins.id"], name="fk_features_origin_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["tattoo_id"], ["tattoos.id"], name="fk_features_tattoo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_features"),
        sa.UniqueConstraint("tattoo_id", "origin_id", name="uq_features_tattoo_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_features_origin_id", "features", ["origin_id", "id"])
    op.create_table(
        "fields",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("subject_id", sa.Integer(), nullable=False),
        sa.Column("tattoo_id", sa.Integer(), nullable=True),
        sa.Column("name", TEXT, nullable=False),
        sa.Column("value", TEXT, nullable=False),
        sa.Column("key", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["subject_id"], ["subjects.id"], name="fk_fields_subject_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["tattoo_id"], ["tattoos.id"], name="fk_fields_tattoo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_fields"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_fields_key", "fields", ["key"])
    op.create_index("ix_fields_subject_id", "fields", ["subject_id"])
    op.create_index("ix_fields_tattoo_id", "fields", ["tattoo_id"])
    op.create_table(
        "grams",
        sa.Column("gram", TEXT, nullable=False),
        sa.Column("tattoo_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["tattoo_id"], ["tattoos.id"], name="fk_grams_tattoo_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("gram", "tattoo_id", name="pk_grams"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_grams_tattoo_id", "grams", ["tattoo_id"])
    op.create_table(
        "opinions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("result_id", sa.Integer(), nullable=False),
        sa.Column("examiner", TEXT, nullable=False),
        sa.Column("time", TEXT, nullable=False),
        sa.Column("verdict", TEXT, nullable=False),
        sa.Column("note", TEXT, nullable=False),
        sa.ForeignKeyConstraint(["result_id"], ["results.id"], name="fk_opinions_result_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_opinions"),
        sa.UniqueConstraint("result_id", "examiner", name="uq_opinions_result_id"),
        sqlite_autoincrement=True,
    )
