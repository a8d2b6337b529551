"""Files, filings, runs and rulebook versions."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "files",
        sa.Column("id", sa.Text),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_files"),
    )
    op.create_table(
        "filings",
        sa.Column("ticker", sa.Text),
        sa.Column("id", sa.Text, sa.ForeignKey("files.id", name="fk_filings_id")),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("form", sa.Text, nullable=False),
        sa.Column("company", sa.Text, nullable=False),
        sa.Column("symbols", sa.JSON, nullable=False),
        sa.Column("cik", sa.Text, nullable=False),
        sa.Column("period_end", sa.Date),
        sa.Column("filed", sa.Date),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("added_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("ticker", "id", name="pk_filings"),
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.Text),
        sa.Column("ticker", sa.Text, nullable=False),
        sa.Column(
            "report_id",
            sa.Text,
            sa.ForeignKey("files.id", name="fk_runs_report_id"),
            nullable=False,
        ),
        sa.Column("report_name", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("error", sa.Text),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("finished_at", sa.DateTime),
        sa.Column("verdicts", sa.JSON, nullable=False),
        sa.Column("claims", sa.JSON),
        sa.Column("report", sa.JSON),
        sa.PrimaryKeyConstraint("id", name="pk_runs"),
    )
    op.create_index("ix_runs_ticker", "runs", ["ticker"])
    op.create_index("ix_runs_started_at", "runs", ["started_at"])
    op.create_table(
        "traces",
        sa.Column(
            "run_id", sa.Text, sa.ForeignKey("runs.id", name="fk_traces_run_id", ondelete="CASCADE")
        ),
        sa.Column("position", sa.Integer),
        sa.Column("node", sa.Text, nullable=False),
        sa.Column("engine", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("error", sa.Text),
        sa.Column("seconds", sa.Float, nullable=False),
        sa.Column("inputs", sa.JSON, nullable=False),
        sa.Column("output", sa.JSON),
        sa.PrimaryKeyConstraint("run_id", "position", name="pk_traces"),
    )
    op.create_table(
        "rulebook_versions",
        sa.Column("number", sa.Integer),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("added_at", sa.DateTime, nullable=False),
        sa.Column("content", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_rulebook_versions"),
    )
