"""Whether something is a real word in any of the languages, by pyspellchecker's word lists."""

import functools
import gzip
from importlib import resources

import msgspec

from inkling.game.text import unaccented
from inkling.locales import LOCALES, Locale

# The lists give this count to words that they never saw in use, such as "catt" and "appel".
UNUSED = 50


def is_word(folded: str) -> bool:
    return any(
        f"\n{form}\n".encode() in _listed(locale)
        for locale in LOCALES.values()
        for form in (folded, *locale.stems(folded))
    )


@functools.cache
def _listed(locale: Locale) -> bytes:
    """One word a line. A set would take ten times the memory, to save a tenth of a millisecond."""
    words = [name.replace(" ", "") for word in locale.words for name in locale.names_of(word)]
    if locale.lexicon:
        file = resources.files("spellchecker") / "resources" / f"{locale.lexicon}.json.gz"
        counts = msgspec.json.decode(gzip.decompress(file.read_bytes()), type=dict[str, int])
        words += (word for word, count in counts.items() if count > UNUSED)
    return unaccented("\n".join(["", *words, ""])).replace("'", "").encode()
