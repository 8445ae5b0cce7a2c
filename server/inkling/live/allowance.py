"""How much one connection may send. It is not counted by address, since a school shares one."""

from dataclasses import dataclass

BURST = 100
MESSAGES_PER_SECOND = 50  # A browser sends ten.
REFILL = MESSAGES_PER_SECOND + 1  # The answers to pings count too.
BYTES_PER_MESSAGE = 125_000  # A larger one counts as many. A full batch of ink is smaller.
MOST_REFUSED = 1000
FORGIVEN_PER_SECOND = 10


@dataclass
class Allowance:
    exceeded: bool = False  # By the latest message.
    _left: float = BURST
    _refused: float = 0
    _spent_at: float = 0

    def spend(self, size: int, now: float, queued: bool) -> None:
        """A message that was `queued` behind the last was sent with it, however late it is read."""
        passed, self._spent_at = 0 if queued else now - self._spent_at, now
        self._left = min(self._left + passed * REFILL, BURST)
        self._refused = max(self._refused - passed * FORGIVEN_PER_SECOND, 0)
        cost = (1 + size // BYTES_PER_MESSAGE) ** 2  # The largest still fits in a burst.
        self.exceeded = cost > self._left
        if self.exceeded:
            self._refused += cost
        else:
            self._left -= cost

    @property
    def flooding(self) -> bool:
        """The client takes no notice of refusals."""
        return self._refused > MOST_REFUSED
