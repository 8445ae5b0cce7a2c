"""Whether what a player typed names the word, as a person would judge it."""

import functools
import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Literal, TypeAlias

from rapidfuzz.distance import OSA

from inkling.game import lexicon, text
from inkling.game.words import guessable
from inkling.locales import LOCALES

Verdict: TypeAlias = Literal["right", "close", "wrong"]

LONGEST = 100  # Code points.
LETTERS_PER_TYPO = 4
MOST_TYPOS = 2
SHORTEST_WITH_TYPO = 3
SHORTEST_INSIDE = 4  # Letters of a name that shows inside another word, as in "applepie".
CLOSE_SHARE = 3 / 8  # Of a name's letters, that may be wrong in a close guess.
MOST_READINGS = 32  # Of one sentence. A long and polite one has about a dozen.
# Chinese, Japanese and Korean, where one other character makes another word.
SYLLABLES = re.compile("[\u3040-\u9fff\uac00-\ud7af]")
# People use these for one another. The recogniser's groups need only look alike: tree, broccoli.
ALIKE = (
    ("coffee cup", "cup", "mug"),
    ("birthday cake", "cake"),
    ("bus", "school bus"),
    ("pickup truck", "truck"),
    ("cell phone", "telephone"),
    ("face", "smiley face"),
    ("beard", "goatee"),
)

_OPENINGS = [re.compile(f"(?:{x})") for each in LOCALES.values() for x in each.openings]
_ENDINGS = [re.compile(f"(?:{x})$") for each in LOCALES.values() for x in each.endings]


def clean(typed: str) -> str:
    """Return a guess as it may be shown to others."""
    return text.tidy(typed[:LONGEST])


def judge(typed: str, wanted: Collection[str], every_word: Iterable[str] = ()) -> Verdict:
    """Judge a guess at any of `wanted`, which may be words of no table, or a host's labels.

    `every_word` is what else the game might have asked for. A close guess gives the word away, so
    only its sender should see it.
    """
    words = dict.fromkeys([*wanted, *every_word])
    readings = _readings(typed, words)
    if not set(wanted).isdisjoint(_meant(readings, words)):
        return "right"
    # An emoji goes by its Unicode name, as "red apple".
    pictured = (x for x in clean(typed) if unicodedata.category(x) == "So")
    readings += [text.folded(unicodedata.name(each, "")) for each in pictured]
    spellings = (name for word in wanted for name in guessable(word))
    return "close" if any(_close(readings, name) for name in spellings) else "wrong"


def alike(word: str) -> Collection[str]:
    """Return the words that are as right as this one, itself among them."""
    return next((group for group in ALIKE if word in group), [word])


def meant(typed: str, words: Iterable[str]) -> list[str]:
    """Return the words that it names, perhaps with a typo."""
    words = dict.fromkeys(words)
    return _meant(_readings(typed, words), words)


def exactly(folded: str, words: Iterable[str]) -> list[str]:
    """Return the words that it is a name of, with no typo and nothing around it."""
    key = folded.replace(" ", "")
    return [word for word in words if key in _keys(word)]


def _meant(readings: list[str], words: Collection[str]) -> list[str]:
    """The longest reading comes first, so that "blue berry" is not a berry that is blue."""
    for reading in readings:
        if exact := exactly(reading, words):
            return exact
    fewest: dict[str, int] = {}
    # A typo is looked for only in the last few, which are what is left of a sentence.
    for reading in readings[-3:]:
        key = reading.replace(" ", "")
        near = [
            (word, typos)
            for word in words
            for name, forgiven in _keys(word).items()
            if (typos := OSA.distance(key, name, score_cutoff=forgiven)) <= forgiven
        ]
        if near and not _real(reading):
            for word, typos in near:
                fewest[word] = min(typos, fewest.get(word, typos))
    return [word for word, typos in fewest.items() if typos == min(fewest.values())]


def _readings(typed: str, words: Iterable[str]) -> list[str]:
    """Return the guess, and what is left as "is it", "a", "big" and such go: longest first."""
    playable = set(map(_key, words))  # In a game of colours, "red blue" is two guesses.
    readings = [text.folded(clean(typed))]
    for reading in readings:  # It grows meanwhile.
        if len(readings) >= MOST_READINGS:
            break
        found = [*(x.match(reading) for x in _OPENINGS), *(x.search(reading) for x in _ENDINGS)]
        for match in filter(None, found):
            rest = (reading[: match.start()] + reading[match.end() :]).strip()
            if rest and rest not in readings and match[0].replace(" ", "") not in playable:
                readings.append(rest)
    return sorted(filter(None, readings), key=len, reverse=True)


def _close(readings: list[str], name: str) -> bool:
    """It is spelt nearly the same, or one of the two holds the other."""
    key = name.replace(" ", "")
    for reading in readings:
        typed = reading.replace(" ", "")
        if SYLLABLES.search(key):
            if key in typed or (len(typed) > 1 and typed in key):
                return True
        elif (
            f" {name} " in f" {reading} "
            or (len(key) >= SHORTEST_INSIDE and key in typed)
            or (len(typed) > 3 and reading in name.split())
        ):
            return True
        if len(key) >= SHORTEST_WITH_TYPO and OSA.distance(typed, key) <= CLOSE_SHARE * len(key):
            return True
    return False


def _real(reading: str) -> bool:
    """Another real word is never a typo: "rat" is not "cat"."""
    parts = reading.split()
    return all(map(lexicon.is_common_word, parts)) or lexicon.is_common_word("".join(parts))


@functools.lru_cache(maxsize=4096)
def _keys(word: str) -> dict[str, int]:
    """Return the keys of a word's names, each with the number of typos that it forgives."""
    return {key: _forgiven(key) for key in (name.replace(" ", "") for name in guessable(word))}


_key = functools.lru_cache(maxsize=4096)(text.key)


def _forgiven(key: str) -> int:
    if len(key) < SHORTEST_WITH_TYPO or SYLLABLES.search(key) or not key.isalpha():
        return 0
    return min(max(len(key) // LETTERS_PER_TYPO, 1), MOST_TYPOS)
