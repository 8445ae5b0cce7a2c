"""The tables as they are now. A change here needs a migration, which a test checks."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)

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
    Column("script", JSON, nullable=False, server_default="[]"),
    Column("saved_at", Double, index=True),
    Column("day", String),
    Column("origin", String),
    Column("entries", JSON(none_as_null=True)),
)

# `game` was opened from the link to `rival`.
challenges = Table(
    "challenges",
    metadata,
    Column("game", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "rival", String, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, index=True
    ),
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
    Column("hint", JSON, nullable=False, server_default="[]"),
)

# A room is read and written whole, as JSON, so that one compare-and-set guards all of it.
rooms = Table(
    "rooms",
    metadata,
    Column("code", String, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("state", String, nullable=False),
    Column("saved_at", Double, nullable=False, index=True),
)

servers = Table(
    "servers",
    metadata,
    Column("id", String, primary_key=True),
    Column("seen_at", Double, nullable=False),
)

drawings = Table(
    "drawings",
    metadata,
    Column("id", String, primary_key=True),
    Column("player", String, nullable=False),
    Column("round", String, nullable=False),
    Column("word", String, nullable=False),
    Column("label", String),  # As a list showed the word.
    Column("won", Boolean, nullable=False),
    Column("strokes", JSON, nullable=False),
    Column("drawn_at", Double, nullable=False),
    Column("link", String),
    Column("gallery", String, index=True),  # Nothing, "offered", "approved" or "declined".
    Column("pens", JSON, nullable=False, server_default="[]"),
    # game/keeping.py decides between copies by these three.
    Column("core", JSON),
    Column("author", String, nullable=False, server_default=""),
    Column("inked_at", Double, nullable=False, server_default="0"),
    UniqueConstraint("player", "round", name="one_drawing_a_round"),
    UniqueConstraint("link", name="one_drawing_a_link"),
)

# The drawings are what is kept. `weights` is worked out from them, for the model that is named.
lessons = Table(
    "lessons",
    metadata,
    Column("player", String, primary_key=True),
    Column("word", String, primary_key=True),
    Column("drawings", JSON, nullable=False),
    Column("model", String, nullable=False),
    Column("weights", LargeBinary, nullable=False),
)

# What has been deleted, and when. `owner` and `thing` are hashes.
tombstones = Table(
    "tombstones",
    metadata,
    Column("owner", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("thing", String, primary_key=True),
    Column("at", Double, nullable=False, index=True),
)
