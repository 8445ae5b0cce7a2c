"""How a list's words are shown, in its games and under their drawings."""

from alembic import op
from sqlalchemy import JSON, Column, String

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("games", Column("entries", JSON(none_as_null=True)))
    op.add_column("drawings", Column("label", String))
