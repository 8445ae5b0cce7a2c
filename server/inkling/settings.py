"""Settings, from the environment."""

import hmac
import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from inkling.features import OPTIONAL
from inkling_models.errors import InputError
from inkling_models.folders import data_folder

DEFAULT_PORTS = {"http": ":80", "https": ":443"}


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    secret_key: str = field(repr=False)
    folder: Path
    redis_url: str | None = field(default=None, repr=False)
    public_origin: str | None = None
    other_origins: frozenset[str] = frozenset()
    proxies: int = 0
    workers: int = 2
    worker_bytes: int = 1000 << 20
    upload_bytes: int = 100 << 20
    pages_off: frozenset[str] = frozenset()

    @classmethod
    def from_environment(cls) -> "Settings":
        folder, public = data_folder(), os.environ.get("INKLING_PUBLIC_URL")
        database, redis = database_url(), os.environ.get("REDIS_URL") or None
        key = os.environ.get("SECRET_KEY")
        if not key and (redis or not database.startswith("sqlite")):
            raise InputError(
                "with PostgreSQL or Redis, set SECRET_KEY to one long random value on every server"
            )
        return cls(
            database_url=database,
            secret_key=key or _kept_key(folder / "secret-key"),
            folder=folder,
            redis_url=redis,
            public_origin=_origin(public, "INKLING_PUBLIC_URL") if public else None,
            other_origins=frozenset(
                _origin(url, "INKLING_ORIGINS") for url in _listed("INKLING_ORIGINS")
            ),
            proxies=_number("INKLING_PROXIES", cls.proxies, range(10)),
            workers=_number("INKLING_WORKERS", cls.workers, range(1, 65)),
            worker_bytes=_number("INKLING_WORKER_MB", cls.worker_bytes >> 20, range(100, 100_001))
            << 20,
            upload_bytes=_number("INKLING_UPLOAD_MB", cls.upload_bytes >> 20, range(1, 101)) << 20,
            pages_off=_pages_off(),
        )

    def signature(self, text: str) -> str:
        return hmac.digest(self.secret_key.encode(), text.encode(), "sha256").hex()

    @property
    def operator_key(self) -> str:
        return self.signature("operator")[:32]

    def room_key(self, code: str) -> str:
        """What a room's link carries beside its code, as proof that it was not guessed."""
        return self.signature(f"room {code}")[:16]

    def allows(self, origin: str | None, host: str) -> bool:
        """Say whether a page from `origin` may call the server that it reached as `host`."""
        if origin is None:  # Not a browser, or not a request across sites.
            return True
        own = (self.public_origin, f"http://{host}", f"https://{host}")
        return origin in own or origin in self.other_origins or "*" in self.other_origins


def database_url() -> str:
    return os.environ.get("DATABASE_URL") or f"sqlite:///{data_folder() / 'inkling.db'}"


def _listed(setting: str) -> list[str]:
    return os.environ.get(setting, "").replace(",", " ").split()


def _number(setting: str, default: int, allowed: range) -> int:
    given = os.environ.get(setting, "").strip() or str(default)
    if not given.isdecimal() or int(given) not in allowed:
        raise InputError(f"{setting} must be a whole number from {allowed[0]} to {allowed[-1]}")
    return int(given)


def _pages_off() -> frozenset[str]:
    named = {each.lower() for each in _listed("INKLING_PAGES_OFF")}
    if unknown := named - {"all", *OPTIONAL}:
        choices = ", ".join(OPTIONAL)
        raise InputError(f"INKLING_PAGES_OFF: {min(unknown)!r} is not all, nor one of {choices}")
    return frozenset(OPTIONAL if "all" in named else named)


def _origin(url: str, setting: str) -> str:
    """Write an address as browsers write it in the Origin header."""
    if url == "*" and setting == "INKLING_ORIGINS":
        return url
    parts = urlsplit(url.lower())
    if parts.scheme not in DEFAULT_PORTS or not parts.netloc:
        raise InputError(f"{setting}: {url!r} is not an address like https://example.org")
    return f"{parts.scheme}://{parts.netloc.removesuffix(DEFAULT_PORTS[parts.scheme])}"


def _kept_key(path: Path) -> str:
    """Return this installation's own key, so that cookies outlive a restart."""
    path.touch(mode=0o600)
    if not path.read_text(encoding="ascii"):
        # Processes that start together may each add a line. The first one is everybody's key.
        with path.open("a", encoding="ascii") as file:
            file.write(f"{secrets.token_hex(32)}\n")
    return path.read_text(encoding="ascii").partition("\n")[0]
