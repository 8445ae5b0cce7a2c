"""How often something may be done, by one player or from one address. Each process counts alone."""

import ipaddress

import limits

from inkling_models.errors import InputError


class TooOftenError(InputError):
    def __init__(self) -> None:
        super().__init__("that has been tried too often; wait a little", "tooOften")


class Limit:
    def __init__(self, rate: str) -> None:
        self._rate = limits.parse(rate)
        self._counts = limits.strategies.FixedWindowRateLimiter(limits.storage.MemoryStorage())

    def check(self, who: str) -> None:
        if not self._counts.test(self._rate, who):
            raise TooOftenError

    def spend(self, who: str) -> None:
        if not self._counts.hit(self._rate, who):
            raise TooOftenError


def subscriber(address: str | None) -> str:
    """Return whom an address stands for. With IPv6, one household has a whole /64."""
    try:
        six = ipaddress.IPv6Address(address)
    except ValueError:
        return str(address)
    return str(six.ipv4_mapped or ipaddress.ip_network((six.packed, 64), strict=False))
