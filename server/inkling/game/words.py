"""Each word in each language: by itself, in a sentence, and as players may type it.

chinese.tsv is model-written. A line is the word, its name, and other names that are right too.
"""

import re
from pathlib import Path
from typing import Literal, TypeAlias, get_args

Language: TypeAlias = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

_lines = Path(__file__).with_name("chinese.tsv").read_text(encoding="utf-8").splitlines()
CHINESE = {word: names for word, *names in (line.split("\t") for line in _lines)}
NO_ARTICLE = frozenset(
    {"animal migration", "asparagus", "binoculars", "bread", "broccoli", "camouflage", "drums"}
    | {"eyeglasses", "flip flops", "grapes", "grass", "headphones", "ice cream", "lightning"}
    | {"lipstick", "matches", "pants", "peas", "pliers", "rain", "rollerskates", "scissors"}
    | {"shorts", "stairs", "stitches", "toothpaste", "underwear", "yoga"}
)
ARTICLES = {"hourglass": "an", "ocean": "the", "sun": "the"}


def label(word: str, language: Language) -> str:
    return CHINESE[word][0] if language == "zh" and word in CHINESE else word


def spellings(word: str) -> list[str]:
    """Any language's name is right, since a room may have speakers of both."""
    return [word, *CHINESE.get(word, [])]


def blanks(word: str) -> dict[Language, str]:
    return {language: re.sub(r"\w", "_", label(word, language)) for language in LANGUAGES}


def phrase(word: str, language: Language) -> str:
    """As it stands in a sentence: "a moon", "an apple", "scissors"."""
    if language != "en":
        return label(word, language)
    if word.startswith("The "):
        return f"the {word.removeprefix('The ')}"
    if word in NO_ARTICLE:
        return word
    return f"{ARTICLES.get(word, 'an' if word[0].lower() in 'aeiou' else 'a')} {word}"
