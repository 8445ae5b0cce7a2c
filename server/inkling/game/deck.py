"""Which word comes next."""

import math
from collections.abc import Callable, Mapping, Sequence
from random import Random

# Words that anyone can draw at once, and that are nicer to begin with than "line".
OPENERS = frozenset(
    {"apple", "butterfly", "cactus", "cat", "envelope", "eye", "fish", "flower", "house"}
    | {"ice cream", "ladder", "mushroom", "rainbow", "sailboat", "snowman", "star", "sun"}
    | {"umbrella"}
)
EASIEST_SHARE = 0.25
SHARE_PER_ROUND = 0.15  # By the sixth round, any word may come up.


class Deck:
    """Deals easy words first, and never a word, or one of its group, twice in a game."""

    def __init__(
        self, ease: Mapping[str, float], group: Callable[[str], Sequence[str]], rng: Random
    ) -> None:
        self._words = sorted(ease, key=ease.__getitem__, reverse=True)
        self._group = group
        self._rng = rng
        self.size = len({group(word)[0] for word in ease})

    def deal(self, played: Sequence[str]) -> str:
        """Return the next word. Fewer than `size` must have been played."""
        spent = {twin for word in played for twin in self._group(word)}
        left = [word for word in self._words if word not in spent]
        openers = [] if played else [word for word in left if word in OPENERS]
        share = EASIEST_SHARE + SHARE_PER_ROUND * len(played)
        return self._rng.choice(openers or left[: math.ceil(share * len(left))])
