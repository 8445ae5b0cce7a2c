"""The game for one player, in each of its modes."""

from inkling.feature import Feature, Link

FEATURE = Feature(
    [
        Link("Play", 10, "play.classic", "Six words"),
        Link("Play", 30, "play.daily", "Daily challenge"),
        Link("Play", 40, "play.streak", "Streak"),
        Link("Play", 50, "play.reverse", "You guess"),
    ],
    optional=False,
)
