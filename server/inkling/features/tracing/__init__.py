"""A picture of a drawing as strokes. It has no page: the drawing pages open its dialog."""

from inkling.feature import Feature

FEATURE = Feature([], optional=False)
