"""Teach Inkling a word of your own."""

from inkling.feature import Feature, Link

FEATURE = Feature([Link("Draw", 50, "teach.page", "Teach me a word")])
