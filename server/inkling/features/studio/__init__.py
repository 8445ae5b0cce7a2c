"""The pages on which the AI draws, and its drawings over HTTP."""

from inkling.feature import Feature, Link

FEATURE = Feature(
    [Link("Draw", 20, "studio.together", "Draw with me"), Link("Draw", 30, "studio.page", "Studio")]
)
