"""Everybody draws the same word, and the sooner it is recognised, the more it scores."""

from collections.abc import Sequence

from inkling.game.deck import Deck
from inkling.game.mode import RoomMode
from inkling.game.turn import Attempt, Role, Sight, Turn, Verdict


class Race(RoomMode):
    title = "Race"
    order = 10

    def deal(self, deck: Deck, players: list[str], earlier: Sequence[Turn]) -> Turn:
        return Turn(deck.deal([each.word for each in earlier]))

    def role(self, turn: Turn, player: str) -> Role:
        return "draws"

    def judge(self, turn: Turn, attempt: Attempt) -> Verdict:
        return Verdict(attempt.member, attempt.right)

    def over(self, turn: Turn, players: list[str], elapsed: float) -> bool:
        return turn.won_by_all(players, elapsed)

    def score(self, turn: Turn, span: float) -> dict[str, int]:
        return turn.speed_points(span)

    def sight(self, turn: Turn, player: str | None) -> Sight:
        """Whoever is drawing should not copy the others."""
        return Sight(word=True, canvases=player is None)


MODE = Race()
