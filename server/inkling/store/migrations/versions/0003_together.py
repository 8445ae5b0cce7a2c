"""Rooms, the servers that share them, players' drawings, and the words that they teach."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, Integer, LargeBinary, String, UniqueConstraint

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", Column("script", JSON, nullable=False, server_default="[]"))
    op.add_column("games", Column("saved_at", Double))
    op.create_index("ix_games_saved_at", "games", ["saved_at"])
    op.create_table(
        "rooms",
        Column("code", String, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("state", String, nullable=False),
        Column("saved_at", Double, nullable=False, index=True),
    )
    op.create_table(
        "servers", Column("id", String, primary_key=True), Column("seen_at", Double, nullable=False)
    )
    op.create_table(
        "drawings",
        Column("id", String, primary_key=True),
        Column("player", String, nullable=False),
        Column("round", String, nullable=False),
        Column("word", String, nullable=False),
        Column("won", Boolean, nullable=False),
        Column("strokes", JSON, nullable=False),
        Column("drawn_at", Double, nullable=False),
        Column("link", String),
        Column("gallery", String, index=True),
        UniqueConstraint("player", "round", name="one_drawing_a_round"),
        UniqueConstraint("link", name="one_drawing_a_link"),
    )
    op.create_table(
        "lessons",
        Column("player", String, primary_key=True),
        Column("word", String, primary_key=True),
        Column("drawings", JSON, nullable=False),
        Column("model", String, nullable=False),
        Column("weights", LargeBinary, nullable=False),
    )
