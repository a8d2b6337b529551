"""Workers hold locks, and no longer write that they are alive."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.drop_table("workers")
