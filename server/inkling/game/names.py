"""Players' names, and rooms' codes."""

import unicodedata
from collections.abc import Collection
from itertools import product
from random import Random

from inkling.game.refusal import RefusalError
from inkling.game.words import Language

LONGEST = 24  # Code points, which leaves room for a few joined emoji.
JOINERS = "\u200c\u200d"  # Emoji and Persian need these two invisible characters.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that show nothing.
MOST_MARKS = 4  # On one letter. More are stacked only to scrawl over the names nearby.

MADE_UP: dict[Language, tuple[str, str, str]] = {
    "en": (
        "Brave Bright Calm Clever Cosy Gentle Happy Jolly Kind Lucky Merry Quick Sunny",
        " ",
        "Badger Bee Dolphin Fox Koala Lion Otter Owl Panda Penguin Rabbit Robin Tiger",
    ),
    "zh": (
        "勇敢 机灵 安静 聪明 温暖 温柔 快乐 开朗 善良 幸运 活泼 敏捷 阳光",
        "的",
        "松鼠 蜜蜂 海豚 小鹿 考拉 狮子 水獭 海鸥 熊猫 企鹅 白兔 燕子 老虎",
    ),
}

# No vowels, so a code spells nothing, and nothing that is mistaken for something else.
CODE_LETTERS = "BCDFGHJKMNPRTVWXY346789"
CODE_LENGTH = 6


def checked(name: str, taken: Collection[str]) -> str:
    """Return the name as it will be shown, or refuse it."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > LONGEST:
        raise RefusalError("longName", f"a name may have at most {LONGEST} characters")
    kinds = ["Mn" if each in JOINERS else unicodedata.category(each) for each in name]
    stacked = "M" * (MOST_MARKS + 1) in "".join(kind[0] for kind in kinds)
    if stacked or {"Cc", "Cf", "Cs"} & set(kinds) or not _look(name):
        raise RefusalError("oddName", "a name needs letters or emoji, and no hidden characters")
    if _look(name) in map(_look, [*taken, "Inkling"]):
        raise RefusalError("takenName", "somebody here has that name already")
    return name


def made_up(taken: Collection[str], language: Language, rng: Random) -> str:
    adjectives, joint, animals = MADE_UP[language]
    names = map(joint.join, product(adjectives.split(), animals.split()))
    return rng.choice([name for name in names if name not in taken])


def new_code(rng: Random) -> str:
    return "".join(rng.choices(CODE_LETTERS, k=CODE_LENGTH))


def typed_code(text: str) -> str:
    """Forgive case, spaces, hyphens, and the wide letters that a Chinese keyboard gives."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()


def _look(name: str) -> str:
    """Names that look alike have the same look."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in folded if each not in f" \ufe0f{JOINERS}{BLANKS}")
