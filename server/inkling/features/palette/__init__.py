"""Steal a picture's palette, recolour with it, and paint with it."""

from inkling.feature import Feature, Link

FEATURE = Feature([Link("Photos", 10, "palette.page", "Palette")])
