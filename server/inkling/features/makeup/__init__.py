"""Try on a reference photo's makeup."""

from inkling.feature import Feature, Link

FEATURE = Feature([Link("Photos", 30, "makeup.page", "Makeup")])
