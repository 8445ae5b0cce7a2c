"""Synthetic palmprints, stage by stage."""

from inkling.feature import Feature, Link

FEATURE = Feature([Link("Photos", 40, "palms.page", "Palmprints")])
