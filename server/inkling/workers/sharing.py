"""A queue in which clients take turns, so that one who asks for much delays only themselves."""

from collections import deque
from typing import Generic, NamedTuple, TypeVar

Item = TypeVar("Item")


class Client(NamedTuple):
    """Addresses take turns, and so do the names within one, which may be a whole school's."""

    address: str
    name: str


class FairQueue(Generic[Item]):
    def __init__(self) -> None:
        self._addresses: dict[str, dict[str, deque[Item]]] = {}
        self._served: Client | None = None

    def __len__(self) -> int:
        return sum(map(_count, self._addresses.values()))

    def __bool__(self) -> bool:
        return bool(self._addresses)

    def add(self, client: Client, item: Item) -> None:
        names = self._addresses.setdefault(client.address, {})
        names.setdefault(client.name, deque()).append(item)

    def of(self, client: Client) -> list[Item]:
        return list(self._addresses.get(client.address, {}).get(client.name, ()))

    def discard(self, client: Client, item: Item) -> None:
        names = self._addresses.get(client.address, {})
        if item in names.get(client.name, ()):
            names[client.name].remove(item)
            if not names[client.name]:
                del names[client.name]
            if not names:
                del self._addresses[client.address]

    def take(self) -> Item:
        # Whoever was served last goes to the back only now, behind those who have come since.
        if (last := self._served) and last.address in self._addresses:
            names = self._addresses[last.address] = self._addresses.pop(last.address)
            if last.name in names:
                names[last.name] = names.pop(last.name)
        address, names = next(iter(self._addresses.items()))
        name, items = next(iter(names.items()))
        self._served, item = Client(address, name), items[0]
        self.discard(self._served, item)
        return item

    def surplus(self) -> Item:
        """Return the item to refuse when there are too many: the newest of whoever has most."""
        return max(max(self._addresses.values(), key=_count).values(), key=len)[-1]


def _count(names: dict[str, deque[Item]]) -> int:
    return sum(map(len, names.values()))
