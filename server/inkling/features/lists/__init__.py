"""Word lists that a host writes."""

from inkling.feature import Feature, Link

FEATURE = Feature([Link("Play", 55, "lists.page", "Your own words")], optional=False)
