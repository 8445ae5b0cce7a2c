"""Tombstones, what decides between copies of a drawing, pens, hints, dailies and challenges."""

from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, String

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "tombstones",
        Column("owner", String, primary_key=True),
        Column("kind", String, primary_key=True),
        Column("thing", String, primary_key=True),
        Column("at", Double, nullable=False, index=True),
    )
    op.add_column("drawings", Column("pens", JSON, nullable=False, server_default="[]"))
    op.add_column("drawings", Column("core", JSON))
    op.add_column("drawings", Column("author", String, nullable=False, server_default=""))
    op.add_column("drawings", Column("inked_at", Double, nullable=False, server_default="0"))
    op.add_column("rounds", Column("hint", JSON, nullable=False, server_default="[]"))
    op.add_column("games", Column("day", String))
    op.add_column("games", Column("origin", String))
    op.create_table(
        "challenges",
        Column("game", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column(
            "rival",
            String,
            ForeignKey("games.id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
    )
