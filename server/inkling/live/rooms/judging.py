"""What each model's look at a drawing means in a room, and how much of it may be said."""

import functools

from inkling.game import answers
from inkling.game.packs import NOT_FOR_CHILDREN
from inkling.game.room import Room
from inkling.game.rules import SMALLEST_DRAWING
from inkling.game.turn import Attempt, Turn
from inkling.live.connection import Look
from inkling.live.second_look import Verdict
from inkling_models.sketch.recogniser import Guess, Recogniser
from inkling_models.sketch.vocabulary import plain, synonyms

WORTH_SAYING = 0.05


def first_look(room: Room, member: str, look: Look) -> tuple[list[Guess], Attempt]:
    """Return the small model's guesses for the drawer, and how the drawing fits the word."""
    turn, recogniser, reading, ranked = room.turns[-1], look.recogniser, look.reading, look.ranked
    if turn.judge == "people":
        return [], Attempt(member, right=False)
    if room.classroom:
        ranked = recogniser.rank(reading.probabilities, len(ranked) + len(NOT_FOR_CHILDREN))
    attempt = Attempt(member, right=False)
    known = turn.judge != "large" and turn.sought in recogniser.vocabulary
    if known and look.size >= SMALLEST_DRAWING:
        chance = recogniser.chance(reading.probabilities, turn.sought)
        attempt = Attempt(member, recogniser.accepts(reading, turn.sought), chance)
    return _suitable(room, ranked), attempt


def second_look(
    room: Room, member: str, recogniser: Recogniser, verdict: Verdict
) -> tuple[list[Guess], Attempt]:
    """The same for the large model. It can read, so a drawing that it refuses has no chance."""
    word = room.turns[-1].sought
    same = {plain(each) for each in (*_group(recogniser, word), *synonyms(word))}
    chance = sum(each.probability for each in verdict.with_word if plain(each.word) in same)
    attempt = Attempt(member, verdict.accepted, chance if verdict.accepted else 0)
    return _suitable(room, verdict.with_word), attempt


def aloud(room: Room, recogniser: Recogniser, ranked: list[Guess]) -> str | None:
    """Return the guess that the whole room may be shown."""
    turn = room.turns[-1]
    best = next((each.word for each in ranked[:1] if each.probability >= WORTH_SAYING), None)
    if best and room.keeps_secret():
        alike = best in _group(recogniser, turn.sought)
        return None if alike or _gives_away(best, right_answers(turn)) else best
    return best


def right_answers(turn: Turn) -> tuple[str, ...]:
    return turn.word, *answers.alike(turn.sought)


@functools.lru_cache(maxsize=1024)
def _gives_away(guess: str, right: tuple[str, ...]) -> bool:
    """As "tree" does a Christmas tree."""
    return answers.judge(guess, right) != "wrong"


def _group(recogniser: Recogniser, word: str) -> list[str]:
    return recogniser.group(word) if word in recogniser.vocabulary else [word]


def _suitable(room: Room, ranked: list[Guess]) -> list[Guess]:
    """A teacher's own list may ask for a sword."""
    unfit = NOT_FOR_CHILDREN - {room.turns[-1].sought} if room.classroom else ()
    return [each for each in ranked if each.word not in unfit]
