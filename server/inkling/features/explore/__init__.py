"""Drawings like yours."""

from inkling.feature import Feature, Link

FEATURE = Feature([Link("Draw", 40, "explore.page", "Drawings like yours")])
