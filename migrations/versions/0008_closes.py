"""When each league's rounds close."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "closes",
        sa.Column("league", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("closes_at", sa.BigInteger, nullable=False, index=True),
        sqlite_with_rowid=False,
    )
