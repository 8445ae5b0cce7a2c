"""Each word as it stands in an English sentence: "a moon", "an apple", "scissors"."""

from inkling.services import services

NO_ARTICLE = frozenset(
    {"animal migration", "asparagus", "binoculars", "bread", "broccoli", "camouflage", "drums"}
    | {"eyeglasses", "flip flops", "grapes", "grass", "headphones", "ice cream", "lightning"}
    | {"lipstick", "matches", "pants", "peas", "pliers", "rain", "rollerskates", "scissors"}
    | {"shorts", "stairs", "stitches", "toothpaste", "underwear", "yoga"}
)
ARTICLES = {"hourglass": "an", "ocean": "the", "sun": "the"}


def phrase(word: str) -> str:
    if word.startswith("The "):
        return f"the {word.removeprefix('The ')}"
    if word in NO_ARTICLE:
        return word
    return f"{ARTICLES.get(word, 'an' if word[0].lower() in 'aeiou' else 'a')} {word}"


def phrases() -> dict[str, str]:
    return {word: phrase(word) for word in services().recogniser.words}
