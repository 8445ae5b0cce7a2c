"""What a `play` asks for: the day's words, a friend's, the player's taught ones, a list, or any."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from random import Random, SystemRandom
from typing import NamedTuple

from inkling.features.lists import jobs
from inkling.game import text
from inkling.game.deck import Deck
from inkling.game.judges import Judged
from inkling.game.rules import CLASSIC_ROUNDS, Entry, Game, Mode
from inkling.live import payloads
from inkling.live.connection import Connection
from inkling.locales import LOCALES, Locale
from inkling.services import Services
from inkling.workers.sharing import Client
from inkling_models.errors import InputError
from inkling_models.sketch import large


class Script(NamedTuple):
    """A player has one go at the day's words and at a friend's, so those games have a fixed id."""

    words: tuple[str, ...] = ()
    game: str | None = None
    day: str | None = None
    origin: str | None = None
    rival: Game | None = None
    entries: dict[str, Entry] | None = None
    left_out: int = 0


class Scripts:
    def __init__(self, services: Services, deck: Callable[[Random], Deck]) -> None:
        self._services, self._deck = services, deck

    def asked_for(
        self,
        message: payloads.Play,
        connection: Connection,
        forgotten_at: float | None,
        taught: tuple[str, ...],
    ) -> Script:
        player = connection.player

        def game_id(words: str) -> str | None:
            # After a deletion the ids are new, so that no old link or tab can find the new game.
            parts = [words, message.mode, player, *([forgotten_at] if forgotten_at else [])]
            return player and self._services.settings.signature(" ".join(map(str, parts)))[:32]

        if message.words is None:
            return Script()
        if isinstance(message.words, list):
            if message.mode is not Mode.CLASSIC:
                raise InputError("a list is played only in classic mode")
            return self._from_list(message.words, connection, taught)
        if message.words == "taught":
            if not taught or message.mode is not Mode.CLASSIC:
                raise InputError("you have not taught any words to draw yet", "noneTaught")
            return Script(tuple(SystemRandom().sample(taught, min(len(taught), CLASSIC_ROUNDS))))
        if message.words == "daily":
            day = today()
            return Script(self._words_of(day), game_id(day), day)
        return self._challenge(message.words, message.mode, player, game_id)

    def _challenge(
        self, link: str, mode: Mode, player: str | None, game_id: Callable[[str], str | None]
    ) -> Script:
        played = self._load(link)
        own = bool(player and played and played.player == player)
        if played is None or not (played.over or own) or played.mode is not mode:
            raise InputError("that challenge is not here any more", "noChallenge")
        words = tuple(each.word for each in played.rounds)
        if own:
            return Script(words, played.id, played.day, played.origin, entries=played.entries)
        if played.day:
            return Script(words, game_id(played.day), played.day, rival=played)
        first = self._load(played.origin) if played.origin else None
        if player and first and first.player == player:  # Their own words have come back to them.
            return Script(words, first.id, rival=played, entries=played.entries)
        origin = played.origin or played.id
        return Script(words, game_id(origin), origin=origin, rival=played, entries=played.entries)

    def _from_list(self, lines: list[str], asker: Connection, taught: tuple[str, ...]) -> Script:
        job = partial(jobs.judged, taught, large.installed(), asker.locale.code, "\n".join(lines))
        judged = self._services.pool.play.submit(job, Client(asker.address, "list")).result()
        playable = [each for each in judged if each.judge != "people"]
        if not playable and any(each.needs_large for each in judged):
            raise large.NotInstalledError
        if not playable:
            raise InputError("no model can judge any word of that list", "noJudge")
        SystemRandom().shuffle(playable)
        dealt = list({each.word: each for each in playable}.values())[:CLASSIC_ROUNDS]
        entries = {each.word: _entry(each, asker.locale) for each in dealt}
        return Script(tuple(entries), entries=entries, left_out=len(judged) - len(playable))

    def _load(self, game_id: str) -> Game | None:
        return self._services.database.run(self._services.games.load, game_id)

    def _words_of(self, day: str) -> tuple[str, ...]:
        deck, words = self._deck(Random(day)), list[str]()  # noqa: S311 - alike on every server.
        while len(words) < min(CLASSIC_ROUNDS, deck.size):
            words.append(deck.deal(words))
        return tuple(words)


def _entry(judged: Judged, locale: Locale) -> Entry:
    """A label gets an article only where it is the language's own name for a word that we list."""
    listed = any(judged.word in each.words for each in LOCALES.values())
    own = listed and text.folded(judged.label) == text.folded(locale.label(judged.word))
    return Entry(judged.label, locale.phrase(judged.word) if own else judged.label, judged.judge)


def today() -> str:
    return datetime.now(UTC).date().isoformat()
