"""The hints taken in each round."""

from alembic import op
from sqlalchemy import Column, Integer

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("rounds", Column("hints", Integer, nullable=False, server_default="0"))
