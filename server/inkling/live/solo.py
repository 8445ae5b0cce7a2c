"""Games for one player: beginning one, drawing in it, and moving on."""

import time
from datetime import UTC, datetime
from random import Random, SystemRandom

from flask_socketio import SocketIO

from inkling import metrics
from inkling.game import answers
from inkling.game.deck import Deck
from inkling.game.rules import CLASSIC_ROUNDS, Game, Mode, Outcome
from inkling.live import inking, payloads, views
from inkling.live.connection import Connection, Subject
from inkling.live.events import Emit
from inkling.live.games import RunningGames
from inkling.live.guesser import Guesser
from inkling.services import Services
from inkling.views import Words, guesses
from inkling_models.errors import InputError
from inkling_models.sketch.pad import Pad


class Solo:
    def __init__(
        self,
        socketio: SocketIO,
        emit: Emit,
        services: Services,
        guesser: Guesser,
        connections: dict[str, Connection],
    ) -> None:
        self._server, self._services, self._connections = socketio.server, services, connections
        self._emit, self._guesser = emit, guesser
        self._deck = self._dealt_by(SystemRandom())
        self.games = RunningGames(services.games, services.database, self._announce)

    def ink(self, connection: Connection, message: payloads.Ink) -> views.Inked:
        game = None if message.round is None else connection.playing(message.round)
        inking.write(connection, message)
        look = inking.look(connection, connection.recogniser, self._guesser)
        ranked = guesses(look.ranked)
        if game is None or game.round_id != message.round:  # Another tab may have moved on.
            connection.unsaved = None
            return views.Inked(len(connection.pad), ranked)
        word, before = game.round.word, game.round.outcome
        if len(look.pad):
            with self.games.changing(game) as now:
                game.draw(
                    look.size, not before and look.recogniser.accepts(look.reading, word), now
                )
                won = game.round.outcome is Outcome.WON
                if game.mode is not Mode.REVERSE:
                    connection.unsaved = Subject(game.round_id, word, won)
            metrics.WINS.inc(won and before is None)
        return views.Inked(len(connection.pad), ranked, game.round.outcome is Outcome.WON)

    def play(self, connection: Connection, message: payloads.Play) -> views.Playing:
        if connection.room:
            raise InputError("leave the room first", "notAllowed")
        inking.save(connection, self._services)
        recogniser = self._services.taught.recogniser_for(
            connection.player if message.words == "taught" else None
        )
        new_id, script, rival = self._script(connection, message, recogniser.taught)
        known = set(recogniser.words)
        if not known.issuperset(script):
            raise InputError("that game had words that are not known here", "noChallenge")
        game = message.game and self.games.resume(
            message.game, connection.player, message.mode, known
        )
        if new_id and (not game or game.over):  # Yesterday's game may still be finished.
            game = self.games.resume(new_id, connection.player, message.mode, known)
        game = game or self.games.begin(new_id, connection.player, message.mode, self._deck, script)
        best = self.games.score_to_beat(game) if rival is None else rival
        if connection.game:
            self._server.leave_room(connection.sid, connection.game.id)
        self._server.enter_room(connection.sid, game.id)
        connection.game, connection.pad, connection.recogniser = game, Pad(), recogniser
        return views.Playing(views.of_game(game, time.time()), best)

    def next(self, connection: Connection, message: payloads.Turn) -> views.MovedOn:
        game = connection.playing(message.round)
        inking.save(connection, self._services)
        with self.games.changing(game) as now:
            game.move_on(self._deck, now)
        connection.pad = Pad()
        return views.MovedOn(views.of_game(game, now))

    def answer(self, connection: Connection, message: payloads.Answer) -> views.Answered:
        game = connection.playing(message.round)
        right = answers.names(
            message.text, connection.recogniser.group(game.round.word), connection.recogniser.words
        )
        with self.games.changing(game) as now:
            game.answer(right, now)
        return views.Answered(game.round.outcome is Outcome.WON)

    def recall(self, connection: Connection, _: None) -> Words:
        """Guess the player's taught words too, when they draw freely."""
        if connection.game is None:
            connection.recogniser = self._services.taught.recogniser_for(connection.player)
        return Words(list(connection.recogniser.taught))

    def _script(
        self, connection: Connection, message: payloads.Play, taught: tuple[str, ...]
    ) -> tuple[str | None, list[str], int | None]:
        """Return the game's id if it is fixed, its words if they are, and a friend's score."""
        if message.words is None:
            return None, [], None
        if message.words == "taught":
            if not taught or message.mode is not Mode.CLASSIC:
                raise InputError("you have not taught any words to draw yet", "noneTaught")
            return None, SystemRandom().sample(taught, min(len(taught), CLASSIC_ROUNDS)), None
        if message.words == "daily":
            return *self._daily(connection, message), None
        played = self._services.database.run(self._services.games.load, message.words)
        if played is None or not played.over or played.mode is not message.mode:
            raise InputError("that challenge is not here any more", "noChallenge")
        return None, [each.word for each in played.rounds], played.score

    def _daily(
        self, connection: Connection, message: payloads.Play
    ) -> tuple[str | None, list[str]]:
        """A player has one go a day, so the game's id follows from the two."""
        day, words = datetime.now(UTC).date().isoformat(), list[str]()
        deck = self._dealt_by(Random(day))  # noqa: S311 - the same on every server, by design.
        while len(words) < min(CLASSIC_ROUNDS, deck.size):
            words.append(deck.deal(words))
        signed = self._services.settings.signature(f"{day} {message.mode} {connection.player}")
        return connection.player and signed[:32], words

    def _dealt_by(self, rng: Random) -> Deck:
        return Deck(self._services.recogniser.ease, self._services.recogniser.group, rng)

    def _announce(self, game: Game) -> None:
        self._emit(views.of_game(game, time.time()), game.id)
        if game.round.outcome:
            for sid, _ in self._server.manager.get_participants("/", game.id):
                if connection := self._connections.get(sid):
                    inking.save(connection, self._services)
