"""A player's own drawings: seeing them, sharing one, and deleting everything."""

from inkling.feature import Feature, Link

FEATURE = Feature([Link("Play", 60, "mine.page", "My drawings")], optional=False)
