"""From what a host types or pastes to the entries of a word list."""

import functools
import re
from collections.abc import Iterator

import babel
from msgspec import Struct

from inkling.game import text
from inkling.locales import LOCALES
from inkling_models.errors import InputError
from inkling_models.sketch import large

MOST_CHARACTERS = 50_000
MOST_ENTRIES = 1000
LONGEST = large.LONGEST_PHRASE  # Characters of a label or a word.

QUOTES = ('""', "''", "\u201c\u201d", "\u2018\u2019", "\u201e\u201c", "«»", "「」", "『』")
# Commas and semicolons: Latin, Chinese and Japanese, Arabic, Armenian, Ethiopic, Greek.
SEPARATORS = ",;\uff0c\uff1b\u3001\uff64\ufe50\ufe51\u060c\u061b\u055d\u1363\u1364\u037e|•"
# The commas in "salt, pepper" and in 1,000 separate nothing.
_PIECE = re.compile(
    rf'(?:"[^"]{{1,200}}"|\u201c[^\u201d]{{1,200}}\u201d|(?<=\d),(?=\d{{3}}\b)|[^{SEPARATORS}])+'
)
_BULLET = re.compile(
    r"(?:[-*+>#]+ |[\u2013\u2014·‣◦▪▫■□●○►▶☐☑✓✔\uf0a7\uf0b7①-⑳] ?|-(?=[^\W\d])|\[[ x]?\] "
    r"|[(\uff08]?\d{1,4}(?:[.\uff0e](?!\d)|[)\uff09\u3001]| -(?= )) ?|\(?[a-z]\) |[a-z]\. )+"
)
_EQUALS = re.compile("=>|->|[=\uff1d→]")
_DASH_OR_COLON = re.compile(" [-\u2013\u2014] |: |\uff1a")
_COLON = re.compile(": |\uff1a")
_BETWEEN = re.compile(f"{_EQUALS.pattern}|{_DASH_OR_COLON.pattern}")
# Besides the names of languages, these head a spreadsheet's columns.
_TITLES = re.compile(
    "(word|term|label|translation|meaning|definition|palabra|termino|significado)s?"
    "|vocab(ulary|ulario)?|traduccion|definicion|no|number|单词|词语|生词|翻译|意思|释义|序号|英文"
)
SHORTEST_DEFINITION = 3  # Words before its first comma.


class Entry(Struct, frozen=True):
    label: str  # What players are shown.
    word: str  # What a model looks for. Without an "=", it is the label.
    paired: bool = False  # The host gave both, even if they are the same.


def parse(typed: str) -> list[Entry]:
    """Return the entries in their order, each label once."""
    if len(typed) > MOST_CHARACTERS:
        raise InputError(
            "a list may have at most {most:,} characters", "longList", most=MOST_CHARACTERS
        )
    entries: dict[str, Entry] = {}
    for line, entry in _numbered(typed):
        longer = max(entry.label, entry.word, key=len)
        if len(longer) > LONGEST:
            raise InputError(
                "{entry!r} on line {line} is longer than {most} characters; shorten or split it",
                "longEntry",
                line=line,
                entry=f"{longer[:20]}…",
                most=LONGEST,
            )
        # Accents count here: "papa" and "papá" are two words to learn.
        key = entry.label.casefold()
        first = entries.setdefault(key, entry)
        if entry.paired and first.word == first.label:  # This one says more.
            entries[key] = entry
        if len(entries) > MOST_ENTRIES:
            raise InputError(
                "a list may have at most {most:,} words", "tooManyEntries", most=MOST_ENTRIES
            )
    return list(entries.values())


def _numbered(typed: str) -> Iterator[tuple[int, Entry]]:
    lines = [(number, line) for number, line in enumerate(typed.splitlines(), 1) if line.strip()]
    if lines and _heads_columns(lines[0][1]):
        del lines[0]
    return ((number, entry) for number, line in lines for entry in _entries(line))


def _heads_columns(line: str) -> bool:
    """As "Spanish" and "English" do. "Inglés" and "English" are one language: a word to learn."""
    cells = [text.folded(cell) for cell in line.split("\t") if _bare(cell)]
    if len(cells) < 2:
        return False
    titles = {cell if _TITLES.fullmatch(cell) else _languages().get(cell) for cell in cells}
    return None not in titles and len(titles) == len(cells)


@functools.cache
def _languages() -> dict[str, str]:
    """Return the code for each name that the site's languages have for a major language."""
    named = (pair for code in LOCALES for pair in babel.Locale.parse(code).languages.items())
    return {text.folded(name): code for code, name in named if len(code) == 2}


def _entries(line: str) -> Iterator[Entry]:
    cells = [cell for cell in map(text.tidy, line.split("\t")) if _bare(cell)]
    if len(cells) > 1 and cells[0].isdecimal() and not cells[1].isdecimal():
        del cells[0]  # A spreadsheet's row number.
    if len(cells) == 2 and not any(map(_EQUALS.search, cells)):
        yield from _entry(*cells)
        return
    for cell in cells:
        pieces = _PIECE.findall(_unbulleted(cell))
        if pieces and len(pieces) > 1 == len(_BETWEEN.findall(cell)):
            *term, after = _BETWEEN.split(pieces[0])
            if term and len(after.split()) >= SHORTEST_DEFINITION:
                pieces = [cell]  # The commas in a definition separate nothing.
            else:
                pieces[0] = _COLON.split(pieces[0])[-1]  # The heading of "Pets: cat, dog".
        for piece in map(_bare, pieces):
            if not piece.endswith((":", "\uff1a")):  # A heading on a line of its own.
                between = _EQUALS if _EQUALS.search(piece) else _DASH_OR_COLON
                yield from _entry(*between.split(piece, maxsplit=1))


def _entry(label: str, word: str = "") -> Iterator[Entry]:
    label, word = _bare(label), _bare(word)
    if _shows(label) or _shows(word):
        yield Entry(label or word, word or label, paired=bool(label and word))


def _bare(piece: str) -> str:
    piece = _unbulleted(piece.strip()).strip()
    if piece.count(".") == 1:  # The full stop that ends a list, but not that of "U.F.O.".
        piece = piece.removesuffix(".")
    piece = piece.removesuffix("\u3002")
    inside = piece[1:-1]
    if len(piece) > 1 and piece[0] + piece[-1] in QUOTES and not _EQUALS.search(inside):
        return inside.strip()
    return piece


def _unbulleted(piece: str) -> str:
    bullet = _BULLET.match(f"{piece} ")
    return piece[bullet.end() :] if bullet else piece


def _shows(piece: str) -> bool:
    """Letters, digits and emoji do. A rule of dashes does not."""
    return any(each.isalnum() or each >= "\u2600" for each in piece)
