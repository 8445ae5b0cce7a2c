"""What a room game has to decide. The room itself has the clock, the phases and the members."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal

from inkling.game.deck import Deck
from inkling.game.turn import Attempt, Role, Sight, Turn, Verdict


class RoomMode(ABC):
    """It holds no state: all that a game remembers is in its turns, which are stored.

    `players` are the ids of the members who play and are present.
    """

    title: ClassVar[str]  # In English. The lobby translates it.
    order: ClassVar[int]  # In the lobby's list.
    ai_plays: ClassVar[bool] = False  # Whether Inkling stands in the scores.
    fewest: ClassVar[Literal[1, 2]] = 1  # With fewer players it neither starts nor goes on.

    @abstractmethod
    def deal(self, deck: Deck, players: list[str], earlier: Sequence[Turn]) -> Turn:
        """Return the next turn."""

    @abstractmethod
    def role(self, turn: Turn, player: str) -> Role | None:
        """Say what a player does in this turn."""

    @abstractmethod
    def judge(self, turn: Turn, attempt: Attempt) -> Verdict:
        """Say whom an attempt counts for, and whether it wins."""

    @abstractmethod
    def over(self, turn: Turn, players: list[str], elapsed: float) -> bool:
        """Say whether the turn ends before its time is up."""

    @abstractmethod
    def score(self, turn: Turn, span: float) -> dict[str, int]:
        """Return everyone's points for a turn, in which speed counts for `span` seconds."""

    @abstractmethod
    def sight(self, turn: Turn, player: str | None) -> Sight:
        """Say what a player is shown while the turn runs. None is a watcher or a big screen."""
