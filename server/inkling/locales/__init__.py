"""The languages. Each folder here is one, named by its code, and holds only data.

docs/development.md describes the files.
"""

import functools
import gettext
import io
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

import msgspec
from babel.messages import mofile, pofile

from inkling_models.sketch import vocabulary

Rules: TypeAlias = list[tuple[str, str]]  # Each is a pattern for a whole name, and its replacement.
LOOSE = "~"  # Before a name that is a fair guess but no synonym, as "kitten" is for a cat.


class MadeUpNames(msgspec.Struct, forbid_unknown_fields=True):
    pattern: str  # With {adjective} and {animal}.
    adjectives: list[str | list[str]]  # A list has a form for each gender.
    animals: list[str | tuple[str, int]]  # A number says which form, from 0.

    def every(self) -> Iterator[str]:
        for each in self.animals:
            animal, gender = (each, 0) if isinstance(each, str) else each
            for forms in self.adjectives:
                adjective = forms if isinstance(forms, str) else forms[gender]
                yield self.pattern.format(adjective=adjective, animal=animal)


class Lexicon(msgspec.Struct, forbid_unknown_fields=True):
    name: str  # Of one of pyspellchecker's word lists.
    least_count: int = 0
    people: str = ""  # Names in that list, which nobody means as a guess.


class Wishes(msgspec.Struct, forbid_unknown_fields=True):
    """Patterns for the parts of a request to the artist, once it is folded."""

    verbs: list[str] = []  # They ask for a new thing.
    fillers: list[str] = []
    numbers: list[str] = []  # From two up.
    colours: dict[str, str] = {}  # By the colour's code.


class Description(msgspec.Struct, forbid_unknown_fields=True):
    """A folder's language.toml."""

    name: str
    tag: str
    names: MadeUpNames
    articles: list[str] = []
    openings: list[str] = []
    endings: list[str] = []
    variants: str = ""  # Groups of a character and then the others that are read as it.
    phrases: Rules = []
    plurals: Rules = []
    lexicon: Lexicon | None = None
    stems: Rules = []
    wishes: Wishes = msgspec.field(default_factory=Wishes)


class Entry(NamedTuple):
    """A line of words.tsv."""

    label: str
    phrase: str
    synonyms: tuple[str, ...]
    loose: tuple[str, ...]


class Locale:
    def __init__(self, folder: Path) -> None:
        self.code, self._folder = folder.name, folder
        described = msgspec.toml.decode(self._read("language.toml"), type=Description)
        self.name, self.tag, self.names = described.name, described.tag, described.names
        self.articles, self.lexicon = described.articles, described.lexicon
        self.openings, self.endings = [*self.articles, *described.openings], described.endings
        self.phrase_rules = described.phrases  # Pages apply them too, so JavaScript must read them.
        self.wishes = described.wishes
        self.variants = {x: group[0] for group in described.variants.split() for x in group[1:]}
        self._plurals, self._stems = described.plurals, described.stems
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
        return next(_applied(self.phrase_rules, self.label(word)), self.label(word))

    def names_of(self, word: str) -> list[str]:
        """Return its name and true synonyms. The library keeps the English ones."""
        listed = self.words[word].synonyms if word in self.words else ()
        return [self.label(word), *listed, *(vocabulary.synonyms(word) if self is ENGLISH else ())]

    def plurals(self, folded: str) -> Iterator[str]:
        """Yield the name in the other number. A form that does not exist does no harm."""
        return _applied(self._plurals, folded)

    def stems(self, folded: str) -> Iterator[str]:
        """Yield what the lexicon might list it under."""
        return _applied(self._stems, folded)

    def _read(self, name: str) -> str:
        """English, in which the source is written, has no translations."""
        path = self._folder / name
        return path.read_text(encoding="utf-8") if path.exists() else ""


def _applied(rules: Rules, name: str) -> Iterator[str]:
    for pattern, replacement in rules:
        if match := re.fullmatch(pattern, name):
            yield match.expand(replacement)


def _entry(line: str) -> tuple[str, Entry]:
    word, label, phrase, *others = [*line.split("\t"), "", ""]
    synonyms = tuple(each for each in others if each and not each.startswith(LOOSE))
    loose = tuple(each.removeprefix(LOOSE) for each in others if each.startswith(LOOSE))
    return word, Entry(label or word, phrase, synonyms, loose)


_described = sorted(Path(__file__).parent.glob("*/language.toml"))
LOCALES = {each.parent.name: Locale(each.parent) for each in _described}
ENGLISH = LOCALES["en"]
