"""What a `play` asks for: the day's words, a friend's, the player's taught ones, or any."""

from collections.abc import Callable
from datetime import UTC, datetime
from random import Random, SystemRandom
from typing import NamedTuple

from inkling.game.deck import Deck
from inkling.game.rules import CLASSIC_ROUNDS, Game, Mode
from inkling.live import payloads
from inkling.services import Services
from inkling_models.errors import InputError


class Script(NamedTuple):
    """A player has one go at the day's words and at a friend's, so those games have a fixed id."""

    words: tuple[str, ...] = ()
    game: str | None = None
    day: str | None = None
    origin: str | None = None
    rival: Game | None = None


class Scripts:
    def __init__(self, services: Services, deck: Callable[[Random], Deck]) -> None:
        self._services, self._deck = services, deck

    def asked_for(
        self,
        message: payloads.Play,
        player: str | None,
        forgotten_at: float | None,
        taught: tuple[str, ...],
    ) -> Script:
        def game_id(words: str) -> str | None:
            # After a deletion the ids are new, so that no old link or tab can find the new game.
            parts = [words, message.mode, player, *([forgotten_at] if forgotten_at else [])]
            return player and self._services.settings.signature(" ".join(map(str, parts)))[:32]

        if message.words is None:
            return Script()
        if message.words == "taught":
            if not taught or message.mode is not Mode.CLASSIC:
                raise InputError("you have not taught any words to draw yet", "noneTaught")
            return Script(tuple(SystemRandom().sample(taught, min(len(taught), CLASSIC_ROUNDS))))
        if message.words == "daily":
            day = today()
            return Script(self._words_of(day), game_id(day), day)

        played = self._load(message.words)
        if played is None or not played.over or played.mode is not message.mode:
            raise InputError("that challenge is not here any more", "noChallenge")
        words = tuple(each.word for each in played.rounds)
        if player and played.player == player:
            return Script(words, played.id, played.day, played.origin)
        if played.day:
            return Script(words, game_id(played.day), played.day, rival=played)
        first = self._load(played.origin) if played.origin else None
        if player and first and first.player == player:  # Their own words have come back to them.
            return Script(words, first.id, rival=played)
        origin = played.origin or played.id
        return Script(words, game_id(origin), origin=origin, rival=played)

    def _load(self, game_id: str) -> Game | None:
        return self._services.database.run(self._services.games.load, game_id)

    def _words_of(self, day: str) -> tuple[str, ...]:
        deck, words = self._deck(Random(day)), list[str]()  # noqa: S311 - alike on every server.
        while len(words) < min(CLASSIC_ROUNDS, deck.size):
            words.append(deck.deal(words))
        return tuple(words)


def today() -> str:
    return datetime.now(UTC).date().isoformat()
