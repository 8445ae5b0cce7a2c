"""Games for one player: beginning one, drawing in it, and moving on."""

import time
from datetime import UTC, datetime
from random import Random, SystemRandom

from flask_socketio import SocketIO

from inkling import metrics
from inkling.game import answers
from inkling.game.deck import Deck
from inkling.game.refusal import RefusalError
from inkling.game.rules import CLASSIC_ROUNDS, Game, Mode, Outcome
from inkling.live import events, inking
from inkling.live.events import Ack
from inkling.live.referee import Referee
from inkling.live.seat import Seat, Sheet
from inkling.services import Services
from inkling_models.sketch.pad import Pad
from inkling_models.sketch.simplify import extent


class Solo:
    def __init__(self, socketio: SocketIO, services: Services, seats: dict[str, Seat]) -> None:
        self._server, self._services, self._seats = socketio.server, services, seats
        self._deck = self._dealt_by(SystemRandom())
        self.referee = Referee(services.games, services.database, self._announce)

    def ink(self, seat: Seat, message: events.Ink) -> Ack:
        game = None if message.round is None else seat.playing(message.round)
        ink = inking.write(seat, message)
        reading = seat.judge.read(ink)
        ack = inking.said(seat.judge.rank(reading.probabilities, inking.GUESSES))
        if game is None:
            seat.unsaved = None
            return ack
        word, before = game.round.word, game.round.outcome
        if len(ink):
            with self.referee.changing(game) as now:
                game.draw(extent(ink), seat.judge.accepts(reading, word), now)
                won = game.round.outcome is Outcome.WON
                if game.mode is not Mode.REVERSE:
                    seat.unsaved = Sheet(game.round_id, word, won)
            metrics.WINS.inc(won and before is None)
        return {**ack, "won": game.round.outcome is Outcome.WON}

    def play(self, seat: Seat, message: events.Play) -> Ack:
        if seat.room:
            raise RefusalError("notAllowed", "leave the room first")
        inking.keep(seat, self._services)
        judge = self._services.tutor.judge_for(seat.player if message.words == "taught" else None)
        new_id, script, rival = self._script(seat, message, judge.taught)
        known = set(judge.words)
        if not known.issuperset(script):
            raise RefusalError("noChallenge", "that game had words that are not known here")
        game = message.game and self.referee.resume(message.game, seat.player, message.mode, known)
        if new_id and (not game or game.over):  # Yesterday's game may still be finished.
            game = self.referee.resume(new_id, seat.player, message.mode, known)
        game = game or self.referee.begin(new_id, seat.player, message.mode, self._deck, script)
        best = self.referee.score_to_beat(game) if rival is None else rival
        if seat.game:
            self._server.leave_room(seat.sid, seat.game.id)
        self._server.enter_room(seat.sid, game.id)
        seat.game, seat.pad, seat.judge = game, Pad(), judge
        return {"game": events.view(game, time.time()), "best": best}

    def next(self, seat: Seat, message: events.Turn) -> Ack:
        game = seat.playing(message.round)
        inking.keep(seat, self._services)
        with self.referee.changing(game) as now:
            game.move_on(self._deck, now)
        seat.pad = Pad()
        return {"game": events.view(game, now)}

    def answer(self, seat: Seat, message: events.Answer) -> Ack:
        game = seat.playing(message.round)
        right = answers.names(message.text, seat.judge.group(game.round.word), seat.judge.words)
        with self.referee.changing(game) as now:
            game.answer(right, now)
        return {"right": game.round.outcome is Outcome.WON}

    def recall(self, seat: Seat, _: None) -> Ack:
        """Guess the player's taught words too, when they draw freely."""
        if seat.game is None:
            seat.judge = self._services.tutor.judge_for(seat.player)
        return {"words": list(seat.judge.taught)}

    def _script(
        self, seat: Seat, message: events.Play, taught: tuple[str, ...]
    ) -> tuple[str | None, list[str], int | None]:
        """Return the game's id if it is fixed, its words if they are, and a friend's score."""
        if message.words is None:
            return None, [], None
        if message.words == "taught":
            if not taught or message.mode is not Mode.CLASSIC:
                raise RefusalError("noneTaught", "you have not taught any words to draw yet")
            return None, SystemRandom().sample(taught, min(len(taught), CLASSIC_ROUNDS)), None
        if message.words == "daily":
            return *self._daily(seat, message), None
        played = self._services.database.run(self._services.games.load, message.words)
        if played is None or not played.over or played.mode is not message.mode:
            raise RefusalError("noChallenge", "that challenge is not here any more")
        return None, [each.word for each in played.rounds], played.score

    def _daily(self, seat: Seat, message: events.Play) -> tuple[str | None, list[str]]:
        """A player has one go a day, so the game's id follows from the two."""
        day, words = datetime.now(UTC).date().isoformat(), list[str]()
        deck = self._dealt_by(Random(day))  # noqa: S311 - the same on every server, by design.
        while len(words) < min(CLASSIC_ROUNDS, deck.size):
            words.append(deck.deal(words))
        signed = self._services.settings.signature(f"{day} {message.mode} {seat.player}")
        return seat.player and signed[:32], words

    def _dealt_by(self, rng: Random) -> Deck:
        return Deck(self._services.recogniser.ease, self._services.recogniser.group, rng)

    def _announce(self, game: Game) -> None:
        self._server.emit("game", events.view(game, time.time()), to=game.id)
        if game.round.outcome:
            for sid, _ in self._server.manager.get_participants("/", game.id):
                if seat := self._seats.get(sid):
                    inking.keep(seat, self._services)
