"""Playing together: the way in, the room itself, and its QR code."""

from inkling.feature import Feature, Link

FEATURE = Feature([Link("Play", 20, "rooms.page", "Play together")], optional=False)
