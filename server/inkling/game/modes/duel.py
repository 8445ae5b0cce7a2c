"""One player draws a secret word, and the rest try to name it before Inkling does."""

import math
from collections import Counter
from collections.abc import Sequence

from inkling.game.deck import Deck
from inkling.game.mode import RoomMode
from inkling.game.turn import AI, Attempt, Role, Sight, Turn, Verdict

AI_SURE = 0.7  # At the threshold of a race, it would answer before anyone had begun to type.
BEAT_THE_AI = 100


class Duel(RoomMode):
    title = "Humans against the AI"
    order = 20
    ai_plays = True
    fewest = 2

    def deal(self, deck: Deck, players: list[str], earlier: Sequence[Turn]) -> Turn:
        drawn = Counter(each.drawer for each in earlier)
        return Turn(deck.deal([each.word for each in earlier]), min(players, key=drawn.__getitem__))

    def role(self, turn: Turn, player: str) -> Role:
        return "draws" if player == turn.drawer else "guesses"

    def judge(self, turn: Turn, attempt: Attempt) -> Verdict:
        if attempt.member == turn.drawer:
            return Verdict(AI, attempt.chance >= AI_SURE)
        return Verdict(attempt.member, attempt.right)

    def over(self, turn: Turn, players: list[str], elapsed: float) -> bool:
        guessers = [each for each in players if each != turn.drawer]
        return turn.drawer not in players or turn.won_by_all(guessers, elapsed)

    def score(self, turn: Turn, span: float) -> dict[str, int]:
        """The drawer gets the mean of what the people who got it do."""
        points = turn.speed_points(span)
        if turn.drawer and (people := points.keys() - {AI}):
            for who in people:
                points[who] += BEAT_THE_AI * (turn.times[who] < turn.times.get(AI, math.inf))
            points[turn.drawer] = sum(points[who] for who in people) // len(people)
        return points

    def sight(self, turn: Turn, player: str | None) -> Sight:
        return Sight(word=player == turn.drawer, canvases=player != turn.drawer)


MODE = Duel()
