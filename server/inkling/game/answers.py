"""Whether what a player typed names the word, typos forgiven."""

import re
from collections.abc import Collection, Iterable

from rapidfuzz.distance import OSA

from inkling_models.sketch.vocabulary import plain

ARTICLE = re.compile(r"^\s*(an?|the)\s+", re.IGNORECASE)
LETTERS_PER_TYPO = 4
MOST_TYPOS = 2


def names(typed: str, wanted: Collection[str], every_word: Iterable[str]) -> bool:
    """Say whether it is near a wanted word, and no nearer another: "bear" is not "pear"."""
    typed = _bare(typed)
    typos, word = min((_typos(typed, _bare(word)), word) for word in wanted)
    if typos > min(max(len(_bare(word)) // LETTERS_PER_TYPO, 1), MOST_TYPOS):
        return False
    return all(_typos(typed, _bare(other)) >= typos for other in every_word)


def _bare(word: str) -> str:
    return plain(ARTICLE.sub("", word))


def _typos(typed: str, word: str) -> int:
    """Count letters missed, added, changed or swapped. A plural counts for none."""
    return min(OSA.distance(form, word) for form in (typed, typed.removesuffix("s")))
