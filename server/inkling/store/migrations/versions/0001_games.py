"""Games and their rounds."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, String

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        Column("id", String, primary_key=True),
        Column("player", String, index=True),
        Column("mode", String, nullable=False),
        Column("length", Integer, nullable=False),
        Column("version", Integer, nullable=False),
        Column("score", Integer, nullable=False),
    )
    op.create_table(
        "rounds",
        Column("game", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("word", String, nullable=False),
        Column("started_at", Double),
        Column("outcome", String),
        Column("seconds", Double),
        Column("points", Integer, nullable=False),
    )
