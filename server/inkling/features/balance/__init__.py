"""Fix a photo's white balance."""

from inkling.feature import Feature, Link

FEATURE = Feature([Link("Photos", 20, "balance.page", "White balance")])
