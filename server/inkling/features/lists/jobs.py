"""Reading a list, and installing the large model. These run in workers."""

from collections.abc import Iterator, Sequence

import msgspec

from inkling.features.lists.views import ListEntry, WordList
from inkling.game import judges, wordlist
from inkling.game.text import key
from inkling.locales import LOCALES
from inkling_models import sketch
from inkling_models.errors import InputError
from inkling_models.sketch.large import folder


class Typed(msgspec.Struct, forbid_unknown_fields=True):
    text: str


def judged(taught: Sequence[str], large: bool, language: str, text: str) -> list[judges.Judged]:
    return judges.assign(wordlist.parse(text), sketch.words(), taught, large, LOCALES[language])


def install() -> Iterator[str]:
    from inkling_models.sketch.large import download  # The server's own process needs none of it.

    try:
        yield from (stage for stage, _ in download.install())
    except OSError as error:  # A full disk, or a folder that may not be written.
        raise InputError(
            "the model could not be saved in {folder} ({cause})",
            "downloadUnsaved",
            folder=str(folder()),
            cause=error.strerror or str(error),
        ) from error


def read(taught: Sequence[str], large: bool, language: str, text: str) -> bytes:
    locale, entries = LOCALES[language], []
    for each in judged(taught, large, language, text):
        meaning = locale.label(each.word)
        shown = "" if key(meaning) == key(each.label) else meaning
        meant = judges.meant(each.word, locale) if each.judge == "people" else None
        entries.append(ListEntry(meaning=shown, meant=meant, **msgspec.structs.asdict(each)))
    return msgspec.json.encode(WordList(entries))
