"""The tables as they are now. A change here needs a migration, which a test checks."""

from sqlalchemy import Column, Double, ForeignKey, Integer, MetaData, String, Table

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", String, primary_key=True),
    Column("player", String, index=True),
    Column("mode", String, nullable=False),
    Column("length", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("score", Integer, nullable=False),
)

rounds = Table(
    "rounds",
    metadata,
    Column("game", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("word", String, nullable=False),
    Column("started_at", Double),
    Column("outcome", String),
    Column("seconds", Double),
    Column("points", Integer, nullable=False),
    Column("hints", Integer, nullable=False, server_default="0"),
)
