"""Games for one player: beginning one, drawing in it, and moving on."""

import secrets
import time
from collections.abc import Iterable
from functools import partial
from random import Random, SystemRandom

from flask_socketio import SocketIO
from msgspec import UNSET

from inkling import metrics
from inkling.game import answers
from inkling.game.deck import Deck
from inkling.game.rules import SMALLEST_DRAWING, Entry, Game, Mode, Outcome
from inkling.live import inking, payloads, views
from inkling.live.connection import Connection, Subject
from inkling.live.events import Emit
from inkling.live.games import RunningGames
from inkling.live.guesser import Guesser
from inkling.live.scripts import Script, Scripts, today
from inkling.live.second_look import SecondLooks, Verdict
from inkling.services import Services
from inkling.store.deletions import Tombstone
from inkling.views import Words, guesses
from inkling_models.errors import InputError
from inkling_models.sketch import large
from inkling_models.sketch.pad import Pad
from inkling_models.sketch.recogniser import Recogniser

DAY = 24 * 3600  # Seconds.


class Solo:
    def __init__(
        self,
        socketio: SocketIO,
        emit: Emit,
        services: Services,
        guesser: Guesser,
        looks: SecondLooks,
        connections: dict[str, Connection],
    ) -> None:
        self._server, self._services, self._connections = socketio.server, services, connections
        self._emit, self._guesser, self._looks = emit, guesser, looks
        self._deck = self._dealt_by(SystemRandom())
        self._scripts = Scripts(services, self._dealt_by)
        self.games = RunningGames(
            services.games, services.database, self._announce, self._abandon, looks.wait
        )
        services.forgetting.listen(self._hear_of)

    def ink(self, connection: Connection, message: payloads.Ink) -> views.Inked:
        game = None if message.round is None else connection.playing(message.round)
        if connection.unsaved and connection.unsaved.round != message.round:
            inking.save(connection, self._services)
        inking.write(connection, message)
        look = inking.look(connection, connection.recogniser, self._guesser)
        ranked = guesses(look.ranked)
        if message.large and game is None and connection.game is None:
            self._looks.ask(connection, look, message, None, partial(self._name, connection))
        # Another tab may have moved on meanwhile, or deleted the game.
        if game is None or game is not connection.game or game.round_id != message.round:
            return views.Inked(len(connection.pad), ranked)
        word, before = game.round.word, game.round.outcome
        if len(look.pad) and game.mode is not Mode.REVERSE:
            known = look.size >= SMALLEST_DRAWING and word in look.recogniser.vocabulary
            recognised = known and look.recogniser.accepts(look.reading, word)
            with self.games.changing(game) as now:
                game.draw(look.size, recognised, now)
                wins = recognised and game.round.outcome is Outcome.WON
                subject = Subject(game.round_id, word, wins, before is not None, game.label)
                inking.keep(connection, self._services, subject, message)
                if game.in_time(now):
                    judge = partial(self._judge, connection, game, game.round_id)
                    game.awaits_verdict |= self._looks.ask(connection, look, message, word, judge)
            metrics.WINS.inc(wins and before is None)
        won = game.round.outcome is Outcome.WON
        self.games.stored(game)
        return views.Inked(len(connection.pad), ranked, won)

    def play(self, connection: Connection, message: payloads.Play) -> views.Playing:
        if connection.room:
            raise InputError("leave the room first", "notAllowed")
        inking.save(connection, self._services)
        services, player, since = self._services, connection.player, time.time()
        forgotten_at = (
            services.database.run(services.forgetting.store.forgotten_at, player)
            if player
            else None
        )
        # Only a list, or a game that came from one, can have taught words among others.
        usual = message.words in (None, "daily")
        own = services.taught.recogniser_for(None if usual else player)
        script = self._scripts.asked_for(message, connection, forgotten_at, own.taught)
        if _new_words(script.entries) and not large.installed():
            raise large.NotInstalledError
        if not _judgeable(script.words, script.entries, own):
            raise InputError("that game had words that are not known here", "noChallenge")

        def resume(game_id: str | None) -> Game | None:
            game = self.games.find(game_id, player, forgotten_at) if game_id else None
            # It may have been begun under a model with other words.
            if game and game.mode is message.mode and _judgeable(game.words, game.entries, own):
                return self.games.resume(game)
            return None

        game = resume(message.game)
        # Yesterday's game may be finished, if it was begun.
        if script.game and not (game and (game.under_way or game.id == script.game)):
            game = resume(script.game)
        game = game or self._begin(player, message.mode, script, since)
        if message.left:
            with self.games.changing(game):
                game.deal_again(message.left)
        if script.rival:
            services.database.submit(services.games.challenge, game.id, script.rival.id)
        best = script.rival.score if script.rival else self.games.score_to_beat(game)
        judges = [each.judge for each in (game.entries or {}).values()]
        recogniser = own if message.words == "taught" or "taught" in judges else services.recogniser
        if not game.over:
            self._looks.prepare(_new_words(game.entries))
        self._leave_game(connection)
        self._server.enter_room(connection.sid, game.id)
        connection.game, connection.recogniser, connection.since = game, recogniser, since
        return views.Playing(self._view(game), best, script.left_out or UNSET)

    def next(self, connection: Connection, message: payloads.Next) -> views.MovedOn:
        if connection.playing(message.round).round.outcome is None:
            self._looks.wait(message.round)  # The last stroke may have won.
        game = connection.playing(message.round)
        inking.save(connection, self._services)
        self._looks.drop(message.round)
        with self.games.changing(game) as now:
            game.move_on(self._deck, now, message.wait)
        connection.pad = Pad()
        return views.MovedOn(self._view(game))

    def answer(self, connection: Connection, message: payloads.Answer) -> views.Answered:
        game = connection.playing(message.round)
        if game.entries:  # Nobody guesses in it, and the small model may not know its word.
            return views.Answered(game.round.outcome is Outcome.WON)
        verdict = answers.judge(
            message.text, answers.alike(game.round.word), connection.recogniser.words
        )
        with self.games.changing(game) as now:
            game.answer(verdict == "right", now)
            won = game.round.outcome is Outcome.WON
        self.games.stored(game)
        return views.Answered(won, (verdict == "close" and not won) or UNSET)

    def review(self, connection: Connection, _: None) -> views.Review:
        """Tell what is stored of the game, which may be more or less than this tab has."""
        game, player, services = connection.game, connection.player, self._services
        if game is None:
            raise InputError("no game is being played", "noRound")
        if game.round.outcome:
            inking.save(connection, services)
        run, rounds = services.database.run, game.round_ids
        kept = run(services.drawings.in_rounds, player, rounds) if player else {}
        deleted = run(services.forgetting.store.rounds_among, player, rounds) if player else []
        shown = [
            views.KeptView(kept[x].strokes, kept[x].pens) if x in kept else None for x in rounds
        ]
        if game.mode is Mode.REVERSE:
            shown = [
                views.KeptView(x.hint, []) if x.outcome and x.hint else None for x in game.rounds
            ]
        return views.Review(
            game.id,
            shown,
            sorted(map(rounds.index, deleted)),
            [views.of_rival(each) for each in run(services.games.rivals, game.id)],
            today(),
            DAY - time.time() % DAY,
        )

    def recall(self, connection: Connection, _: None) -> Words:
        """Guess the player's taught words too, when they draw freely."""
        if connection.game is None:
            connection.recogniser = self._services.taught.recogniser_for(connection.player)
        return Words(list(connection.recogniser.taught))

    def _name(self, connection: Connection, verdict: Verdict) -> None:
        self._looks.tell(connection, None, verdict, verdict.ranked)

    def _judge(self, connection: Connection, game: Game, round_id: str, verdict: Verdict) -> None:
        if game.round_id != round_id or game.round.outcome:
            return
        # The page hears what was seen first, and then of the win.
        self._looks.tell(connection, round_id, verdict, verdict.with_word, verdict.accepted)
        if verdict.accepted and game.round_id == round_id and not game.round.outcome:
            with self.games.changing(game):
                subject = Subject(round_id, game.round.word, won=True, label=game.label)
                inking.store(connection, self._services, subject, verdict.drawing)
                game.draw(SMALLEST_DRAWING, True, verdict.drawing.sent_at)
            metrics.WINS.inc()

    def _begin(self, player: str | None, mode: Mode, script: Script, since: float) -> Game:
        game_id = script.game or secrets.token_urlsafe(16)
        game = Game.begin(game_id, player, mode, self._deck, script.words)
        game.day, game.origin, game.since = script.day, script.origin, since
        game.entries = script.entries
        return self.games.add(game)

    def _dealt_by(self, rng: Random) -> Deck:
        return Deck(self._services.recogniser.ease, self._services.recogniser.group, rng)

    def _view(self, game: Game) -> views.GameView:
        stored = self.games.stored(game)
        return views.of_game(game, time.time(), stored)

    def _players_of(self, game: Game) -> list[Connection]:
        sids = [sid for sid, _ in self._server.manager.get_participants("/", game.id)]
        return [self._connections[sid] for sid in sids if sid in self._connections]

    def _announce(self, game: Game) -> None:
        if game.round.outcome and game.awaits_verdict:
            self._looks.drop(game.round_id)
        for connection in self._players_of(game):
            unsaved = connection.unsaved
            if unsaved and (game.round.outcome or unsaved.round != game.round_id):
                inking.save(connection, self._services)
        self._emit(self._view(game), game.id)

    def _leave_game(self, connection: Connection) -> None:
        if connection.game:
            self._server.leave_room(connection.sid, connection.game.id)
        connection.game, connection.pad, connection.unsaved = None, Pad(), None

    def _hear_of(self, deletion: Tombstone) -> None:
        for connection in [x for x in self._connections.values() if deletion.is_of(x.player)]:
            if deletion.kind == "everything" and connection.since <= deletion.at:
                self._wipe(connection)
            elif deletion.kind == "drawing":
                self._emit(views.Deleted(everything=False), connection.sid)

    def _abandon(self, game: Game) -> None:
        for connection in self._players_of(game):
            self._wipe(connection)

    def _wipe(self, connection: Connection) -> None:
        self._leave_game(connection)
        connection.recogniser, connection.look = self._services.recogniser, None
        self._emit(views.Deleted(everything=True), connection.sid)


def _judgeable(words: Iterable[str], entries: dict[str, Entry] | None, own: Recogniser) -> bool:
    return {*own.words, *(_new_words(entries) if large.installed() else [])}.issuperset(words)


def _new_words(entries: dict[str, Entry] | None) -> list[str]:
    return [word for word, entry in (entries or {}).items() if entry.judge == "large"]
