"""How the world draws."""

from inkling.feature import Feature, Link

FEATURE = Feature([Link("Draw", 60, "habits.page", "How the world draws")])
