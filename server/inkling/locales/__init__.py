"""The languages. Each folder here is one, named by its code, and holds only data.

docs/development.md describes the files.
"""

import functools
import gettext
import io
import re
import tomllib
from pathlib import Path
from typing import NamedTuple

import msgspec
from babel.messages import mofile, pofile


class MadeUpNames(msgspec.Struct, forbid_unknown_fields=True):
    pattern: str  # With {adjective} and {animal}.
    adjectives: list[str]
    animals: list[str]


class Description(msgspec.Struct, forbid_unknown_fields=True):
    """A folder's language.toml."""

    name: str
    tag: str
    names: MadeUpNames
    articles: list[str] = []
    phrases: list[tuple[str, str]] = []


class Entry(NamedTuple):
    """A line of words.tsv."""

    label: str
    phrase: str
    synonyms: list[str]


class Locale:
    def __init__(self, folder: Path) -> None:
        self.code, self._folder = folder.name, folder
        described = msgspec.toml.decode(self._read("language.toml"), type=Description)
        self.name, self.tag, self.names = described.name, described.tag, described.names
        self.articles, self._phrases = described.articles, described.phrases
        self.refusals: dict[str, str] = tomllib.loads(self._read("refusals.toml"))
        self.words = dict(map(_entry, filter(None, self._read("words.tsv").splitlines())))

    @functools.cached_property
    def messages(self) -> gettext.GNUTranslations:
        """Compiled here, so that a new or edited language needs no build."""
        compiled = io.BytesIO()
        mofile.write_mo(compiled, pofile.read_po(io.StringIO(self._read("messages.po"))))
        return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))

    def label(self, word: str) -> str:
        return self.words[word].label if word in self.words else word

    def phrase(self, word: str) -> str:
        """As it stands in a sentence: "a moon", "an apple", "scissors"."""
        if word in self.words and self.words[word].phrase:
            return self.words[word].phrase
        for pattern, replacement in self._phrases:
            if match := re.fullmatch(pattern, self.label(word)):
                return match.expand(replacement)
        return self.label(word)

    def _read(self, name: str) -> str:
        """English, in which the source is written, has no translations."""
        path = self._folder / name
        return path.read_text(encoding="utf-8") if path.exists() else ""


def _entry(line: str) -> tuple[str, Entry]:
    word, label, phrase, *synonyms = [*line.split("\t"), "", ""]
    return word, Entry(label or word, phrase, [each for each in synonyms if each])


_described = sorted(Path(__file__).parent.glob("*/language.toml"))
LOCALES = {each.parent.name: Locale(each.parent) for each in _described}
ENGLISH = LOCALES["en"]
