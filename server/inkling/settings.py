"""Settings, from the environment."""

import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from inkling_models.errors import InputError

DEFAULT_PORTS = {"http": ":80", "https": ":443"}


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    secret_key: str = field(repr=False)
    public_origin: str | None = None
    other_origins: frozenset[str] = frozenset()

    @classmethod
    def from_environment(cls) -> "Settings":
        folder = Path(os.environ.get("INKLING_DATA") or platformdirs.user_data_dir("inkling"))
        folder = folder.expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        public = os.environ.get("INKLING_PUBLIC_URL")
        others = os.environ.get("INKLING_ORIGINS", "").replace(",", " ").split()
        return cls(
            database_url=os.environ.get("DATABASE_URL") or f"sqlite:///{folder / 'inkling.db'}",
            secret_key=os.environ.get("SECRET_KEY") or _kept_key(folder / "secret-key"),
            public_origin=_origin(public, "INKLING_PUBLIC_URL") if public else None,
            other_origins=frozenset(_origin(url, "INKLING_ORIGINS") for url in others),
        )

    def allows(self, origin: str | None, host: str) -> bool:
        """Say whether a page from `origin` may call the server that it reached as `host`."""
        if origin is None:  # Not a browser, or not a request across sites.
            return True
        own = (self.public_origin, f"http://{host}", f"https://{host}")
        return origin in own or origin in self.other_origins or "*" in self.other_origins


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
        path.write_text(secrets.token_hex(32), encoding="ascii")
    return path.read_text(encoding="ascii")
