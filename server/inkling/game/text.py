"""What people type: made safe to show, measured, and folded for comparing."""

import re
import unicodedata

from inkling.locales import LOCALES

JOINERS = "\u200c\u200d\u180e"  # Emoji, Persian and Mongolian need these invisible characters.
MOST_MARKS = 6  # In a row, as Burmese has. More are stacked only to scrawl over the text nearby.

_TAGS = "\U000e0020-\U000e007f"  # They spell out the flags of England, Scotland and Wales.
_FLAG_OR_CHARACTER = re.compile(f"\U0001f3f4[{_TAGS}]{{3,7}}|.", re.DOTALL)
# Parts of an emoji after its first: a joined emoji, a skin tone, a tag, or a flag's second letter.
_EMOJI_PARTS = re.compile(
    f"\u200d[\u2190-\u2bff\U0001f000-\U0001faff]|[\U0001f3fb-\U0001f3ff{_TAGS}]"
    "|[\U0001f1e6-\U0001f1ff](?=[\U0001f1e6-\U0001f1ff](?:[\U0001f1e6-\U0001f1ff]{2})*"
    "(?![\U0001f1e6-\U0001f1ff]))"
)
_ACCENTS = re.compile("[\u0300-\u036f\ufe0e\ufe0f]")
_APOSTROPHES = re.compile("['`\u00b4\u2018\u2019]")
_VARIANTS = {ord(x): usual for each in LOCALES.values() for x, usual in each.variants.items()}


def tidy(text: str) -> str:
    """Return one line, without control characters, direction overrides or towers of marks.

    Characters that Python does not know yet are kept, since they are this year's emoji.
    """
    kept, marks = [], 0
    for each in _FLAG_OR_CHARACTER.findall(" ".join(text.split())):
        kind = "Mn" if each in JOINERS else unicodedata.category(each[0])
        if kind not in ("Cc", "Cf", "Cs"):
            marks = marks + 1 if kind[0] == "M" else 0
            if marks <= MOST_MARKS:
                kept.append(each)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def length(text: str) -> int:
    """Count characters as a reader does: an emoji is one, and so is a letter with its marks."""
    bases = _EMOJI_PARTS.sub("", text)
    return sum(unicodedata.category(each)[0] != "M" and each not in JOINERS for each in bases)


def unaccented(text: str) -> str:
    """Drop case and accents, but not the marks that Hindi or Japanese spell with."""
    apart = unicodedata.normalize("NFKD", text).casefold()
    return unicodedata.normalize("NFC", _ACCENTS.sub("", apart))


def folded(text: str) -> str:
    """Return its words, unaccented and with single spaces. Text with none, as emoji, stays.

    Traditional Chinese characters become the simplified ones that the names are written in.
    """
    text = unaccented(_APOSTROPHES.sub("", text)).translate(_VARIANTS)
    spelt = (each if unicodedata.category(each)[0] in "LMN" else " " for each in text)
    return " ".join("".join(spelt).split() or text.split())


def key(text: str) -> str:
    """Spellings that a person would count as the same have the same key."""
    return folded(text).replace(" ", "")
