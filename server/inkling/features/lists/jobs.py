"""Reading a list, which runs in the pool."""

from collections.abc import Sequence

import msgspec

from inkling.features.lists.views import ListEntry, WordList
from inkling.game import judges, wordlist
from inkling.game.text import key
from inkling.locales import LOCALES
from inkling_models import sketch


class Typed(msgspec.Struct, forbid_unknown_fields=True):
    text: str


def read(taught: Sequence[str], large: bool, language: str, text: str) -> bytes:
    locale, entries = LOCALES[language], []
    for each in judges.assign(wordlist.parse(text), sketch.words(), taught, large, locale):
        meaning = locale.label(each.word)
        shown = "" if key(meaning) == key(each.label) else meaning
        entries.append(ListEntry(meaning=shown, **msgspec.structs.asdict(each)))
    return msgspec.json.encode(WordList(entries))
