"""Free drawing, and guesses over HTTP."""

from inkling.feature import Feature, Link

FEATURE = Feature([Link("Draw", 10, "draw.page", "Free draw")], optional=False)
